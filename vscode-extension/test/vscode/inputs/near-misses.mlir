// Words that are nearly others :(
llvm.mlir.global @open("[(a")
llvm.func @f(%a: i32, %ab: i1) {
  %t = llvm.trunc %a : i32 to i4
  llvm.br ^for.exit
^for.exit:
  llvm.br ^exit
^exit:
  llvm.return
}
