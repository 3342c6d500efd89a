// RUN: %findings %s | %exactly %s

llvm.func @valid(%p: !llvm.ptr, %ps: vector<[2]x!llvm.ptr>, %m: vector<[2]xi1>) {
  %0 = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<[2]xi1>) -> vector<[2]xf32>
  %1 = llvm.intr.masked.gather %ps, %m, %0 {alignment = 1 : i32} : (vector<[2]x!llvm.ptr>, vector<[2]xi1>, vector<[2]xf32>) -> vector<[2]xf32>
  llvm.intr.masked.scatter %1, %ps, %m {alignment = 64 : i32} : vector<[2]xf32>, vector<[2]xi1> into vector<[2]x!llvm.ptr>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %m: vector<4xi1>, %v: vector<4xf32>) {
  // CHECK: [[@LINE+4]]: error masked-alignment «12»: {{.*}} 12 silently becomes 8
  // CHECK-NEXT: fix: Change to 4
  // CHECK-NEXT: + {{.*}} {alignment = 4 : i32}
  // CHECK-NEXT: clean
  llvm.intr.masked.store %v, %p, %m {alignment = 12 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %m: vector<4xi1>) {
  // CHECK: [[@LINE+4]]: error masked-alignment «3»
  // CHECK-NEXT: fix: Change to 1
  // CHECK-NEXT: + {{.*}} {a.meta = {alignment = 64}, alignment = 1 : i32}
  // CHECK-NEXT: clean
  %0 = llvm.intr.masked.load %p, %m {a.meta = {alignment = 64}, alignment = 3 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  llvm.return
}

// -----
// CHECK: [[@LINE+1]]: error masked-alignment «0»: {{.*}} 0 silently becomes 2^63
#none = 0 : i32
llvm.func @f(%ps: vector<4x!llvm.ptr>, %m: vector<4xi1>) {
  %0 = "llvm.intr.masked.gather"(%ps, %m) <{alignment = #none}> : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %ps: vector<8x!llvm.ptr>, %m: vector<4xi1>, %scalable: vector<[4]xi1>, %v: vector<4xf32>, %ints: vector<4xi32>) {
  // CHECK: [[@LINE+2]]: error masked-shape «%scalable»: the mask is 'vector<[4]xi1>' but the result is 'vector<4xf32>'{{.*}} must be 'vector<4xi1>'
  // CHECK: [[@LINE+1]]: error masked-shape «%ints»: the pass-through value is
  %0 = llvm.intr.masked.load %p, %scalable, %ints {alignment = 4 : i32} : (!llvm.ptr, vector<[4]xi1>, vector<4xi32>) -> vector<4xf32>
  // CHECK: [[@LINE+1]]: error masked-shape «%scalable»: {{.*}} the stored value is
  llvm.intr.masked.store %v, %p, %scalable {alignment = 4 : i32} : vector<4xf32>, vector<[4]xi1> into !llvm.ptr
  // CHECK: [[@LINE+1]]: error masked-shape «%ps»: the vector of pointers is
  %1 = llvm.intr.masked.gather %ps, %m {alignment = 4 : i32} : (vector<8x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  // CHECK: [[@LINE+1]]: error masked-shape «%ps»
  llvm.intr.masked.scatter %v, %ps, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<8x!llvm.ptr>
  // CHECK: [[@LINE+1]]: error masked-shape «%ints»
  %2 = "llvm.intr.masked.expandload"(%p, %m, %ints) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xf32>
  // CHECK: [[@LINE+1]]: error masked-shape «%scalable»
  "llvm.intr.masked.compressstore"(%v, %p, %scalable) : (vector<4xf32>, !llvm.ptr, vector<[4]xi1>) -> ()
  llvm.return
}
// CHECK: end
