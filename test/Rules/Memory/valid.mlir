// RUN: %findings %s | %exactly %s
// CHECK: end

// Valid: 8 >> 3 is 1, so the large store never runs. `if (sizeof(T) / 8 > 1)`.
llvm.func @f(%x: i128) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %eight = llvm.mlir.constant(8 : i32) : i32
  %a = llvm.alloca %one x i64 {alignment = 16} : (i32) -> !llvm.ptr
  %words = llvm.udiv %eight, %eight : i32
  %c = llvm.icmp "ugt" %words, %one : i32
  llvm.cond_br %c, ^yes, ^no
^yes:
  llvm.store %x, %a : i128, !llvm.ptr
  llvm.br ^no
^no:
  llvm.return
}

// -----

// `opt -O2` itself infers argMem = write here: address space 4 is constant memory.
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  llvm.func @f(%out: !llvm.ptr<1>, %in: !llvm.ptr<4>) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = write, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
    %v = llvm.load %in : !llvm.ptr<4> -> i32
    llvm.store %v, %out : i32, !llvm.ptr<1>
    llvm.return
  }
}

// -----

// The same guarded misaligned access, direct and through a call.
llvm.func @put(%p: !llvm.ptr, %v: vector<4xf32>) {
  llvm.store %v, %p {alignment = 16} : vector<4xf32>, !llvm.ptr
  llvm.return
}
llvm.func @direct(%v: vector<4xf32>) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %m = llvm.mlir.constant(15 : i64) : i64
  %z = llvm.mlir.constant(0 : i64) : i64
  %a = llvm.alloca %one x !llvm.array<4 x f32> {alignment = 4} : (i32) -> !llvm.ptr
  %i = llvm.ptrtoint %a : !llvm.ptr to i64
  %low = llvm.and %i, %m : i64
  %ok = llvm.icmp "eq" %low, %z : i64
  llvm.cond_br %ok, ^fast, ^end
^fast:
  llvm.store %v, %a {alignment = 16} : vector<4xf32>, !llvm.ptr
  llvm.br ^end
^end:
  llvm.return
}
llvm.func @called(%v: vector<4xf32>) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %m = llvm.mlir.constant(15 : i64) : i64
  %z = llvm.mlir.constant(0 : i64) : i64
  %a = llvm.alloca %one x !llvm.array<4 x f32> {alignment = 4} : (i32) -> !llvm.ptr
  %i = llvm.ptrtoint %a : !llvm.ptr to i64
  %low = llvm.and %i, %m : i64
  %ok = llvm.icmp "eq" %low, %z : i64
  llvm.cond_br %ok, ^fast, ^end
^fast:
  llvm.call @put(%a, %v) : (!llvm.ptr, vector<4xf32>) -> ()
  llvm.br ^end
^end:
  llvm.return
}

// -----

// The loop runs once, so nothing overflows.
llvm.func @use(!llvm.ptr)
llvm.func @f() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^test(%zero : i32)
^test(%i: i32):
  %more = llvm.icmp "slt" %i, %one : i32
  llvm.cond_br %more, ^body, ^done
^body:
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @use(%slot) : (!llvm.ptr) -> ()
  %next = llvm.add %i, %one : i32
  llvm.br ^test(%next : i32)
^done:
  llvm.return
}

// -----

