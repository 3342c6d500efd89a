// A check cannot translate a function that is not lowered yet, but other ops may still name it.
// RUN: %findings %s | FileCheck --implicit-check-not=error %s

llvm.mlir.global internal constant @table() : !llvm.ptr {
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @f(%p: !llvm.ptr) {
  %x = arith.constant 1 : i32
  llvm.indirectbr %p : !llvm.ptr, [^bb1]
^bb1:
  llvm.blocktag <id = 1>
  llvm.return
}

// -----
llvm.func @address() -> !llvm.ptr {
  %0 = llvm.blockaddress <function = @f, tag = <id = 2>> : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @f() {
  // CHECK: [[@LINE+1]]: information unknown-dialect
  shop.open
  llvm.br ^bb1
^bb1:
  llvm.blocktag <id = 2>
  llvm.return
}

// -----
func.func private @handler() -> i32
llvm.func @f() attributes {personality = @handler} {
  llvm.return
}

// -----
llvm.mlir.global @g(0 : i32) : i32
llvm.mlir.alias external @a : i32 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  %1 = arith.constant 1 : i32
  %2 = llvm.getelementptr %0[%1] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  llvm.return %2 : !llvm.ptr
}
llvm.func @f() -> !llvm.ptr {
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
