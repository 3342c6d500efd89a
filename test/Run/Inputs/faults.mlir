// A comment before a function says how its run ends, with which code and flags.
// "<NAME> words" marks an op of which the run of NAME says those words.
// A `freeze` keeps MLIR's translator from folding the op after it.

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @_ZdlPv(!llvm.ptr)
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @fopen(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
llvm.func @abort()
llvm.func @elsewhere()
llvm.mlir.global constant @format("%1000000d\00")
llvm.mlir.global constant @unterminated("ab")
llvm.mlir.global @kept() : !llvm.ptr {
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.return %null : !llvm.ptr
}

// past_end: fault access-out-of-bounds
llvm.func @past_end() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i16 : (i32) -> !llvm.ptr // <past_end> that memory was made here
  llvm.store %one, %slot {alignment = 1} : i32, !llvm.ptr // <past_end> this writes 4 bytes at offset 0 of a stack slot of 2 bytes
  llvm.return
}

// left_object: fault access-out-of-bounds
llvm.func @left_object() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %far = llvm.getelementptr inbounds %block[3] : (!llvm.ptr) -> !llvm.ptr, i32 // <left_object> leaves its object, for offset 12 of a heap block of 8 bytes
  %back = llvm.getelementptr %far[-3] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %one, %back : i32, !llvm.ptr // <left_object> the address is poison
  llvm.return
}

// null: fault null-access
llvm.func @null() {
  %null = llvm.mlir.zero : !llvm.ptr
  %x = llvm.load %null : !llvm.ptr -> i32 // <null> this reads 4 bytes through a null pointer
  llvm.return
}

// misaligned: fault access-misaligned
llvm.func @misaligned() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 {alignment = 8} : (i32) -> !llvm.ptr
  llvm.store %one, %slot {alignment = 16} : i32, !llvm.ptr // <misaligned> this needs an alignment of 16
  llvm.return
}

// constant: fault constant-written
llvm.func @constant() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  llvm.store %one, %format {alignment = 1} : i32, !llvm.ptr // <constant> @format of 10 bytes, which is constant
  llvm.return
}

// freed: fault use-after-free
llvm.func @freed() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @free(%block) : (!llvm.ptr) -> () // <freed> it was freed here
  llvm.store %one, %block : i32, !llvm.ptr // <freed> which has been freed
  llvm.return
}

// freed_twice: fault invalid-free
llvm.func @freed_twice() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @free(%block) : (!llvm.ptr) -> () // <freed_twice> it was freed here
  llvm.call @free(%block) : (!llvm.ptr) -> () // <freed_twice> a second time
  llvm.return
}

// wrong_deallocator: fault invalid-free
llvm.func @wrong_deallocator() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @_ZdlPv(%block) : (!llvm.ptr) -> () // <wrong_deallocator> with 'delete', but it needs 'free'
  llvm.return
}

llvm.func @local() -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 {alignment = 8} : (i32) -> !llvm.ptr
  llvm.return %slot : !llvm.ptr // <returned_slot> its lifetime ended here
}

// returned_slot: fault use-after-scope
llvm.func @returned_slot() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %dead = llvm.call @local() : () -> !llvm.ptr
  llvm.store %one, %dead : i32, !llvm.ptr // <returned_slot> whose lifetime has ended
  llvm.return
}

// written_out_of_scope: fault use-after-scope
llvm.func @written_out_of_scope() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 {alignment = 8} : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  llvm.intr.lifetime.end %slot : !llvm.ptr // <written_out_of_scope> its lifetime ended here
  llvm.store %one, %slot : i32, !llvm.ptr // <written_out_of_scope> outside its lifetime
  llvm.return
}

// read_out_of_scope: fault use-after-scope
llvm.func @read_out_of_scope() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 {alignment = 8} : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  llvm.intr.lifetime.end %slot : !llvm.ptr // <read_out_of_scope> its lifetime ended here
  %x = llvm.load %slot : !llvm.ptr -> i32 // <read_out_of_scope> reads a stack slot outside its lifetime
  %test = llvm.icmp "eq" %x, %zero : i32
  llvm.cond_br %test, ^end, ^end // <read_out_of_scope> the value that decides this branch is poison