llvm.func @move(%to: !llvm.ptr {llvm.noalias}, %from: !llvm.ptr {llvm.noalias}, %i: i64) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %j = llvm.add %i, %one : i64
  %s = llvm.getelementptr %from[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %d = llvm.getelementptr %to[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %v = llvm.load %s : !llvm.ptr -> i32
  llvm.store %v, %d : i32, !llvm.ptr
  llvm.return
}
llvm.func @f(%p: !llvm.ptr, %i: i64) {
  llvm.call @move(%p, %p, %i) : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// -----

// p and q are the slot's value at two different times: a[0..4) and b[0..4).
llvm.func @copy(%d: !llvm.ptr {llvm.noalias}, %s: !llvm.ptr) {
  %v = llvm.load %s : !llvm.ptr -> i32
  llvm.store %v, %d : i32, !llvm.ptr
  llvm.return
}
llvm.func @f(%a: !llvm.ptr, %n: i64) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.br ^loop(%zero : i64)
^loop(%i: i64):
  %cur = llvm.getelementptr %a[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %first = llvm.icmp "eq" %i, %zero : i64
  llvm.cond_br %first, ^next, ^body
^body:
  %prev = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  llvm.call @copy(%cur, %prev) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.br ^next
^next:
  llvm.store %cur, %slot : !llvm.ptr, !llvm.ptr
  %j = llvm.add %i, %one : i64
  %more = llvm.icmp "slt" %j, %n : i64
  llvm.cond_br %more, ^loop(%j : i64), ^end
^end:
  llvm.return
}

// -----

// Valid: i = 0x0102, then its second byte is cleared, so i == 2. lli returns 7.
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %big = llvm.mlir.constant(258 : i32) : i32
  %z = llvm.mlir.constant(0 : i8) : i8
  %seven = llvm.mlir.constant(7 : i32) : i32
  %i = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %a = llvm.alloca %one x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
  llvm.store %big, %i : i32, !llvm.ptr
  %hi = llvm.getelementptr %i[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %z, %hi : i8, !llvm.ptr
  %n = llvm.load %i : !llvm.ptr -> i32
  %p = llvm.getelementptr %a[0, %n] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<4 x i32>
  llvm.store %seven, %p : i32, !llvm.ptr
  %q = llvm.getelementptr %a[0, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x i32>
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.return %r : i32
}

// -----

llvm.func @hash(%p: !llvm.ptr {llvm.readnone}) -> i64 attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %i = llvm.ptrtoint %p : !llvm.ptr to i64
  llvm.return %i : i64
}
llvm.func @f() -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %r = llvm.call tail @hash(%slot) : (!llvm.ptr) -> i64
  llvm.return %r : i64
}

// -----

// A tagged union: the tag is 0, so the payload is never read.
llvm.func @keep(!llvm.ptr)
llvm.func @f() -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %u = llvm.alloca %one x !llvm.struct<(i32, i32)> : (i32) -> !llvm.ptr
  llvm.store %zero, %u : i32, !llvm.ptr
  %tag = llvm.load %u : !llvm.ptr -> i32
  %has = llvm.icmp "eq" %tag, %one : i32
  llvm.cond_br %has, ^read, ^none
^read:
  %p = llvm.getelementptr %u[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32)>
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
^none:
  llvm.call @keep(%u) : (!llvm.ptr) -> ()
  llvm.return %zero : i32
}

// -----

// What the optimiser leaves: a threaded copy, a vector loop that is too wide, and a scan that is unrolled too far.
llvm.func @get(%p: !llvm.ptr) -> i32 {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func @fill(!llvm.ptr)
llvm.func @f(%tag: i32, %n: i64, %wide: vector<16xi8>) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %sixteen = llvm.mlir.constant(16 : i64) : i64
  %nul = llvm.mlir.constant(0 : i8) : i8
  %null = llvm.mlir.zero : !llvm.ptr
  %a = llvm.alloca %one x !llvm.array<12 x i8> {alignment = 16} : (i64) -> !llvm.ptr
  llvm.call @fill(%a) : (!llvm.ptr) -> ()
  llvm.switch %tag : i32, ^count [0: ^empty, 1: ^scan]
^empty:
  %0 = llvm.call @get(%null) : (!llvm.ptr) -> i32
  llvm.return
^count:
  %few = llvm.icmp "ult" %n, %sixteen : i64
  llvm.cond_br %few, ^done, ^vector(%zero : i64)
^vector(%i: i64):
  %at = llvm.getelementptr %a[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %wide, %at {alignment = 1} : vector<16xi8>, !llvm.ptr
  %next = llvm.add %i, %sixteen : i64
  %more = llvm.icmp "ult" %next, %n : i64
  llvm.cond_br %more, ^vector(%next : i64), ^done
^scan:
  %last = llvm.getelementptr %a[11] : (!llvm.ptr) -> !llvm.ptr, i8
  %c = llvm.load %last : !llvm.ptr -> i8
  %ends = llvm.icmp "eq" %c, %nul : i8
  llvm.cond_br %ends, ^done, ^beyond
^beyond:
  %past = llvm.getelementptr %a[12] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %nul, %past : i8, !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}

// -----

// The callee gives up before it reads too much, and the store goes to the other slot.
llvm.func @abort()
llvm.func @parse(%p: !llvm.ptr, %short: i1) -> i64 {
  llvm.cond_br %short, ^fail, ^read
^fail:
  llvm.call @abort() : () -> ()
  llvm.unreachable
^read:
  %v = llvm.load %p {alignment = 1} : !llvm.ptr -> i64
  llvm.return %v : i64
}
llvm.func @f() -> i32 {
  %yes = llvm.mlir.constant(true) : i1
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %b = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %b : i32, !llvm.ptr
  %picked = llvm.select %yes, %a, %b : i1, !llvm.ptr
  llvm.store %zero, %picked : i32, !llvm.ptr
  %divisor = llvm.load %b : !llvm.ptr -> i32
  %q = llvm.udiv %one, %divisor : i32
  %0 = llvm.call @parse(%a, %yes) : (!llvm.ptr, i1) -> i64
  llvm.return %q : i32
}
