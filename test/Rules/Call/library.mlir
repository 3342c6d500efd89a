// RUN: %findings %s | %exactly %s

// The fix changes every call too.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @strlen(!llvm.ptr) -> i32
// CHECK: [[@LINE-1]]: warning libc-prototype «i32»: C's @strlen returns 'size_t', which is 'i64' here, not 'i32'
// CHECK: fix: Declare and call it as !llvm.func<i64 (ptr)>
// CHECK: + llvm.func @strlen(!llvm.ptr) -> i64
// CHECK: + %returned = llvm.call @strlen(%p) : (!llvm.ptr) -> i64
// CHECK: + %a = llvm.trunc %returned : i64 to i32
// CHECK: + %returned2 = llvm.call @strlen(%p) : (!llvm.ptr) -> i64 // again
// CHECK: + %b = llvm.trunc %returned2 : i64 to i32
// CHECK: + %returned = llvm.call @strlen(%p) : (!llvm.ptr) -> i64
// CHECK: + %a = llvm.trunc %returned : i64 to i32
llvm.func @f(%p: !llvm.ptr) -> i32 {
  %a = llvm.call @strlen(%p) : (!llvm.ptr) -> i32
  %b = llvm.call @strlen(%p) : (!llvm.ptr) -> i32 // again
  llvm.return %b : i32
}
llvm.func @g(%p: !llvm.ptr) -> i32 {
  %a = llvm.call @strlen(%p) : (!llvm.ptr) -> i32
  llvm.return %a : i32
}
}

// -----

llvm.func @sqrt(f32) -> f32
// CHECK: [[@LINE-1]]: warning libc-prototype «f32»: C's @sqrt takes 'double', which is 'f64' here, not 'f32'
// CHECK: fix: Declare and call it as !llvm.func<f64 (f64)>
// CHECK: + llvm.func @sqrt(f64) -> f64
// CHECK: + %converted = llvm.fpext %x : f32 to f64
// CHECK: + %returned = llvm.call @sqrt(%converted) : (f64) -> f64
// CHECK: + %r = llvm.fptrunc %returned : f64 to f32
llvm.func @f(%x: f32) -> f32 {
  %r = llvm.call @sqrt(%x) : (f32) -> f32
  llvm.return %r : f32
}

// -----

module attributes {llvm.target_triple = "armv7-unknown-linux-gnueabihf"} {
llvm.func @calloc(i64, i64) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning libc-prototype «i64»: C's @calloc takes 'size_t', which is 'i32' here, not 'i64'
// CHECK: fix: Declare and call it as !llvm.func<ptr (i32, i32)>
// CHECK: + llvm.func @calloc(i32, i32) -> !llvm.ptr
// CHECK: + %converted = llvm.trunc %n : i64 to i32
// CHECK: + %converted2 = llvm.trunc %n : i64 to i32
// CHECK: + %r = llvm.call @calloc(%converted, %converted2) : (i32, i32) -> !llvm.ptr
llvm.func @f(%n: i64) {
  %r = llvm.call @calloc(%n, %n) : (i64, i64) -> !llvm.ptr
  llvm.return
}
}

// -----

llvm.func @fprintf(!llvm.ptr, !llvm.ptr, f64) -> i32
// CHECK: [[@LINE-1]]: warning libc-prototype «@fprintf»: C's @fprintf is variadic after 2 parameters, and a call that is not made as such may pass values where it does not look
// CHECK: fix: Declare and call it as !llvm.func<i32 (ptr, ptr, ...)>
// CHECK: + llvm.func @fprintf(!llvm.ptr, !llvm.ptr, ...) -> i32
// CHECK: + %r = llvm.call @fprintf(%p, %p, %x) vararg(!llvm.func<i32 (ptr, ptr, ...)>) : (!llvm.ptr, !llvm.ptr, f64) -> i32
llvm.func @f(%p: !llvm.ptr, %x: f64) {
  %r = llvm.call @fprintf(%p, %p, %x) : (!llvm.ptr, !llvm.ptr, f64) -> i32
  llvm.return
}

