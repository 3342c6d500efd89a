// RUN: %findings %s | %exactly %s

// CHECK: [[@LINE+14]]: warning readonly-written «llvm.store»: this writes through %p, despite 'llvm.readonly'
// CHECK-NEXT: note [[@LINE+8]] «llvm.readonly»: %p is marked 'llvm.readonly' here
// CHECK-NEXT: note [[@LINE+9]] «llvm.store»: it is kept in a local slot here
// CHECK-NEXT: note [[@LINE+9]] «llvm.load»: it is loaded from the slot here
// CHECK-NEXT: note [[@LINE+9]] «llvm.getelementptr»: this value is derived from it
// CHECK-NEXT: fix: Remove llvm.readonly
// CHECK-NEXT: + llvm.func @written(%p: !llvm.ptr {llvm.nocapture}, %n: i32) {
// CHECK-NEXT: clean

llvm.func @written(%p: !llvm.ptr {llvm.nocapture, llvm.readonly}, %n: i32) {
  %slot = llvm.alloca %n x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  %q = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %r = llvm.getelementptr %q[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %n, %r : i32, !llvm.ptr
  llvm.return
}

// -----
// CHECK: {{[0-9]+}}: warning nocapture-escapes «"llvm.return"»: this returns %p
// CHECK: arg_attrs = [{}]
// CHECK-NEXT: clean
"llvm.func"() <{sym_name = "generic", function_type = !llvm.func<ptr (ptr)>, arg_attrs = [{llvm.nocapture}]}> ({
^entry(%p: !llvm.ptr):
  "llvm.return"(%p) : (!llvm.ptr) -> ()
}) : () -> ()

// -----
// CHECK: {{[0-9]+}}: warning writeonly-read «llvm.load»: this reads through %p
// CHECK: + llvm.func @read(%p: !llvm.ptr) -> i32 {
// CHECK-NEXT: clean
llvm.func @read(%p: !llvm.ptr {llvm.writeonly}) -> i32 {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}

// -----
// CHECK: {{[0-9]+}}: warning readnone-accessed «llvm.load»
// CHECK: + llvm.func @reads(%p: !llvm.ptr {llvm.readonly}) -> i32 {
// CHECK-NEXT: clean
llvm.func @reads(%p: !llvm.ptr {llvm.readnone}) -> i32 {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}

// -----
// CHECK: {{[0-9]+}}: warning readnone-accessed «llvm.store»
// CHECK: + llvm.func @writes(%p: !llvm.ptr {llvm.writeonly}, %v: i32) {
// CHECK-NEXT: clean
llvm.func @writes(%p: !llvm.ptr {llvm.readnone}, %v: i32) {
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.return
}

// -----
// What the external function does is unknown, so no weaker promise is safe.
// CHECK: {{[0-9]+}}: warning readnone-accessed «llvm.load»
// CHECK: fix: Remove llvm.readnone
// CHECK: clean
llvm.func @external(!llvm.ptr)
llvm.func @unsure(%p: !llvm.ptr {llvm.readnone}) {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.call @external(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// -----
// CHECK: [[@LINE+7]]: warning readonly-written «llvm.call»: the call to @middle writes through %p
// CHECK-NEXT: note [[@LINE+4]] «llvm.readonly»
// CHECK-NEXT: note [[@LINE+4]] «llvm.call»: this call returns it
// CHECK-NEXT: note [[@LINE+11]] «llvm.call»: it is passed on to @leaf
// CHECK-NEXT: note [[@LINE+14]] «llvm.store»: @leaf writes through it here
llvm.func @top(%p: !llvm.ptr {llvm.readonly}, %v: i32) {
  %q = llvm.call @same(%p) : (!llvm.ptr) -> !llvm.ptr
  llvm.call @middle(%v, %q) : (i32, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @same(%p: !llvm.ptr) -> !llvm.ptr {
  llvm.return %p : !llvm.ptr
}
llvm.func @middle(%v: i32, %p: !llvm.ptr) {
  llvm.call @leaf(%p, %v) : (!llvm.ptr, i32) -> ()
  llvm.return
}
llvm.func @leaf(%p: !llvm.ptr, %v: i32) {
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.return
}
// CHECK: clean

// -----

llvm.func @strcpy(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
llvm.func @copy(%to: !llvm.ptr {llvm.readonly}, %from: !llvm.ptr {llvm.readonly}) {
  %r = llvm.call @strcpy(%to, %from) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning readonly-written «llvm.call»: this writes through %to
  llvm.return
}
