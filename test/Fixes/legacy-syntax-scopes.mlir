// RUN: %fixed_runs %s
// If the two scopes became one, the load would not see the store.
// FAULT: legacy-syntax legacy-syntax legacy-syntax legacy-syntax legacy-syntax
// EXIT: 42
llvm.metadata @one {
  llvm.alias_scope_domain @domain
  llvm.alias_scope @scope {domain = @domain}
  llvm.return
}
llvm.metadata @two {
  llvm.alias_scope_domain @domain
  llvm.alias_scope @scope {domain = @domain}
  llvm.return
}
llvm.func @main() -> i32 {
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c42 = llvm.mlir.constant(42 : i32) : i32
  %p = llvm.alloca %c1 x i32 : (i32) -> !llvm.ptr<i32>
  llvm.store %c42, %p {alias_scopes = [@one::@scope]} : !llvm.ptr<i32>
  %r = llvm.load %p {noalias_scopes = [@two::@scope]} : !llvm.ptr<i32>
  llvm.return %r : i32
}
