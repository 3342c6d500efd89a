// One mistake of each family. corrected.mlir is this file with the fixes applied.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  // A parameter attribute: `nocapture` is for pointers.
  llvm.func @scale(%x: f32 {llvm.nocapture}, %by: f32) -> f32 {
    %0 = llvm.fmul %x, %by : f32
    llvm.return %0 : f32
  }

  // Inline assembly: a memory operand needs an `elementtype`.
  llvm.func @peek(%p: !llvm.ptr {llvm.readonly}) -> i32 {
    %0 = llvm.inline_asm "movl $1, $0", "=r,*m" %p : (!llvm.ptr) -> i32
    llvm.return %0 : i32
  }

  // A target feature: it is misspelt, and LLVM would only ignore it.
  llvm.func @sum(%a: vector<8xi32>, %b: vector<8xi32>) -> vector<8xi32>
      attributes {target_features = #llvm.target_features<["+avx22"]>} {
    %0 = llvm.add %a, %b : vector<8xi32>
    llvm.return %0 : vector<8xi32>
  }
}
