// RUN: %findings %s | %exactly %s

// An `ssize_t` is signed, though a `size_t` is not.
module attributes {llvm.target_triple = "i686-unknown-linux-gnu"} {
llvm.func @write(i32, !llvm.ptr, i64) -> i64
// CHECK: [[@LINE-1]]: warning libc-prototype «i64»: C's @write takes 'size_t', which is 'i32' here, not 'i64'
// CHECK: fix: Declare and call it as !llvm.func<i32 (i32, ptr, i32)>
// CHECK: + %r = llvm.sext %returned : i32 to i64
llvm.func @f(%fd: i32, %p: !llvm.ptr, %n: i64) -> i64 {
  %r = llvm.call @write(%fd, %p, %n) : (i32, !llvm.ptr, i64) -> i64
  llvm.return %r : i64
}
}

// -----

module attributes {llvm.target_triple = "x86_64-pc-windows-msvc"} {
llvm.func @strtoul(!llvm.ptr, !llvm.ptr, i32) -> i64
// CHECK: [[@LINE-1]]: warning libc-prototype «i64»
// CHECK: + %r = llvm.zext %returned : i32 to i64
llvm.func @f(%p: !llvm.ptr, %base: i32) -> i64 {
  %r = llvm.call @strtoul(%p, %p, %base) : (!llvm.ptr, !llvm.ptr, i32) -> i64
  llvm.return %r : i64
}
}

// -----

module attributes {llvm.target_triple = "s390x-unknown-linux-gnu"} {
llvm.func @htonl(i32) -> i32
// CHECK: [[@LINE-1]]: warning libc-prototype «i32»: on s390x-unknown-linux-gnu the caller extends this to 64 bits, and without 'llvm.zeroext'
// CHECK: + llvm.func @htonl(i32 {llvm.zeroext}) -> i32
llvm.func @f(%x: i32) -> i32 {
  %r = llvm.call @htonl(%x) : (i32) -> i32
  llvm.return %r : i32
}
}

// -----

// The fix adds the extensions too, and reaches a call that cannot run.
module attributes {llvm.target_triple = "riscv64-unknown-linux-gnu"} {
llvm.func @fseek(!llvm.ptr, i32, i32 {llvm.noundef}) -> i32
// CHECK: [[@LINE-1]]: warning libc-prototype «i32»
// CHECK: + llvm.func @fseek(!llvm.ptr, i64, i32 {llvm.noundef, llvm.signext}) -> i32
// CHECK: + %converted = llvm.sext %i : i32 to i64
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.return
^dead:
  %r = llvm.call @fseek(%p, %i, %i) : (!llvm.ptr, i32, i32) -> i32
  llvm.return
}
}

// -----

// What becomes a variadic argument is promoted.
llvm.func @personality(...) -> i32
llvm.func @printf(!llvm.ptr, f32) -> i32
// CHECK: [[@LINE-1]]: warning libc-prototype «@printf»: C's @printf is variadic
// CHECK: + %converted = llvm.fpext %x : f32 to f64
// CHECK: + %r = llvm.invoke @printf(%p, %converted) to ^ok(%x : f32) unwind ^bad(%x : f32) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
llvm.func @f(%p: !llvm.ptr, %x: f32) attributes {personality = @personality} {
  %r = llvm.invoke @printf(%p, %x) to ^ok(%x : f32) unwind ^bad(%x : f32) : (!llvm.ptr, f32) -> i32
^ok(%a: f32):
  llvm.return
^bad(%b: f32):
  %caught = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}

// -----

