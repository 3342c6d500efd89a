llvm.func @gcd(%a: i32, %b: i32) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %negative = llvm.icmp "slt" %a, %zero : i32
  llvm.cond_br %negative, ^flip, ^loop(%a, %b : i32, i32)
^flip:
  %size = llvm.sub %zero, %a : i32
  llvm.br ^loop(%size, %b : i32, i32)
^loop(%x: i32, %y: i32):
  %rest = llvm.urem %x, %y : i32
  %done = llvm.icmp "eq" %rest, %zero : i32
  llvm.cond_br %done, ^end, ^loop(%y, %rest : i32, i32)
^end:
  llvm.return %y : i32
}
