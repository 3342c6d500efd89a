// RUN: %findings %s | %exactly %s

llvm.func @f(%p: !llvm.ptr, %v: i32) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  llvm.store %v, %p : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning memory-effects-broken «llvm.store»: this writes through an argument, despite 'argMem = read'
// CHECK: note {{[0-9]+}} «read»: the attribute
// CHECK: fix: Change to 'argMem = readwrite'
// CHECK: + llvm.func @f(%p: !llvm.ptr, %v: i32) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %v: i32) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %inner = llvm.load %p : !llvm.ptr -> !llvm.ptr
  llvm.store %v, %inner : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning memory-effects-broken «llvm.store»: this writes memory that is neither an argument's nor its own, despite 'other = none'
// CHECK: note {{[0-9]+}} «none»: the attribute
// CHECK: fix: Change to 'other = write'
// CHECK: + llvm.func @f(%p: !llvm.ptr, %v: i32) attributes {memory_effects = #llvm.memory_effects<other = write, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  llvm.return
}

// -----

llvm.mlir.global internal @count(0 : i32) : i32
llvm.func @record(%v: i32) {
  %g = llvm.mlir.addressof @count : !llvm.ptr
  llvm.store %v, %g : i32, !llvm.ptr
  llvm.return
}
llvm.func @relay(%v: i32) {
  llvm.call @record(%v) : (i32) -> ()
  llvm.return
}
llvm.func @f(%v: i32) attributes {memory_effects = #llvm.memory_effects<other = read, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  llvm.call @relay(%v) : (i32) -> ()
// CHECK: [[@LINE-1]]: warning memory-effects-broken «llvm.call»: the call to @relay writes memory that the caller's 'memory_effects' rules out
// CHECK: note {{[0-9]+}} «read»: the attribute
// CHECK: note {{[0-9]+}} «llvm.store»: @record writes it here
// CHECK: fix: Remove 'memory_effects'
// CHECK: + llvm.func @f(%v: i32) attributes {} {
  llvm.return
}

// -----

// Silent: its own stack, and a constant.
llvm.mlir.global internal constant @limit(9 : i32) : i32
llvm.func @f() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %g = llvm.mlir.addressof @limit : !llvm.ptr
  %v = llvm.load %g : !llvm.ptr -> i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %v, %a : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @map(%out: !llvm.ptr {llvm.noalias}, %in: !llvm.ptr {llvm.noalias}, %i: i32) {
  %from = llvm.getelementptr %in[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %v = llvm.load %from : !llvm.ptr -> i32
  %to = llvm.getelementptr %out[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %v, %to : i32, !llvm.ptr
  llvm.return
}
llvm.func @next(%out: !llvm.ptr {llvm.noalias}, %in: !llvm.ptr) {
  %from = llvm.getelementptr %in[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %v = llvm.load %from : !llvm.ptr -> i32
  llvm.store %v, %out : i32, !llvm.ptr
  llvm.return
}
llvm.func @read(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr) {
  %x = llvm.load %a : !llvm.ptr -> i32
  %y = llvm.load %b : !llvm.ptr -> i32
  llvm.return
}
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call @map(%p, %p, %i) : (!llvm.ptr, !llvm.ptr, i32) -> ()
// CHECK: [[@LINE-1]]: warning noalias-broken «llvm.call»: the call to @map gets the same memory twice, once as 'llvm.noalias', and writes it
// CHECK: note {{[0-9]+}} «llvm.noalias»: the attribute
// CHECK: note {{[0-9]+}} «llvm.store»: @map writes it here
  llvm.call @next(%q, %p) : (!llvm.ptr, !llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning noalias-broken «llvm.call»: the call to @next gets the same memory twice, once as 'llvm.noalias', and writes it
// CHECK: note {{[0-9]+}} «llvm.noalias»: the attribute
// CHECK: note {{[0-9]+}} «llvm.store»: @next writes it here
  // Silent: parts that may be disjoint, parts that are, and two readers.
  llvm.call @map(%p, %q, %i) : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.call @next(%p, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @read(%p, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @get(%s: !llvm.ptr {llvm.byval = !llvm.struct<(i32, i64, i64)>}) -> i32 attributes {no_inline, no_unwind, will_return, memory_effects = #llvm.memory_effects<
    other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %v = llvm.load %s : !llvm.ptr -> i32
// CHECK: [[@LINE-1]]: warning memory-effects-broken «llvm.load»: this reads through an argument
// CHECK: fix: Change to 'argMem = read'
// CHECK-NEXT: + other = none, argMem = read,
  llvm.return %v : i32
}
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %k = llvm.mlir.constant(42 : i32) : i32
  %s = llvm.alloca %one x !llvm.struct<(i32, i64, i64)> : (i32) -> !llvm.ptr
  llvm.store %k, %s : i32, !llvm.ptr
  %r = llvm.call @get(%s) : (!llvm.ptr {llvm.byval = !llvm.struct<(i32, i64, i64)>}) -> i32
  llvm.return %r : i32
}

// -----

llvm.func @copy(%pair: !llvm.ptr) attributes {no_inline, no_unwind, will_return, memory_effects = #llvm.memory_effects<
    other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %from = llvm.load %pair : !llvm.ptr -> !llvm.ptr
  %second = llvm.getelementptr %pair[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %to = llvm.load %second : !llvm.ptr -> !llvm.ptr
  %v = llvm.load %from : !llvm.ptr -> i32
  llvm.store %v, %to : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning memory-effects-broken
// CHECK: fix: Change to 'other = readwrite'
// CHECK-NEXT: + other = readwrite, argMem = read,
  llvm.return
}
llvm.mlir.global external @src(0 : i32) : i32
llvm.mlir.global external @dst(0 : i32) : i32
llvm.func @main() -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %k = llvm.mlir.constant(42 : i32) : i32
  %s = llvm.mlir.addressof @src : !llvm.ptr
  %d = llvm.mlir.addressof @dst : !llvm.ptr
  %pair = llvm.alloca %two x !llvm.ptr : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %pair[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  llvm.store %s, %pair : !llvm.ptr, !llvm.ptr
  llvm.store %d, %second : !llvm.ptr, !llvm.ptr
  llvm.store %k, %s : i32, !llvm.ptr
  llvm.call @copy(%pair) : (!llvm.ptr) -> ()
  llvm.store %zero, %s : i32, !llvm.ptr
  %r = llvm.load %d : !llvm.ptr -> i32
  llvm.return %r : i32
}
