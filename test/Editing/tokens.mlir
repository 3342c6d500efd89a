// RUN: %python -m editing tokens %s | FileCheck --match-full-lines %s

!word = i32
#flag = #llvm.linkage<internal>
llvm.mlir.global @"größe 😀"() {addr_space = 0 : i32} : !word
llvm.func @f(%a: i32 {llvm.noundef}) {
  %p = llvm.mlir.addressof @"größe 😀" : !llvm.ptr
  %r:2 = "test.two"(%p) : (!llvm.ptr) -> (f32, vector<4xf32>)
  llvm.br ^next(%r#0 : f32)
^next(%x: f32):
  llvm.call @f(%a) : (i32) -> ()
  %s = llvm.inline_asm "mov ${1:k}, $0 \22$$1\22 # ü $2", "=r,r,~{cc}" %a : (i32) -> i32
  llvm.return
}

// -----

llvm.func @broken(%a: i32) {
  %b = llvm.call @f(%a,
  llvm.return

// CHECK:      type!«!word» type«i32»
// CHECK-NEXT: macro!«#flag» macro«#llvm.linkage»
// CHECK-NEXT: keyword«llvm.mlir.global» namespace!«@"größe 😀"» property«addr_space» type«i32» type«!word»
// CHECK-NEXT: keyword«llvm.func» function!«@f» parameter!«%a» type«i32» property«llvm.noundef»
// CHECK-NEXT: variable!«%p» keyword«llvm.mlir.addressof» namespace«@"größe 😀"» type«!llvm.ptr»
// CHECK-NEXT: variable!«%r» keyword«"test.two"» variable«%p» type«!llvm.ptr» type«f32» type«vector»
// CHECK-NEXT: keyword«llvm.br» label«^next» variable«%r» type«f32»
// CHECK-NEXT: label!«^next» parameter!«%x» type«f32»
// CHECK-NEXT: keyword«llvm.call» function«@f» parameter«%a» type«i32»
// CHECK-NEXT: variable!«%s» keyword«llvm.inline_asm» typeParameter«${1:k}» typeParameter«$0» typeParameter«$2» enumMember«=r» enumMember«r» enumMember«~{cc}» parameter«%a» type«i32» type«i32»
// CHECK-NEXT: keyword«llvm.return»
// CHECK-NEXT: keyword«llvm.func» function!«@broken» parameter!«%a» type«i32»
// CHECK-NEXT: variable!«%b» keyword«llvm.call» namespace«@f» parameter«%a»
// CHECK-NEXT: keyword«llvm.return»
// CHECK-NOT:  {{.}}
