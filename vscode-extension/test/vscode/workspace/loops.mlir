module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @sum(%p: !llvm.ptr {llvm.noalias, llvm.readonly}, %n: i64) -> f32 {
    %zero = llvm.mlir.constant(0 : i64) : i64
    %one = llvm.mlir.constant(1 : i64) : i64
    %none = llvm.mlir.constant(0.0 : f32) : f32
    llvm.br ^loop(%zero, %none : i64, f32)
  ^loop(%i: i64, %s: f32):
    %at = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %x = llvm.load %at : !llvm.ptr -> f32
    %t = llvm.fadd %s, %x : f32
    %next = llvm.add %i, %one overflow<nsw> : i64
    %more = llvm.icmp "slt" %next, %n : i64
    llvm.cond_br %more, ^loop(%next, %t : i64, f32), ^done
  ^done:
    llvm.store %t, %p : f32, !llvm.ptr
    llvm.return %t : f32
  }
}
