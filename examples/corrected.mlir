// mistakes.mlir with its fixes applied.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @scale(%x: f32, %by: f32) -> f32 {
    %0 = llvm.fmul %x, %by : f32
    llvm.return %0 : f32
  }

  llvm.func @peek(%p: !llvm.ptr {llvm.readonly}) -> i32 {
    %0 = llvm.inline_asm operand_attrs = [{elementtype = i32}] "movl $1, $0", "=r,*m" %p : (!llvm.ptr) -> i32
    llvm.return %0 : i32
  }

  llvm.func @sum(%a: vector<8xi32>, %b: vector<8xi32>) -> vector<8xi32>
      attributes {target_features = #llvm.target_features<["+avx2"]>} {
    %0 = llvm.add %a, %b : vector<8xi32>
    llvm.return %0 : vector<8xi32>
  }
}