^end:
  llvm.return
}

// speculated_load: returned
llvm.func @speculated_load() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 {alignment = 8} : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  llvm.intr.lifetime.end %slot : !llvm.ptr
  %x = llvm.load %slot : !llvm.ptr -> i32
  llvm.return
}

// unset: fault uninitialised-read
llvm.func @unset() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %x = llvm.load %block : !llvm.ptr -> i32 // <unset> this reads memory that nothing has written
  %test = llvm.icmp "eq" %x, %zero : i32
  llvm.cond_br %test, ^end, ^end // <unset> the value that decides this branch has bits that were never set
^end:
  llvm.return
}

// partly_set: returned
llvm.func @partly_set() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 {alignment = 8} : (i32) -> !llvm.ptr
  %byte = llvm.trunc %one : i32 to i8
  llvm.store %byte, %slot : i8, !llvm.ptr
  %x = llvm.load %slot : !llvm.ptr -> i32
  %swapped = llvm.intr.bswap(%x) : (i32) -> i32
  %test = llvm.icmp "eq" %swapped, %zero : i32
  llvm.cond_br %test, ^end, ^end
^end:
  llvm.return
}

// wraps: fault poison-used
llvm.func @wraps() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %lowest = llvm.mlir.constant(-2147483648 : i32) : i32
  %value = llvm.freeze %one : i32
  %x = llvm.sub %lowest, %value overflow<nsw> : i32 // <wraps> 'nsw' rules out; the operands are -2147483648 and 1
  %test = llvm.icmp "eq" %x, %zero : i32
  llvm.cond_br %test, ^end, ^end // <wraps> the value that decides this branch is poison
^end:
  llvm.return
}

// wide_shift: fault shift-too-wide
llvm.func @wide_shift() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %minus = llvm.mlir.constant(-1 : i32) : i32
  %value = llvm.freeze %one : i32
  %x = llvm.shl %value, %minus : i32 // <wide_shift> it shifts by its width or more
  %test = llvm.icmp "eq" %x, %zero : i32
  llvm.cond_br %test, ^end, ^end // <wide_shift> the value that decides this branch is poison
^end:
  llvm.return
}

// by_zero: fault division-by-zero
llvm.func @by_zero() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %value = llvm.freeze %one : i32
  %x = llvm.urem %value, %zero : i32 // <by_zero> this divides 1 by zero
  llvm.return
}

// overflow: fault division-overflow
llvm.func @overflow() {
  %minus = llvm.mlir.constant(-1 : i32) : i32
  %lowest = llvm.mlir.constant(-2147483648 : i32) : i32
  %value = llvm.freeze %lowest : i32
  %x = llvm.sdiv %value, %minus : i32 // <overflow> the quotient does not fit
  llvm.return
}

// unreachable: fault unreachable-reached
llvm.func @unreachable() {
  llvm.unreachable // <unreachable> the run reaches 'unreachable'
}

// assumed: fault promise-broken
llvm.func @assumed() {
  %false = llvm.mlir.constant(false) : i1
  llvm.intr.assume %false : i1 // <assumed> what this assumes is false
  llvm.return
}

// overlap: fault copy-overlaps
llvm.func @overlap() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %large = llvm.mlir.constant(4096 : i64) : i64
  %array = llvm.call @malloc(%large) : (i64) -> !llvm.ptr
  %next = llvm.getelementptr %array[1] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memcpy"(%next, %array, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> () // <overlap> so they overlap
  llvm.return
}

// no_nul: fault string-unterminated
llvm.func @no_nul() {
  %text = llvm.mlir.addressof @unterminated : !llvm.ptr
  %x = llvm.call @puts(%text) : (!llvm.ptr) -> i32 // <no_nul> has no NUL
  llvm.return
}

// no_value: fault format-mismatch
llvm.func @no_value() {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %x = llvm.call @printf(%format) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32 // <no_value> no argument left for '%1000000d'
  llvm.return
}

// aborts: fault aborted
llvm.func @aborts() {
  llvm.call @abort() : () -> () // <aborts> the program aborts
  llvm.return
}

// leak: fault memory-leak --leaks
llvm.func @leak() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr // <leak> is never freed
  llvm.return
}

