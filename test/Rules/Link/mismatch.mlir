// The findings are the same for bitcode, LLVM IR and MLIR, and whether or not the library is optimised.
// DEFINE: %{cc} = clang --target=x86_64-linux-gnu -fno-builtin -emit-llvm %S/Inputs/runtime.c
// RUN: rm -rf %t && mkdir -p %t
// RUN: %{cc} -c -g -o %t/runtime.bc && %{cc} -S -O2 -o %t/runtime.ll
// RUN: mlir-translate --import-llvm %t/runtime.ll -o %t/runtime.mlir
// RUN: %findings %s --link=%t/runtime.bc | %exactly %s
// RUN: %findings %s --link=%t/runtime.ll | %exactly %s
// RUN: %findings %s --link=%t/runtime.mlir | %exactly %s

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @rt_alloc(i64) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning link-mismatch «@rt_alloc»: @rt_alloc in runtime.{{[a-z:0-9]+}} takes 2 parameters, not 1, {{.*}} '!llvm.func<ptr (i64, i32)>'
llvm.func @rt_scale(f32) -> i64
// CHECK: [[@LINE-1]]: warning link-mismatch «f32»: {{.*}} takes 'f64' here, not 'f32'
// CHECK: [[@LINE-2]]: warning link-mismatch «i64»: {{.*}} returns 'f64' here, not 'i64'
llvm.func @rt_shape(!llvm.ptr) -> !llvm.struct<(i64, i64, i64)>
// CHECK: [[@LINE-1]]: warning link-mismatch «!llvm.struct<(i64, i64, i64)>»: {{.*}} returns this through an 'llvm.sret' pointer
llvm.func @rt_sum(!llvm.ptr) -> i64
// CHECK: [[@LINE-1]]: warning link-mismatch «!llvm.ptr»: {{.*}} has 'llvm.byval' here, and the declaration has no attribute
llvm.func @rt_flag(i1 {llvm.zeroext}, i8 {llvm.zeroext}) -> i32
// CHECK: [[@LINE-1]]: warning link-mismatch «i8 {llvm.zeroext}»: {{.*}} has 'llvm.signext' here, and the declaration has 'llvm.zeroext'
llvm.func @rt_log(!llvm.ptr, f64)
// CHECK: [[@LINE-1]]: warning link-mismatch «@rt_log»: {{.*}} is variadic
llvm.func @rt_reset() -> i32
// CHECK: [[@LINE-1]]: warning link-mismatch «i32»: {{.*}} returns nothing, {{.*}} declare it without a result
llvm.func fastcc @rt_tally() -> i32
// CHECK: [[@LINE-1]]: warning link-mismatch «@rt_tally»: {{.*}} has the convention 'ccc', not 'fastcc'
llvm.func @kept()
// CHECK: [[@LINE-1]]: warning link-mismatch «@kept»: {{.*}} is a global and not a function
llvm.mlir.global external @rt_counter() : i32
// CHECK: [[@LINE-1]]: warning link-mismatch «@rt_counter»: {{.*}} has 8 bytes, not 4, so an access reaches only a part of it
llvm.mlir.global external @rt_table() : !llvm.array<9 x i32>
// CHECK: [[@LINE-1]]: warning link-mismatch «@rt_table»: {{.*}} has 32 bytes, not 36, so an access may run past its end
llvm.mlir.global external @rt_errors() : i32
// CHECK: [[@LINE-1]]: warning link-mismatch «@rt_errors»: {{.*}} is thread-local
// CHECK-NOT: fix:
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @rt_shape(!llvm.ptr {llvm.sret = !llvm.struct<(i64, i64)>}, !llvm.ptr)
// CHECK: [[@LINE-1]]: warning link-mismatch «{{.*}}»: {{.*}} has 'llvm.sret' of 24 bytes here, not 16
llvm.func @rt_count() -> (i8 {llvm.signext})
// CHECK: [[@LINE-1]]: warning link-mismatch «{{.*}}»: {{.*}} returns 'i32' here, not 'i8'
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @rt_flag(i1, i8 {llvm.signext}) -> i32
// CHECK: [[@LINE-1]]: warning link-mismatch «i1»: {{.*}} has 'llvm.zeroext' here, and the declaration has no attribute
// CHECK: + llvm.func @rt_flag(i1 {llvm.zeroext}, i8 {llvm.signext}) -> i32
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @rt_sum(!llvm.struct<(i64, i64, i64)>) -> i64
// CHECK: [[@LINE-1]]: warning link-mismatch {{.*}} declare it as '!llvm.func<i64 (ptr)>', with 'llvm.byval' on parameter 1
}

// -----

#reads = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>
llvm.func @rt_peek(!llvm.ptr) -> i32 attributes {memory_effects = #reads}
llvm.func @rt_touch(!llvm.ptr) attributes {memory_effects = #reads}
// CHECK: [[@LINE-1]]: warning link-mismatch {{.*}} writes through parameter 1, which 'argMem' rules out

// -----

// The write is in a function that it calls.
llvm.func @rt_touch(!llvm.ptr {llvm.nocapture, llvm.readonly})
// CHECK: [[@LINE-1]]: warning link-mismatch «llvm.readonly»: {{.*}} writes through this pointer, despite 'llvm.readonly'
// CHECK: + llvm.func @rt_touch(!llvm.ptr {llvm.nocapture})

// -----

llvm.func @rt_keep(i32, !llvm.ptr {llvm.nocapture})
// CHECK: [[@LINE-1]]: warning link-mismatch «llvm.nocapture»: {{.*}} keeps or returns this pointer, despite 'llvm.nocapture'
// CHECK: + llvm.func @rt_keep(i32, !llvm.ptr)

// -----

// Silent.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
// Promises that are kept, or of which the library shows nothing.
llvm.func @rt_peek(!llvm.ptr {llvm.nocapture, llvm.readonly}) -> i32
llvm.func @rt_forward(!llvm.ptr {llvm.nocapture, llvm.readonly})
// A struct for its fields, an address for an integer, a dropped result, a surplus argument, and old C.
llvm.func @rt_size(!llvm.struct<(ptr, i64)>) -> i64
llvm.func @rt_alloc(!llvm.ptr, i32) -> i64
llvm.func @rt_count()
// A wide integer for its two words.
llvm.func @rt_span() -> i128
llvm.func @rt_reset(i64)
llvm.func @rt_scale(...) -> f64
// The start of an array, and the address of a function.
llvm.mlir.global external @rt_table() : !llvm.array<0 x i32>
llvm.mlir.global external @rt_log() : i8
// The library keeps this to itself, only declares that, and has a `cbrt` of its own.
llvm.func @hidden(f64)
llvm.func @elsewhere(f64)
llvm.func @cbrt(f32) -> f32
// The call has the attribute.
llvm.func @personality(...) -> i32
llvm.func @rt_byte(i8) -> i32
llvm.func @f(%c: i8) attributes {personality = @personality} {
  %r = llvm.invoke @rt_byte(%c) to ^ok unwind ^bad : (i8 {llvm.signext}) -> i32
^ok:
  llvm.return
^bad:
  %caught = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}
}
// CHECK: {{^}}end
