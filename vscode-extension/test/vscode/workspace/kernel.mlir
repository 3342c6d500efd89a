module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.mlir.global internal constant @weights(
      dense<[1.0, 0.5, 0.25, 0.125]> : vector<4xf32>) : vector<4xf32>

  // Scales the lanes of %p that %mask selects.
  llvm.func @scale(%p: !llvm.ptr {llvm.nocapture, llvm.readonly},
                   %mask: vector<4xi1>) -> vector<4xf32> {
    %lanes = llvm.intr.masked.load %p, %mask {alignment = 4 : i32}
        : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
    %table = llvm.mlir.addressof @weights : !llvm.ptr
    %weights = llvm.load %table : !llvm.ptr -> vector<4xf32>
    %scaled = llvm.fmul %lanes, %weights : vector<4xf32>
    llvm.return %scaled : vector<4xf32>
  }

  llvm.func @cycles() -> i64 {
    %now = llvm.inline_asm has_side_effects "rdtsc", "=A" : () -> i64
    llvm.return %now : i64
  }
}
