llvm.func @f(%a: f32) {
  %w = llvm.fpext %a fastmath<nnan> : f32 to f64
  %t = llvm.fptrunc %a fastmath<fast> : f32 to f16
  llvm.return
}
// Twin:
// Gains: nnan
// Gains: fast
llvm.func @f(%a: f32) {
  %w = llvm.fpext %a : f32 to f64
  %t = llvm.fptrunc %a : f32 to f16
  llvm.return
}
// -----
llvm.func @f(%n: i32, %p: !llvm.ptr) {
  %z = llvm.mlir.zero : !llvm.ptr
  %k0 = llvm.mlir.constant(0 : i32) : i32
  %id = llvm.intr.coro.id %k0, %z, %z, %z : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> token
  %h = llvm.intr.coro.begin %id, %p : (token, !llvm.ptr) -> !llvm.ptr
  llvm.return
}
// Twin:
llvm.func @f(%n: i32, %p: !llvm.ptr) {
  %z = llvm.mlir.zero : !llvm.ptr
  %k0 = llvm.mlir.constant(0 : i32) : i32
  %id = llvm.intr.coro.id %k0, %z, %z, %z : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %h = llvm.intr.coro.begin %id, %p : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  llvm.return
}
// -----
llvm.func @f(%a: f32) attributes {denormal_fpenv = #llvm.denormal_fpenv<default_output_mode = ieee, default_input_mode = dynamic, float_output_mode = preservesign, float_input_mode = positivezero>} {
  llvm.return
}
// Twin:
llvm.func @f(%a: f32) attributes {denormal_fp_math = "ieee,dynamic", denormal_fp_math_f32 = "preserve-sign,positive-zero"} {
  llvm.return
}
// -----
#file = #llvm.di_file<"k.rs" in "/src">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "u8", sizeInBits = 8, encoding = DW_ATE_unsigned>
#tag = #llvm.di_derived_type<tag = DW_TAG_member, name = "tag", file = #file, line = 3, scope = #file, baseType = #int, flags = "Artificial|ObjectPointer">
#one = #llvm.di_derived_type<tag = DW_TAG_member, name = "One", baseType = #int, extraData = 1 : i8>
#sum = #llvm.di_composite_type<tag = DW_TAG_variant_part, name = "Sum", identifier = "sum", discriminator = #tag, elements = #one>
#self = #llvm.di_compile_unit<recId = distinct[2]<>, isRecSelf = true>
#ns = #llvm.di_namespace<name = "ns", exportSymbols = false>
#use = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #self, entity = #ns>
#cu = #llvm.di_compile_unit<recId = distinct[2]<>, id = distinct[0]<>, sourceLanguage = DW_LANG_Rust, file = #file, emissionKind = Full, isDebugInfoForProfiling = true, importedEntities = #use>
#sp = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #cu, scope = #file, name = "f", file = #file, subprogramFlags = Definition, type = #llvm.di_subroutine_type<types = #sum>>
llvm.func @f() {
  llvm.return loc("k.rs":2:1)
} loc(fused<#sp>["k.rs":1:1])
// Twin:
#file = #llvm.di_file<"k.rs" in "/src">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "u8", sizeInBits = 8, encoding = DW_ATE_unsigned>
#one = #llvm.di_derived_type<tag = DW_TAG_member, name = "One", baseType = #int>
#sum = #llvm.di_composite_type<tag = DW_TAG_variant_part, name = "Sum", elements = #one>
#cu = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_Rust, file = #file, isOptimized = false, emissionKind = Full>
#sp = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #cu, scope = #file, name = "f", file = #file, subprogramFlags = Definition, type = #llvm.di_subroutine_type<types = #sum>>
llvm.func @f() {
  llvm.return loc("k.rs":2:1)
} loc(fused<#sp>["k.rs":1:1])
// -----
llvm.func @f(%a: f32, %n: i64) {
  llvm.intr.fake.use %a, %n : f32, i64
  llvm.return
}
// Twin:
llvm.func @f(%a: f32, %n: i64) {
  llvm.call_intrinsic "llvm.fake.use"(%a, %n) : (f32, i64) -> ()
  llvm.return
}
// -----
llvm.func @get(i64, i64) -> !llvm.ptr attributes {allocsize = array<i32: 0, 1>, cold, default_func_attrs = {bar = "x", foo}, minsize, modular_format = "printf,1,2,impl,name,float", no_caller_saved_registers, nobuiltins = ["memcpy", "sin"], nocallback, noduplicate, optsize, returns_twice, save_reg_params, zero_call_used_regs = "used-gpr"}
llvm.func @die() attributes {hot, nobuiltins = [], noreturn}
llvm.func @f() attributes {use_sample_profile = true} {
  llvm.return
}
// Twin:
llvm.func @get(i64, i64) -> !llvm.ptr attributes {passthrough = [["allocsize", "1"], "cold", ["bar", "x"], "foo", "minsize", ["modular-format", "printf,1,2,impl,name,float"], "no_caller_saved_registers", "no-builtin-memcpy", "no-builtin-sin", "nocallback", "noduplicate", "optsize", "returns_twice", "save-reg-params", ["zero-call-used-regs", "used-gpr"]]}
llvm.func @die() attributes {passthrough = ["hot", "no-builtins", "noreturn"]}
llvm.func @f() attributes {passthrough = ["use-sample-profile"]} {
  llvm.return
}
// -----
llvm.func @f(%a: f32) {
  %m = llvm.mlir.metadata_as_value #llvm.md_node<#llvm.md_string<"sp">>
  %r = llvm.call_intrinsic "llvm.read_register.i64"(%m) : (!llvm.metadata) -> i64
  llvm.return
}
// Refused: #llvm.md_
// -----
llvm.func @f(!llvm.ptr {llvm.dead_on_return = 8 : i64, llvm.dead_on_unwind, llvm.writable}, f32 {llvm.nofpclass = 3 : i64})
// Twin:
// Gains: dead_on_unwind writable
// Gains: nofpclass(nan)
llvm.func @f(!llvm.ptr, f32)
// -----
llvm.func @f(%c: i1, %n: i32) {
  llvm.cond_br %c weights([1, 9]), ^a, ^b loop_annotation = <mustProgress = true>
^a:
  llvm.br ^b loop_annotation = #llvm.loop_annotation<unroll = <disable = true>>
^b:
  llvm.switch %n : i32, ^c [
    1: ^a
  ] weights([3, 4])
^c:
  llvm.return
}
// Twin:
llvm.func @f(%c: i1, %n: i32) {
  llvm.cond_br %c weights([1, 9]), ^a, ^b {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
^a:
  llvm.br ^b {loop_annotation = #llvm.loop_annotation<unroll = <disable = true>>}
^b:
  llvm.switch %n : i32, ^c [
    1: ^a
  ] {branch_weights = array<i32: 3, 4>}
^c:
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %b = llvm.load %p : !llvm.ptr -> !llvm.byte<32>
  %i = llvm.bitcast %b : !llvm.byte<32> to i32
  llvm.return
}
// Refused: !llvm.byte
// -----
#cu = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = #llvm.di_source_language_name<language = DW_LANG_C, dialect = DW_LLVM_LANG_DIALECT_tile>, file = #llvm.di_file<"k.py" in "/">, emissionKind = Full>
#cv = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = #llvm.di_source_language_name<name = DW_LNAME_Rust, version = 0>, file = #llvm.di_file<"k.rs" in "/">, emissionKind = Full>
module attributes {mine.units = [#cu, #cv]} {}
// Twin:
#cu = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #llvm.di_file<"k.py" in "/">, isOptimized = false, emissionKind = Full>
#cv = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_Rust, file = #llvm.di_file<"k.rs" in "/">, isOptimized = false, emissionKind = Full>
module attributes {mine.units = [#cu, #cv]} {}
// -----
llvm.func @f(%a: f32) attributes {disable_tail_calls = true, sample_profile_suffix_elision_policy = "selected", uniform_work_group_size} {
  llvm.return
}
// Twin:
llvm.func @f(%a: f32) attributes {passthrough = [["disable-tail-calls", "true"], ["sample-profile-suffix-elision-policy", "selected"], ["uniform-work-group-size", "true"]]} {
  llvm.return
}
// -----
llvm.func @f(%a: f32, %v: vector<4xf32>, %c: i1) {
  %s = llvm.intr.sqrt(%a) fastmath<afn, nnan> : (f32) -> f32
  %x = llvm.select %c, %a, %s fastmath<nsz> : i1, f32
  %r = llvm.intr.vector.reduce.fadd(%a, %v) fastmath<reassoc> : (f32, vector<4xf32>) -> f32
  llvm.intr.ubsantrap failureKind = 3
  llvm.return
}
// Twin:
llvm.func @f(%a: f32, %v: vector<4xf32>, %c: i1) {
  %s = llvm.intr.sqrt(%a) {fastmathFlags = #llvm.fastmath<afn, nnan>} : (f32) -> f32
  %x = llvm.select %c, %a, %s {fastmathFlags = #llvm.fastmath<nsz>} : i1, f32
  %r = "llvm.intr.vector.reduce.fadd"(%a, %v) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
  llvm.intr.ubsantrap <{failureKind = 3 : i8}>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %m: vector<4xi1>, %v: vector<4xf32>, %q: vector<4x!llvm.ptr>) {
  %l = llvm.intr.masked.load(%p, %m, %v), alignment(4) <nontemporal> : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store(%l, %p, %m), alignment(4) : vector<4xf32>, vector<4xi1> into !llvm.ptr
  %g = llvm.intr.masked.gather(%q, %m), alignment(4) : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.scatter(%g, %q, %m), alignment(4) : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  llvm.return
}
// Twin:
llvm.func @f(%p: !llvm.ptr, %m: vector<4xi1>, %v: vector<4xf32>, %q: vector<4x!llvm.ptr>) {
  %l = llvm.intr.masked.load %p, %m, %v {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store %l, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  %g = llvm.intr.masked.gather %q, %m {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.scatter %g, %q, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %s: i64) {
  %m = llvm.intr.matrix.column.major.load %p, <stride = %s>, is_volatile = false, rows = 2, columns = 2 : vector<4xf32> from !llvm.ptr stride i64
  %t = llvm.intr.matrix.transpose %m, rows = 2, columns = 2 : vector<4xf32> into vector<4xf32>
  %x = llvm.intr.matrix.multiply %m, %t, lhs_rows = 2, lhs_columns = 2, rhs_columns = 2 : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  llvm.return
}
// Twin:
llvm.func @f(%p: !llvm.ptr, %s: i64) {
  %m = llvm.intr.matrix.column.major.load %p, <stride = %s> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64
  %t = llvm.intr.matrix.transpose %m {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
  %x = llvm.intr.matrix.multiply %m, %t {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %v: i32) {
  %a = llvm.load %p dereferenceable<bytes = 8> invariant <alignment = 8, nontemporal> {mine.k = 1} : !llvm.ptr -> !llvm.ptr
  %b = llvm.load %p atomic syncscope("agent") acquire <{alignment = 4 : i64}> : !llvm.ptr -> i32
  llvm.store %v, %p <alias_scopes = [#llvm.alias_scope<id = "s", domain = <id = "d">>]> : i32, !llvm.ptr
  %c = llvm.cmpxchg weak %p, %v, %v acq_rel monotonic <alignment = 4> : !llvm.ptr, i32
  llvm.return
}
// Twin:
llvm.func @f(%p: !llvm.ptr, %v: i32) {
  %a = llvm.load %p invariant dereferenceable<bytes = 8> {alignment = 8 : i64, mine.k = 1, nontemporal} : !llvm.ptr -> !llvm.ptr
  %b = llvm.load %p atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  llvm.store %v, %p {alias_scopes = [#llvm.alias_scope<id = "s", domain = <id = "d">>]} : i32, !llvm.ptr
  %c = llvm.cmpxchg weak %p, %v, %v acq_rel monotonic {alignment = 4 : i64} : !llvm.ptr, i32
  llvm.return
}
// -----
llvm.func @f(%a: f32, %n: i32, %p: !llvm.ptr) {
  %m = llvm.intr.maximumnum(%a, %a) fastmath<nsz> : (f32, f32) -> f32
  %f = llvm.intr.arithmetic.fence(%m) : (f32) -> f32
  %d = llvm.intr.modf(%a) : (f32) -> !llvm.struct<(f32, f32)>
  %c = llvm.intr.clmul(%n, %n) : (i32, i32) -> i32
  %o = llvm.intr.coro.done %p : (!llvm.ptr) -> i1
  llvm.intr.coro.destroy %p : !llvm.ptr
  llvm.return
}
// Twin:
llvm.func @f(%a: f32, %n: i32, %p: !llvm.ptr) {
  %m = llvm.call_intrinsic "llvm.maximumnum"(%a, %a) {fastmathFlags = #llvm.fastmath<nsz>} : (f32, f32) -> f32
  %f = llvm.call_intrinsic "llvm.arithmetic.fence"(%m) : (f32) -> f32
  %d = llvm.call_intrinsic "llvm.modf"(%a) : (f32) -> !llvm.struct<(f32, f32)>
  %c = llvm.call_intrinsic "llvm.clmul"(%n, %n) : (i32, i32) -> i32
  %o = llvm.call_intrinsic "llvm.coro.done"(%p) : (!llvm.ptr) -> i1
  llvm.call_intrinsic "llvm.coro.destroy"(%p) : (!llvm.ptr) -> ()
  llvm.return
}
// -----
llvm.mlir.global external thread_local(initialexec) @t(0 : i32) {addr_space = 0 : i32} : i32
// Refused: llvm.mlir.global
// -----
"llvm.mlir.global"() <{addr_space = 0 : i32, global_type = i32, linkage = #llvm.linkage<external>, sym_name = "t", tls_mode = 1 : i64, visibility_ = 0 : i64}> ({
}) : () -> ()
// Twin:
"llvm.mlir.global"() <{addr_space = 0 : i32, global_type = i32, linkage = #llvm.linkage<external>, sym_name = "t", thread_local_, visibility_ = 0 : i64}> ({
}) : () -> ()
// -----
llvm.func @f(%p: !llvm.ptr, %f: f32) {
  %r = llvm.atomicrmw ignore_denormal_mode fadd %p, %f monotonic : !llvm.ptr, f32
  %g = llvm.getelementptr inbounds inrange <i64, -16, 8> %p[2] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// Twin:
llvm.func @f(%p: !llvm.ptr, %f: f32) {
  %r = llvm.atomicrmw fadd %p, %f monotonic : !llvm.ptr, f32
  %g = llvm.getelementptr inbounds %p[2] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// -----
llvm.func @g(!llvm.ptr) -> f32
llvm.func @f(%p: !llvm.ptr) {
  %r = llvm.call @g(%p) : (!llvm.ptr {llvm.dead_on_unwind}) -> (f32 {llvm.nofpclass = 3 : i64})
  llvm.return
}
// Twin:
// Gains: dead_on_unwind
// Gains: nofpclass(nan)
llvm.func @g(!llvm.ptr) -> f32
llvm.func @f(%p: !llvm.ptr) {
  %r = llvm.call @g(%p) : (!llvm.ptr) -> f32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %m: vector<4xi1>) {
  %l = llvm.intr.masked.load(%p, %m) : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  llvm.return
}
// Refused: llvm.intr.masked.load
// -----
llvm.func @f(%p: !llvm.ptr, %f: f32) {
  %r = "llvm.atomicrmw"(%p, %f) <{bin_op = 21 : i64, ordering = 2 : i64}> : (!llvm.ptr, f32) -> f32
  llvm.return
}
// Refused: llvm.atomicrmw
// -----
llvm.func @f(%i: i32) {
  llvm.br ^next(%i : i32)
^next(%t: i32 loc(fused<#llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = <"a.c" in "/">, emissionKind = Full>>["a.c":1:1])):
  llvm.return
}
// Twin:
llvm.func @f(%i: i32) {
  llvm.br ^next(%i : i32)
^next(%t: i32):
  llvm.return
}
