// No fix changes another user of an alias, or deletes a comment.
// RUN: %findings %s --disable=asm-unchecked | %exactly %s

#t = "addl $1, $0"
llvm.func @shared_template(%a: i32, %b: i32) -> i32 {
  // CHECK: [[@LINE+4]]: error asm-constraint-syntax
  // CHECK-NEXT: fix: Use an output and a tied input
  // CHECK-NEXT: + %v = llvm.inline_asm "addl $2, $0", "=r,0,r" %a, %b
  // CHECK-NEXT: clean
  %v = llvm.inline_asm #t, "+r,r" %a, %b : (i32, i32) -> i32
  %w = llvm.inline_asm #t, "=r,r,0" %v, %b : (i32, i32) -> i32
  llvm.return %w : i32
}

// -----
#t = "addl $1, $0"
llvm.func @only_user(%a: i32, %b: i32) -> i32 {
  // CHECK: [[@LINE+5]]: error asm-constraint-syntax
  // CHECK-NEXT: fix:
  // CHECK-NEXT: + #t = "addl $2, $0"
  // CHECK-NEXT: + %v = llvm.inline_asm #t, "=r,0,r"
  // CHECK-NEXT: clean
  %v = llvm.inline_asm #t, "+r,r" %a, %b : (i32, i32) -> i32
  llvm.return %v : i32
}

// -----
// CHECK: [[@LINE+7]]: warning feature-unknown
// CHECK-NEXT: fix: Change to 'avx2'
// CHECK-NEXT: + #wrong_for_all = #llvm.target_features<["+sse2", "+avx2"]>
// CHECK-NEXT: clean
// CHECK-NEXT: fix: Remove
// CHECK-NEXT: + #wrong_for_all = #llvm.target_features<["+sse2"]>
// CHECK-NEXT: clean
#wrong_for_all = #llvm.target_features<["+sse2", "+avx22"]>
llvm.func @first() attributes {target_features = #wrong_for_all}
llvm.func @second() attributes {target_features = #wrong_for_all}

// -----
#promise = {llvm.noundef, llvm.readonly}
#through_another = [#promise]
"llvm.func"() <{arg_attrs = #through_another, function_type = !llvm.func<void (ptr)>, sym_name = "writes"}> ({
^bb0(%p: !llvm.ptr):
  // CHECK: [[@LINE+4]]: warning readonly-written
  // CHECK: fix: Remove llvm.readonly
  // CHECK-NEXT: + "llvm.func"() <{arg_attrs = [{llvm.noundef}], function_type
  // CHECK-NEXT: clean
  llvm.store %p, %p : !llvm.ptr, !llvm.ptr
  llvm.return
}) : () -> ()
"llvm.func"() <{arg_attrs = [#promise], function_type = !llvm.func<void (ptr)>, sym_name = "reads"}> ({}) : () -> ()

// -----
// CHECK: [[@LINE+3]]: error param-attr-type
// CHECK-NEXT: note
// CHECK-NOT: fix:
#twice = {llvm.nonnull}
"llvm.func"() <{arg_attrs = [#twice, #twice], function_type = !llvm.func<void (ptr, i32)>, sym_name = "f"}> ({}) : () -> ()

// -----
// CHECK: [[@LINE+5]]: warning feature-ignored
// CHECK: fix:
// CHECK-NEXT: + llvm.func @list() attributes {target_features = #llvm.target_features<[{{$}}
// CHECK-NEXT: + ]>}
// CHECK-NEXT: clean
llvm.func @list() attributes {target_features = [
  "+avx2", // for gathers
  "+fma" // for fmadd
]}

// -----
// CHECK: [[@LINE+7]]: warning feature-ignored
// CHECK: fix:
// CHECK-NEXT: + llvm.func @signs() attributes {target_features = #llvm.target_features<["+avx2", "+fma"]> // for gathers
// CHECK-NEXT: + // for fmadd
// CHECK-NEXT: + }
// CHECK-NEXT: clean
// CHECK-NEXT: end
llvm.func @signs() attributes {target_features = ["avx2", // for gathers
  "fma" // for fmadd
]}