// No fix is sure to be right.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @personality(...) -> i32
// The byte may be unsigned, and as -1 it would be EOF.
llvm.func @ungetc(i8, !llvm.ptr) -> i32
// CHECK: [[@LINE-1]]: warning libc-prototype «i8»
// CHECK-NOT: fix:
// True may be an even number.
llvm.func @isdigit(i32) -> i1
// CHECK: [[@LINE-1]]: warning libc-prototype «i1»
// CHECK-NOT: fix:
// It is also called through its address.
llvm.func @malloc(i32) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning libc-prototype «i32»
// CHECK-NOT: fix:
// The result of an invoke would have to be converted in another block.
llvm.func @strlen(!llvm.ptr) -> i32
// CHECK: [[@LINE-1]]: warning libc-prototype «i32»
// CHECK-NOT: fix:
// The call's attribute is for the old type.
llvm.func @labs(i32) -> i64
// CHECK: [[@LINE-1]]: warning libc-prototype «i32»
// CHECK-NOT: fix:
llvm.func @f(%p: !llvm.ptr, %c: i8, %i: i32) attributes {personality = @personality} {
  %0 = llvm.call @ungetc(%c, %p) : (i8, !llvm.ptr) -> i32
  %1 = llvm.call @isdigit(%i) : (i32) -> i1
  %malloc = llvm.mlir.addressof @malloc : !llvm.ptr
  %2 = llvm.call %malloc(%i) : !llvm.ptr, (i32) -> !llvm.ptr
  %3 = llvm.call @labs(%i) : (i32 {llvm.range = #llvm.constant_range<i32, 0, 9>}) -> i64
  %4 = llvm.invoke @strlen(%p) to ^ok unwind ^bad : (!llvm.ptr) -> i32
^ok:
  llvm.return
^bad:
  %caught = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}
}

// -----

// WebAssembly checks signatures, and `stdcall` pops its arguments.
module attributes {llvm.target_triple = "wasm32-unknown-wasi"} {
llvm.func @getenv(!llvm.ptr, i32) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning libc-prototype «@getenv»: C's @getenv takes 1 parameter, not 2
// CHECK-NOT: fix:
}

// -----

module attributes {llvm.target_triple = "i686-pc-windows-msvc"} {
llvm.func x86_stdcallcc @getenv(!llvm.ptr, i32) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning libc-prototype «@getenv»: C's @getenv takes 1 parameter, not 2
// CHECK-NOT: fix:
}

// -----

module attributes {llvm.target_triple = "s390x-unknown-linux-gnu"} {
llvm.func @strtold(!llvm.ptr, !llvm.ptr) -> f64
// CHECK: [[@LINE-1]]: warning libc-prototype «f64»: C's @strtold returns 'long double', which has 128 bits here, not 'f64'
// CHECK-NOT: fix:
}

// -----

// A fortified function, and one that takes a `va_list`.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.mlir.global internal constant @bare("%d")
// CHECK: [[@LINE-1]]: warning string-unterminated «"%d"»
// CHECK: fix: Add \00
llvm.func @vsnprintf(!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> i32
llvm.func @f(%p: !llvm.ptr, %n: i64) {
  %bare = llvm.mlir.addressof @bare : !llvm.ptr
  %0 = llvm.call @vsnprintf(%p, %n, %bare, %p) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> i32
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.mlir.global internal constant @format("%d\00")
llvm.func @personality(...) -> i32
llvm.func @__printf_chk(i32, !llvm.ptr, ...) -> i32
llvm.func @f(%flag: i32, %x: f64) attributes {personality = @personality} {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  // The successor's operands are no arguments.
  %0 = llvm.invoke @__printf_chk(%flag, %format, %x) to ^ok(%flag : i32) unwind ^bad vararg(!llvm.func<i32 (i32, ptr, ...)>) : (i32, !llvm.ptr, f64) -> i32
// CHECK: [[@LINE-1]]: warning format-mismatch «%x»: '%d' reads C's 'int' of 32 bits, but this is 'f64'
// CHECK-NOT: fix:
^ok(%unused: i32):
  llvm.return
^bad:
  %caught = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}
}

// -----

// Clang passes this in memory, so no conversion is offered.
module attributes {llvm.target_triple = "x86_64-w64-windows-gnu"} {
llvm.mlir.global internal constant @format("%Lf\00")
llvm.func @__mingw_printf(!llvm.ptr, ...) -> i32
llvm.func @f(%x: f32) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %0 = llvm.call @__mingw_printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f32) -> i32
// CHECK: [[@LINE-1]]: warning format-mismatch «%x»: '%Lf' reads C's 'long double' of 80 bits, but this is 'f32'
// CHECK-NOT: fix:
  llvm.return
}
}

// -----

// Silent: flang's hidden length, a byte of which C uses no more, and the user's own `dprintf`.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.mlir.global internal constant @format("%d\00")
llvm.func @getenv(!llvm.ptr, i64) -> !llvm.ptr
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @putchar(i8) -> i32
llvm.func @dprintf(!llvm.ptr, ...)
llvm.func @f(%p: !llvm.ptr, %length: i64, %c: i8) {
  %0 = llvm.call @getenv(%p, %length) : (!llvm.ptr, i64) -> !llvm.ptr
  %puts = llvm.mlir.addressof @puts : !llvm.ptr
  %1 = llvm.call %puts(%p, %length) : !llvm.ptr, (!llvm.ptr, i64 {llvm.signext}) -> i32
  %2 = llvm.call @putchar(%c) : (i8) -> i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  llvm.call @dprintf(%format) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr) -> ()
  llvm.return
}
}
// CHECK: {{^}}end