// -----

llvm.func @fputs(!llvm.ptr) -> i32
// CHECK: [[@LINE-1]]: warning libc-prototype «@fputs»: C's @fputs takes 2 parameters, not 1
// CHECK: fix: Declare and call it as !llvm.func<i32 (ptr, ptr)>
// CHECK: + llvm.func @fputs(!llvm.ptr, !llvm.ptr) -> i32

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @cexpf(vector<2xf32>) -> !llvm.struct<(f32, f32)>
// CHECK: [[@LINE-1]]: warning libc-prototype «!llvm.struct<(f32, f32)>»: on x86_64-unknown-linux-gnu C has both halves of this in one register, and LLVM has them in two
}

// -----

module attributes {llvm.target_triple = "riscv64-unknown-linux-gnu"} {
llvm.func @abs(i32) -> i32
// CHECK: [[@LINE-1]]: warning libc-prototype «i32»: on riscv64-unknown-linux-gnu the caller extends this to 64 bits, and without 'llvm.signext' LLVM does not
// CHECK: note {{[0-9]+}} «llvm.call»: it is called here
// CHECK: fix: Add 'llvm.signext'
// CHECK: + llvm.func @abs(i32 {llvm.signext}) -> i32
llvm.func @f(%i: i32) {
  %r = llvm.call @abs(%i) : (i32) -> i32
  llvm.return
}
}

// -----

// Silent: defined here, not the library's, a dropped result, and two floats that AArch64 passes alike.
module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
llvm.func @abs(%x: f32) -> f32 {
  llvm.return %x : f32
}
llvm.func @sin(i32) -> i32 attributes {passthrough = ["nobuiltin"]}
llvm.func @puts(!llvm.ptr)
llvm.func @cabsf(!llvm.struct<(f32, f32)>) -> f32
}

// -----

// Silent: a GPU has a runtime of its own.
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @malloc(i32) -> !llvm.ptr
}

// -----

// As flang spells a string. Two uses are one mistake.
llvm.mlir.global internal constant @name() : !llvm.array<4 x i8> {
  %text = llvm.mlir.constant("HOME") : !llvm.array<4 x i8>
// CHECK: [[@LINE-1]]: warning string-unterminated «"HOME"»: @name is read as a C string, but MLIR adds no NUL to it
// CHECK: note {{[0-9]+}} «%name»: it is read as a string here
// CHECK: fix: Add \00
// CHECK: + llvm.mlir.global internal constant @name() : !llvm.array<5 x i8> {
// CHECK: + %text = llvm.mlir.constant("HOME\00") : !llvm.array<5 x i8>
// CHECK: + llvm.return %text : !llvm.array<5 x i8>
  llvm.return %text : !llvm.array<4 x i8>
}
llvm.func @getenv(!llvm.ptr) -> !llvm.ptr
llvm.func @strcpy(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
llvm.func @f() {
  %name = llvm.mlir.addressof @name : !llvm.ptr
  %a = llvm.call @getenv(%name) : (!llvm.ptr) -> !llvm.ptr
  %b = llvm.call @strcpy(%a, %name) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global internal constant @format("%.3s %s\00")
llvm.mlir.global internal constant @counted("abc") : !llvm.array<3 x i8>
llvm.mlir.global internal constant @bare("abc") : !llvm.array<3 x i8>
// CHECK: [[@LINE-1]]: warning string-unterminated «"abc"»: @bare is read as a C string, but MLIR adds no NUL to it
// CHECK: note {{[0-9]+}} «%bare»: it is read as a string here
// CHECK: fix: Add \00
// CHECK: + llvm.mlir.global internal constant @bare("abc\00") : !llvm.array<4 x i8>
llvm.func @strncmp(!llvm.ptr, !llvm.ptr, i64) -> i32
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%length: i64) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %counted = llvm.mlir.addressof @counted : !llvm.ptr
  %bare = llvm.mlir.addressof @bare : !llvm.ptr
  %n = llvm.call @printf(%format, %counted, %bare) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
  %order = llvm.call @strncmp(%counted, %counted, %length) : (!llvm.ptr, !llvm.ptr, i64) -> i32
  llvm.return
}

