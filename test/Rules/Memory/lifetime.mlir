// RUN: %findings %s | %exactly %s

llvm.func @use(!llvm.ptr {llvm.nocapture})
llvm.func @f(%c: i1) {
  llvm.br ^loop
^loop:
  %count = llvm.mlir.constant(4 : i64) : i64
  %a = llvm.alloca %count x i32 : (i64) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning alloca-in-loop «llvm.alloca»: this takes more of the stack in each iteration of its loop, until that overflows
// CHECK: fix: Move it to the entry block
// CHECK: + [[COUNT:%count[0-9]+]] = llvm.mlir.constant(4 : i64) : i64
// CHECK: + %a = llvm.alloca [[COUNT]] x i32 : (i64) -> !llvm.ptr
  // This pair keeps what came before it.
  %saved = llvm.intr.stacksave : !llvm.ptr
  llvm.call @use(%a) : (!llvm.ptr) -> ()
  llvm.intr.stackrestore %saved : !llvm.ptr
  llvm.cond_br %c, ^loop, ^done
^done:
  llvm.return
}

// -----

// Its size is not constant, so there is no fix.
llvm.func @use(!llvm.ptr)
llvm.func @f(%c: i1, %n: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  scf.for %i = %one to %n step %one : i32 {
    scf.if %c {
      %a = llvm.alloca %i x i32 : (i32) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning alloca-in-loop «llvm.alloca»: this takes more of the stack in each iteration of its loop, until that overflows
      llvm.call @use(%a) : (!llvm.ptr) -> ()
    }
  }
  llvm.return
}

// -----

// Nor is there when a callee may keep the pointer.
llvm.func @use(!llvm.ptr)
llvm.func @f(%c: i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^loop
^loop:
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning alloca-in-loop
// CHECK-NOT: fix:
  llvm.call @use(%a) : (!llvm.ptr) -> ()
  llvm.cond_br %c, ^loop, ^done
^done:
  llvm.return
}

// -----

// Nor is there when the next iteration has the pointer.
llvm.func @f(%c: i1, %p: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^loop(%p : !llvm.ptr)
^loop(%last: !llvm.ptr):
  %a = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning alloca-in-loop «llvm.alloca»: this takes more of the stack in each iteration of its loop, until that overflows
  llvm.store %last, %a : !llvm.ptr, !llvm.ptr
  llvm.cond_br %c, ^loop(%a : !llvm.ptr), ^done
^done:
  llvm.return
}

// -----

// Silent: each is released in its round.
llvm.func @use(!llvm.ptr)
llvm.func @f(%c: i1, %n: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  scf.for %i = %one to %n step %one : i32 {
    memref.alloca_scope {
      %a = llvm.alloca %i x i32 : (i32) -> !llvm.ptr
      llvm.call @use(%a) : (!llvm.ptr) -> ()
    }
  }
  llvm.br ^loop
^loop:
  %saved = llvm.intr.stacksave : !llvm.ptr
  %b = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.call @use(%b) : (!llvm.ptr) -> ()
  llvm.intr.stackrestore %saved : !llvm.ptr
  llvm.cond_br %c, ^loop, ^done
^done:
  llvm.return
}

// -----

// Both ways end it. A new start makes it usable again.
llvm.func @set(%p: !llvm.ptr, %v: i32) {
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @use(!llvm.ptr)
llvm.func @f(%c: i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %a : !llvm.ptr
  llvm.cond_br %c, ^left, ^right
^left:
  llvm.intr.lifetime.end %a : !llvm.ptr
  llvm.br ^join
^right:
  llvm.store %one, %a : i32, !llvm.ptr
  llvm.intr.lifetime.end %a : !llvm.ptr
  llvm.br ^join
^join:
  llvm.store %one, %a : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning use-after-scope «%a»: this writes %a, which has been released
// CHECK: note {{[0-9]+}} «llvm.intr.lifetime.end»: it is released here
  llvm.call @use(%a) : (!llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning use-after-scope «%a»: this is given %a, which has been released
// CHECK: note {{[0-9]+}} «llvm.intr.lifetime.end»: it is released here
  llvm.call @set(%a, %one) : (!llvm.ptr, i32) -> ()
// CHECK: [[@LINE-1]]: warning use-after-scope «llvm.call»: the call to @set writes %a, which has been released
// CHECK: note {{[0-9]+}} «llvm.intr.lifetime.end»: it is released here
// CHECK: note {{[0-9]+}} «llvm.store»: @set writes it here
  llvm.intr.lifetime.start %a : !llvm.ptr
  llvm.store %one, %a : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%c: i1, %given: !llvm.struct<(i32, ptr)>) -> !llvm.struct<(i32, ptr)> {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<4 x f32> : (i32) -> !llvm.ptr
  %none = llvm.mlir.poison : !llvm.struct<(i32, ptr)>
  %d = llvm.insertvalue %a, %none[1] : !llvm.struct<(i32, ptr)>
  llvm.cond_br %c, ^exit(%d : !llvm.struct<(i32, ptr)>), ^other
^other:
  llvm.br ^exit(%given : !llvm.struct<(i32, ptr)>)
^exit(%r: !llvm.struct<(i32, ptr)>):
  llvm.return %r : !llvm.struct<(i32, ptr)>
// CHECK: [[@LINE-1]]: warning stack-address-returned «%r»: this returns a pointer into %a, which is gone once the function returns
}

// -----

llvm.func @f(%copy: !llvm.ptr {llvm.byval = i64}) -> !llvm.ptr {
  llvm.return %copy : !llvm.ptr
// CHECK: [[@LINE-1]]: warning stack-address-returned «%copy»: this returns a pointer into %copy, which is gone once the function returns
}

// -----

// Silent: the buffer is returned only if it is not the local one.
llvm.func @f(%c: i1, %heap: !llvm.ptr) -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i32) : i32
  %local = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %p = llvm.select %c, %local, %heap : i1, !llvm.ptr
  %isLocal = llvm.icmp "eq" %p, %local : !llvm.ptr
  llvm.cond_br %isLocal, ^exit(%heap : !llvm.ptr), ^keep
^keep:
  llvm.br ^exit(%p : !llvm.ptr)
^exit(%r: !llvm.ptr):
  llvm.return %r : !llvm.ptr
}

// -----

llvm.func @f(%v: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.store %v, %slot : i64, !llvm.ptr
// CHECK: [[@LINE-1]]: warning use-after-scope «%slot»: this writes %slot before its lifetime starts
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.call @use(%slot) : (!llvm.ptr) -> ()
  %back = llvm.load %slot : !llvm.ptr -> i64
  llvm.intr.lifetime.end %slot : !llvm.ptr
  llvm.return %back : i64
}
llvm.func @use(!llvm.ptr)

// -----

llvm.func @use(!llvm.ptr {llvm.nocapture}) -> i1
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  omp.parallel {
    llvm.br ^loop
  ^loop:
    %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning alloca-in-loop
// CHECK-NEXT: fix: Move it to the entry block
// CHECK-NEXT: + %slot = llvm.alloca
    %more = llvm.call @use(%slot) : (!llvm.ptr) -> i1
    llvm.cond_br %more, ^loop, ^done
  ^done:
    omp.terminator
  }
  llvm.return
}
