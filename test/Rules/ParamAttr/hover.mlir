// RUN: %hover %s | FileCheck %s

// CHECK: hover «llvm.nocapture»
// CHECK-NEXT: `llvm.nocapture` is `captures(none)` in LLVM IR.
// CHECK: No copy of the pointer
// CHECK: is `align 16` in
// CHECK: is `align 4` in
// CHECK: is `byval([2 x float])` in
// CHECK: is `range(i8 0, 4)` in
llvm.func @f(!llvm.ptr {llvm.no‸capture, ‸llvm.align = 16}, !llvm.ptr {‸llvm.align = 4, ‸llvm.byval = !llvm.array<2 x f32>})
    -> (i8 {‸llvm.range = #llvm.constant_range<i8, 0, 4>})

// A misplaced attribute still says what it is for.
// CHECK: does not write through this pointer
llvm.func @g(i32 {‸llvm.readonly})