// -----

llvm.mlir.global internal constant @format("%d %d\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%v0: i32) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %n = llvm.call @printf(%format, %v0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
// CHECK: [[@LINE-1]]: warning format-mismatch «%format»: the format takes 2 values after it, and the call gives 1
// CHECK: note {{[0-9]+}} «llvm.mlir.global»: the format
  llvm.return
}

// -----

llvm.mlir.global internal constant @format("%d\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%v0: i32, %v1: i32) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %n = llvm.call @printf(%format, %v0, %v1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32) -> i32
// CHECK: [[@LINE-1]]: warning format-mismatch «%v1»: the format takes 1 value after it, and the call gives 2
// CHECK: note {{[0-9]+}} «llvm.mlir.global»: the format
  llvm.return
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.mlir.global internal constant @format("%s %f %ld %d\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%v0: i32, %v1: i64, %v2: i32, %v3: i8) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %n = llvm.call @printf(%format, %v0, %v1, %v2, %v3) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i64, i32, i8) -> i32
// CHECK: [[@LINE-1]]: warning format-mismatch «%v0»: '%s' reads a pointer of 64 bits, but this is 'i32'
// CHECK: note {{[0-9]+}} «llvm.mlir.global»: the format
// CHECK: [[@LINE-3]]: warning format-mismatch «%v1»: '%f' reads C's 'double' of 64 bits, but this is 'i64'
// CHECK: note {{[0-9]+}} «llvm.mlir.global»: the format
// CHECK: [[@LINE-5]]: warning format-mismatch «%v2»: '%ld' reads C's 'long' of 64 bits, but this is 'i32'
// CHECK: note {{[0-9]+}} «llvm.mlir.global»: the format
// CHECK: [[@LINE-7]]: warning format-mismatch «%v3»: '%d' reads C's 'int' of 32 bits, but this is 'i8'
// CHECK: note {{[0-9]+}} «llvm.mlir.global»: the format
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.mlir.global internal constant @format("%d %*d %[^,]\00")
llvm.func @scanf(!llvm.ptr, ...) -> i32
llvm.func @f(%v0: i32, %v1: !llvm.ptr) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %n = llvm.call @scanf(%format, %v0, %v1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, !llvm.ptr) -> i32
// CHECK: [[@LINE-1]]: warning format-mismatch «%v0»: '%d' reads a pointer of 64 bits, but this is 'i32'
// CHECK: note {{[0-9]+}} «llvm.mlir.global»: the format
  llvm.return
}
}

// -----

llvm.func @log_values(!llvm.ptr, ...)
llvm.func @f(%p: !llvm.ptr, %x: f32) {
  llvm.call @log_values(%p, %x) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr, f32) -> ()
// CHECK: [[@LINE-1]]: warning format-mismatch «%x»: C reads a 'double' from '...', and LLVM does not promote an 'f32'
// CHECK: fix: Extend it to f64
// CHECK: + [[WIDE:%converted[0-9]*]] = llvm.fpext %x : f32 to f64
// CHECK: + llvm.call @log_values(%p, [[WIDE]]) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr, f64) -> ()
  llvm.return
}

// -----

// Silent.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.mlir.global internal constant @format("%% %-*.*f %c %zu %p %hhx %m\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%v0: i32, %v1: i32, %v2: f64, %v3: i8, %v4: i64, %v5: !llvm.ptr, %v6: i8) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %n = llvm.call @printf(%format, %v0, %v1, %v2, %v3, %v4, %v5, %v6) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32, f64, i8, i64, !llvm.ptr, i8) -> i32
  llvm.return
}
}

// -----

llvm.mlir.global internal constant @format("%2$d %1$f\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%v0: f64, %v1: i32) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %n = llvm.call @printf(%format, %v0, %v1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64, i32) -> i32
  llvm.return
}
