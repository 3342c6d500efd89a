// RUN: %findings %s | %exactly %s

// CHECK: {{[0-9]+}}: error param-attr-value «llvm.readonly = true»: 'llvm.readonly' takes no value
// CHECK-NEXT: fix: Remove the value
// CHECK-NEXT: + llvm.func @yes(!llvm.ptr {llvm.readonly})
// CHECK-NEXT: clean
llvm.func @yes(!llvm.ptr {llvm.readonly = true})

// -----
// CHECK: {{[0-9]+}}: error param-attr-value «llvm.nocapture = false»
// CHECK-NEXT: fix: Remove llvm.nocapture
// CHECK-NEXT: + llvm.func @no(!llvm.ptr)
// CHECK-NEXT: clean
llvm.func @no(!llvm.ptr {llvm.nocapture = false})

// -----
// CHECK: {{[0-9]+}}: error param-attr-value «llvm.align = 12 : i64»: 'llvm.align' is 12, but LLVM needs a power of two
// CHECK: + llvm.func @twelve(!llvm.ptr {llvm.align = 4})
// CHECK-NEXT: clean
// CHECK: + llvm.func @twelve(!llvm.ptr)
// CHECK-NEXT: clean
llvm.func @twelve(!llvm.ptr {llvm.align = 12 : i64})

// -----
// CHECK: [[@LINE+3]]: error param-attr-value «0 : i64»: {{.*}} at least one byte
// CHECK-NEXT: note [[@LINE+3]] «llvm.dereferenceable = #none»
// CHECK: clean
#none = 0 : i64
llvm.func @aliased(!llvm.ptr {llvm.dereferenceable = #none})

// -----
// CHECK: {{[0-9]+}}: error param-attr-value «llvm.align»: {{.*}} needs a number of bytes
// CHECK: clean
llvm.func @callee(!llvm.ptr)
llvm.func @caller(%p: !llvm.ptr) {
  llvm.call @callee(%p) : (!llvm.ptr {llvm.align}) -> ()
  llvm.return
}

// -----
// CHECK: {{[0-9]+}}: error param-attr-value «llvm.byval»: {{.*}} needs the type that is pointed to
// CHECK-NOT: fix
llvm.func @untyped(!llvm.ptr {llvm.byval})
// -----
// CHECK: {{[0-9]+}}: error param-attr-value «llvm.sret = index»: {{.*}} needs an LLVM type, not index
// CHECK-NOT: fix
llvm.func @unlowered(!llvm.ptr {llvm.sret = index})
// -----
// CHECK: {{[0-9]+}}: error param-attr-value «llvm.byval = {{.*}}»: {{.*}} a type that has a size
// CHECK-NOT: fix
llvm.func @unsized(!llvm.ptr {llvm.byval = !llvm.struct<"o", opaque>})
// -----
// CHECK: {{[0-9]+}}: error param-attr-value «llvm.range = {{.*}}»: {{.*}} bounds of type i32, but LLVM needs those of the value, i8
// CHECK: clean
llvm.func @wide(i8 {llvm.range = #llvm.constant_range<i32, 0, 4>})

// -----
llvm.func @fine(!llvm.ptr {llvm.align = 16 : i32, llvm.nonnull = unit, llvm.byval = !llvm.array<2 x f32>},
                vector<2xi8> {llvm.range = #llvm.constant_range<i8, 4, 0>})
