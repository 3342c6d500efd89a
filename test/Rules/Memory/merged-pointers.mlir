// RUN: %findings %s | %exactly %s

// A pointer that can be several objects is still one value, which can be freed or tested.

llvm.func @free(!llvm.ptr)

llvm.func @destroy(%head: !llvm.ptr) {
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.br ^test(%head : !llvm.ptr)
^test(%node: !llvm.ptr):
  %more = llvm.icmp "ne" %node, %null : !llvm.ptr
  llvm.cond_br %more, ^body, ^done
^body:
  llvm.call @free(%node) : (!llvm.ptr) -> ()
  %link = llvm.getelementptr %node[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %next = llvm.load %link : !llvm.ptr -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning use-after-free «%link»: this reads %node, which has been freed
// CHECK: note [[@LINE-4]] «llvm.call»: it is freed here
  llvm.br ^test(%next : !llvm.ptr)
^done:
  llvm.store %head, %node : !llvm.ptr, !llvm.ptr
// CHECK: [[@LINE-1]]: warning null-access «%node»: this writes through a null pointer
// CHECK-NEXT: note [[@LINE-11]] «llvm.cond_br»: the pointer is null from here
  llvm.return
}

// Silent: each iteration has another node, and freeing the chosen pointer says nothing of either choice.
llvm.func @silent(%head: !llvm.ptr, %a: !llvm.ptr, %b: !llvm.ptr, %c: i1) {
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.br ^test(%head : !llvm.ptr)
^test(%node: !llvm.ptr):
  %more = llvm.icmp "ne" %node, %null : !llvm.ptr
  llvm.cond_br %more, ^body, ^done
^body:
  %next = llvm.load %node : !llvm.ptr -> !llvm.ptr
  llvm.call @free(%node) : (!llvm.ptr) -> ()
  llvm.br ^test(%next : !llvm.ptr)
^done:
  %chosen = llvm.select %c, %a, %b : i1, !llvm.ptr
  llvm.call @free(%chosen) : (!llvm.ptr) -> ()
  %other = llvm.select %c, %b, %a : i1, !llvm.ptr
  llvm.call @free(%other) : (!llvm.ptr) -> ()
  llvm.return
}