llvm.func @nothing() { // <mismatch> it is 'void ()'
  llvm.return
}

// mismatch: fault call-mismatch
llvm.func @mismatch() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %callee = llvm.mlir.addressof @nothing : !llvm.ptr
  llvm.call %callee(%one) : !llvm.ptr, (i32) -> () // <mismatch> with 1 argument
  llvm.return
}

llvm.func @returns() attributes {passthrough = ["noreturn"]} {
  llvm.return // <noreturn> though it is 'noreturn'
}

// noreturn: fault promise-broken
llvm.func @noreturn() {
  llvm.call @returns() : () -> ()
  llvm.return
}

llvm.func @takes(%p: !llvm.ptr) {
  llvm.return
}

// nonnull: fault promise-broken
llvm.func @nonnull() {
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.call @takes(%null) : (!llvm.ptr {llvm.nonnull, llvm.noundef}) -> () // <nonnull> is poison // <nonnull> a 'nonnull' pointer is null
  llvm.return
}

// align: fault promise-broken
llvm.func @align() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @takes(%block) : (!llvm.ptr {llvm.align = 64, llvm.noundef}) -> () // <align> is poison // <align> that 'align' promises
  llvm.return
}

// dereferenceable: fault access-out-of-bounds
llvm.func @dereferenceable() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @takes(%block) : (!llvm.ptr {llvm.dereferenceable = 9}) -> () // <dereferenceable> 'dereferenceable' for 9 bytes
  llvm.return
}

llvm.func @bounded(%x: i32 {llvm.range = #llvm.constant_range<i32, 0, 1>, llvm.noundef}) {
  llvm.return
}

// range: fault promise-broken
llvm.func @range() {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.call @bounded(%one) : (i32) -> () // <range> argument 0, which is 'noundef', is poison // <range> outside its 'range'
  llvm.return
}

llvm.func @keep(%p: !llvm.ptr {llvm.readonly}) {
  %kept = llvm.mlir.addressof @kept : !llvm.ptr
  llvm.store %p, %kept : !llvm.ptr, !llvm.ptr
  llvm.return
}

llvm.func @through_memory(%p: !llvm.ptr {llvm.readonly}) { // <readonly> the promise is made here
  %one = llvm.mlir.constant(1 : i32) : i32
  %kept = llvm.mlir.addressof @kept : !llvm.ptr
  llvm.call @keep(%p) : (!llvm.ptr) -> ()
  %again = llvm.load %kept : !llvm.ptr -> !llvm.ptr
  llvm.store %one, %again : i32, !llvm.ptr // <readonly> which is 'readonly'
  llvm.return
}

// readonly: fault readonly-written
llvm.func @readonly() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @through_memory(%block) : (!llvm.ptr) -> ()
  llvm.return
}

// after_readonly: returned
llvm.func @after_readonly() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %kept = llvm.mlir.addressof @kept : !llvm.ptr
  llvm.call @keep(%block) : (!llvm.ptr) -> ()
  %again = llvm.load %kept : !llvm.ptr -> !llvm.ptr
  llvm.store %one, %again : i32, !llvm.ptr
  llvm.return
}

llvm.func @reads_readnone(%p: !llvm.ptr {llvm.readnone}) { // <readnone> the promise is made here
  %x = llvm.load %p : !llvm.ptr -> i32 // <readnone> which is 'readnone'
  llvm.return
}

// readnone: fault readnone-accessed
llvm.func @readnone() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @reads_readnone(%block) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @reads_writeonly(%p: !llvm.ptr {llvm.writeonly}) { // <writeonly> the promise is made here
  %x = llvm.load %p : !llvm.ptr -> i32 // <writeonly> which is 'writeonly'
  llvm.return
}

