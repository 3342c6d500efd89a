// The kinds of item that an import of clang's output has.
!pair = !llvm.struct<(i32, f32)>
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.comdat @comdats {
    llvm.comdat_selector @choose any
    llvm.comdat_selector @count any
  }
  llvm.mlir.global linkonce_odr local_unnamed_addr @count(0 : i32) comdat(@comdats::@count) {dso_local} : i32
  llvm.mlir.global internal constant @pair() {dso_local} : !pair {
    %0 = llvm.mlir.undef : !pair
    llvm.return %0 : !pair
  }
  llvm.func extern_weak @external(i32)
  llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
  llvm.func internal @start() {
    %0 = llvm.mlir.addressof @pair : !llvm.ptr
    %1 = llvm.mlir.addressof @count : !llvm.ptr
    %2 = llvm.load volatile %1 : !llvm.ptr -> i32
    %3 = llvm.call @choose(%2) : (i32) -> i32
    llvm.return
  }
  llvm.func @breaks_its_promise(%p: !llvm.ptr {llvm.readonly}, %x: i32) {
    llvm.call @writes(%p, %x) : (!llvm.ptr, i32) -> ()
    llvm.return
  }
  llvm.func internal @writes(%p: !llvm.ptr, %x: i32) {
    llvm.store %x, %p : i32, !llvm.ptr
    llvm.return
  }
  llvm.func @reads_too_early(%n: i32) -> i32 {
    %slot = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
    %0 = llvm.load %slot : !llvm.ptr -> i32
    llvm.return %0 : i32
  }
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
  llvm.mlir.alias external @other : i32 {
    %0 = llvm.mlir.addressof @count : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func linkonce_odr @choose(%a: i32 {llvm.noundef}) -> i32 comdat(@comdats::@choose) attributes {no_unwind} {
    llvm.switch %a : i32, ^bb1 [
      0: ^bb1,
      1: ^bb2(%a : i32)
    ]
  ^bb1:
    llvm.call @external(%a) : (i32) -> ()
    llvm.br ^bb2(%a : i32)
  ^bb2(%x: i32):
    llvm.return %x : i32
  }
}
