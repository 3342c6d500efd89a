// To MLIR's parser, the function's %0 defines the one that the stray line lacks.
// The function fares the same as one in which it does not.
// RUN: %findings %s | %exactly %s

// CHECK: [[@LINE+1]]: error syntax «%0»: use of undeclared SSA value name
llvm.call @g(%0) : (i32) -> ()
llvm.func @f() {
  %0 = llvm.mlir.undef : i32
  llvm.call @g(%0) : (i32) -> ()
  llvm.return
}
// CHECK: end