// writeonly: fault writeonly-read
llvm.func @writeonly() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @reads_writeonly(%block) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @captures(%p: !llvm.ptr {llvm.nocapture}) { // <nocapture> the promise is made here
  llvm.call @lets_out(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @lets_out(%p: !llvm.ptr {llvm.readonly}) {
  %kept = llvm.mlir.addressof @kept : !llvm.ptr
  llvm.store %p, %kept : !llvm.ptr, !llvm.ptr // <nocapture> it escaped here
  llvm.return
}

// nocapture: fault nocapture-escapes
llvm.func @nocapture() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %kept = llvm.mlir.addressof @kept : !llvm.ptr
  llvm.call @captures(%block) : (!llvm.ptr) -> ()
  %again = llvm.load %kept : !llvm.ptr -> !llvm.ptr
  llvm.store %one, %again : i32, !llvm.ptr // <nocapture> though it is 'nocapture'
  llvm.return
}

llvm.func @both(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr) { // <noalias> the promise is made here // <large_noalias> the promise is made here
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.store %one, %p : i32, !llvm.ptr
  %x = llvm.load %q : !llvm.ptr -> i32 // <noalias> has written it through that argument // <large_noalias> has written it
  llvm.return
}

// noalias: fault noalias-broken
llvm.func @noalias() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @both(%block, %block) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// large_noalias: fault noalias-broken
llvm.func @large_noalias() {
  %large = llvm.mlir.constant(4096 : i64) : i64
  %array = llvm.call @malloc(%large) : (i64) -> !llvm.ptr
  llvm.call @both(%array, %array) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

llvm.func @pure() attributes {memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} { // <effects> the promise is made here
  %null = llvm.mlir.zero : !llvm.ptr
  %kept = llvm.mlir.addressof @kept : !llvm.ptr
  llvm.store %null, %kept : !llvm.ptr, !llvm.ptr // <effects> which the memory effects of @pure rule out
  llvm.return
}

// effects: fault memory-effects-broken
llvm.func @effects() {
  llvm.call @pure() : () -> ()
  llvm.return
}

llvm.func @by_number(%address: i64) attributes {memory_effects = #llvm.memory_effects<other = readwrite, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.inttoptr %address : i64 to !llvm.ptr
  llvm.store %one, %p : i32, !llvm.ptr
  llvm.return
}

// number_is_no_argument: returned
llvm.func @number_is_no_argument() {
  %size = llvm.mlir.constant(8 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %address = llvm.ptrtoint %block : !llvm.ptr to i64
  llvm.call @by_number(%address) : (i64) -> ()
  llvm.return
}

llvm.func @writes(%p: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.store %one, %p : i32, !llvm.ptr // <tail> of a function that is in a 'tail' call
  llvm.return
}

// tail: fault tail-call-stack
llvm.func @tail() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 {alignment = 8} : (i32) -> !llvm.ptr
  llvm.call tail @writes(%slot) : (!llvm.ptr) -> () // <tail> promises to leave its caller's stack alone
  llvm.return
}

// endless: limit limit --steps=10000000
llvm.func @endless() {
  llvm.br ^again
^again:
  llvm.br ^again // <endless> has not ended after 10,000,000 steps
}

// deep: limit limit
llvm.func @deep() {
  llvm.call @deep() : () -> () // <deep> the calls are over 100,000 deep
  llvm.return
}

// huge: limit limit
llvm.func @huge() {
  %size = llvm.mlir.constant(1099511627776 : i64) : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr // <huge> there is no room
  llvm.return
}

// talkative: limit limit
llvm.func @talkative() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  llvm.br ^again
^again:
  %x = llvm.call @printf(%format, %one) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32 // <talkative> has printed over 64 MiB
  llvm.br ^again
}

// asm: unsupported run-unsupported
llvm.func @asm() {
  llvm.inline_asm has_side_effects "nop", "" : () -> () // <asm> inline asm cannot be run
  llvm.return
}

// file: unsupported run-unsupported
llvm.func @file() {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %x = llvm.call @fopen(%format, %format) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr // <file> @fopen is only declared
  llvm.return
}

// unknown: unsupported run-unsupported
llvm.func @unknown() {
  llvm.call @elsewhere() : () -> () // <unknown> @elsewhere is only declared
  llvm.return
}

// device: unsupported run-unsupported
llvm.func @device() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %large = llvm.mlir.constant(4096 : i64) : i64
  %port = llvm.inttoptr %large : i64 to !llvm.ptr
  llvm.store volatile %one, %port : i32, !llvm.ptr // <device> a device's memory
  llvm.return
}
