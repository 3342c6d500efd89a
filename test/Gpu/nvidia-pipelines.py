# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Pipelines of copies and mbarriers move their data when they are right, and each flaw in one is a fault."""

import itertools

from launch import faults, report
from per_thread import kernel_of
from words import read_words

RACE, DEADLOCK, DIVERGE, UNSET = "data-race", "deadlock", "threads-diverge", "uninitialised-read"
STAGES, TILES, SLOT = 2, 6, 512
GLOBALS = f"""@bars = addrspace(3) global [4 x i64] undef, align 8
@tiles = addrspace(3) global [{STAGES * SLOT} x i8] undef, align 16"""
SYNC = "call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)"
CTA = "scope.cta.space.cta"
numbers = itertools.count()


def bar(index):
    return f"ptr addrspace(3) getelementptr (i64, ptr addrspace(3) @bars, i32 {index})"


def asm(text, constraints, *operands):
    return f'call void asm sideeffect "{text}", "{constraints}"({", ".join(operands)})'


class Intrinsics:
    @staticmethod
    def init(index, count):
        return f"call void @llvm.nvvm.mbarrier.init.shared({bar(index)}, i32 {count})"

    @staticmethod
    def arrive(index):
        return f"call i64 @llvm.nvvm.mbarrier.arrive.shared({bar(index)})"

    @staticmethod
    def expect(index, size):
        return f"call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.{CTA}({bar(index)}, i32 {size})"

    @staticmethod
    def wait(index, parity):
        return poll(f"call i1 @llvm.nvvm.mbarrier.try.wait.parity.{CTA}({bar(index)}, i32 {parity})")

    @staticmethod
    def copy(to, source, size=16):
        return f"call void @llvm.nvvm.cp.async.cg.shared.global.16.s({to}, {source}, i32 {size})"

    @staticmethod
    def arrive_later(index):
        return f"call void @llvm.nvvm.cp.async.mbarrier.arrive.noinc.shared({bar(index)})"

    @staticmethod
    def bulk(to, source, index):
        return (f"call void @llvm.nvvm.cp.async.bulk.global.to.shared.cta({to}, {bar(index)}, {source}, i32 {SLOT}, "
                "i64 0, i1 false)")


class Ptx:
    @staticmethod
    def init(index, count):
        return asm(f"mbarrier.init.shared::cta.b64 [$0], {count};", "r", bar(index))

    @staticmethod
    def arrive(index):
        return asm("mbarrier.arrive.release.cta.shared::cta.b64 _, [$0];", "r", bar(index))

    @staticmethod
    def expect(index, size):
        return asm(f"mbarrier.arrive.expect_tx.shared.b64 _, [$0], {size};", "r", bar(index))

    @staticmethod
    def wait(index, parity):
        return asm("{ .reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [$0], $1; @!done bra again; }",
                   "r,r", bar(index), f"i32 {parity}")

    @staticmethod
    def copy(to, source, size=16):
        return asm("cp.async.cg.shared.global.L2::128B [$0], [$1], 16, $2;", "r,l,r", to, source, f"i32 {size}")

    @staticmethod
    def arrive_later(index):
        return asm("cp.async.mbarrier.arrive.noinc.shared::cta.b64 [$0];", "r", bar(index))

    @staticmethod
    def bulk(to, source, index):
        return asm(f"cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$1], {SLOT}, [$2];",
                   "r,l,r", to, source, bar(index))


def poll(test):
    n = next(numbers)
    return f"br label %poll{n}\npoll{n}:\n%is{n} = {test}\nbr i1 %is{n}, label %over{n}, label %poll{n}\nover{n}:"


def when(condition, *lines):
    n = next(numbers)
    return "\n".join([f"br i1 {condition}, label %then{n}, label %end{n}\nthen{n}:", *lines,
                      f"br label %end{n}\nend{n}:"])


def module_of(*lines):
    """Each lane has 16 bytes of each tile. It reads those of another lane, `%far`."""
    head = ["%lane = and i32 %tid, 31", "%mirror = xor i32 %lane, 31", "%is.first = icmp eq i32 %tid, 0",
            "%is.leader = icmp eq i32 %lane, 0", "%is.low = icmp ult i32 %tid, 32", "%is.high = icmp uge i32 %tid, 32",
            "%global = addrspacecast ptr %in to ptr addrspace(1)"]
    for tile in range(TILES):
        head += [f"%slot{tile} = getelementptr i8, ptr addrspace(3) @tiles, i32 {tile % STAGES * SLOT}",
                 f"%near{tile} = getelementptr <4 x i32>, ptr addrspace(3) %slot{tile}, i32 %lane",
                 f"%far{tile} = getelementptr <4 x i32>, ptr addrspace(3) %slot{tile}, i32 %mirror",
                 f"%tile{tile} = getelementptr i8, ptr addrspace(1) %global, i32 {tile * SLOT}",
                 f"%from{tile} = getelementptr <4 x i32>, ptr addrspace(1) %tile{tile}, i32 %lane",
                 f"%to{tile} = getelementptr [32 x <4 x i32>], ptr %out, i32 {tile}, i32 %mirror"]
    return kernel_of("\n".join([*head, *lines]), GLOBALS)


def consume(tile):
    return f"%got{tile} = load <4 x i32>, ptr addrspace(3) %far{tile}\nstore <4 x i32> %got{tile}, ptr %to{tile}"


def own_parts(tile):
    return f"ptr addrspace(3) %near{tile}", f"ptr addrspace(1) %from{tile}"


def specialised(ops, way, producer, flaw):
    """One warp fills the slots and the other empties them. Barriers 0 and 1 say "full", and 2 and 3 "empty"."""
    count = (1 if way == "bulk" else 32) + {"count too high": 1, "count too low": -16}.get(flaw, 0)
    fill, drain = [], []
    for tile in range(TILES):
        stage, parity = tile % STAGES, tile // STAGES % 2
        near, source = own_parts(tile)
        steps = [ops.wait(2 + stage, 1 - parity)] * (flaw != "no wait for room")
        if way == "stores":
            work = [f"%new{tile} = load <4 x i32>, {source}\nstore <4 x i32> %new{tile}, {near}", ops.arrive(stage)]
            steps += work[::-1] if flaw == "early arrival" else work
        elif way == "copies":
            steps += [ops.copy(near, source), (ops.arrive if flaw == "early arrival" else ops.arrive_later)(stage)]
        else:
            size = {"early arrival": 0, "too many bytes": SLOT + 16}.get(flaw, SLOT)
            steps = [when("%is.leader", *steps, ops.expect(stage, size),
                          ops.bulk(f"ptr addrspace(3) %slot{tile}", f"ptr addrspace(1) %tile{tile}", stage))]
        fill += steps
        drain += [ops.wait(stage, 0 if flaw == "stale parity" else parity)] * (flaw != "no wait for data")
        drain += [consume(tile), ops.arrive(2 + stage)][::-1 if flaw == "early release" else 1]
    return module_of(when("%is.first", *[ops.init(index, count if index < 2 else 32) for index in range(4)]),
                     SYNC * (flaw != "no barrier"), when(producer, *fill),
                     when("%is.high" if producer == "%is.low" else "%is.low", *drain))


def grouped(flaw):
    """One warp copies a tile ahead of the one that it reads."""
    commit = "call void @llvm.nvvm.cp.async.commit.group()" * (flaw != "no commit")
    lines = [Intrinsics.copy(*own_parts(0)), commit]
    for tile in range(TILES):
        lines += [Intrinsics.copy(*own_parts(tile + 1))] if tile + 1 < TILES else []
        lines += [commit, f"call void @llvm.nvvm.cp.async.wait.group(i32 {2 if flaw == 'short wait' else 1})",
                  SYNC * (flaw != "no barrier after the wait"), consume(tile), SYNC * (flaw != "no barrier after use")]
    return module_of(*lines)


WORDS = TILES * SLOT // 4
BUFFERS = [f"--arg=i32[{WORDS}]=iota", f"--arg=i32[{WORDS}]=0"]


def codes_of(text, threads):
    return [code for code, _, _ in faults(text, f"--block={threads}", *BUFFERS)]


def words_of(text, threads):
    found = report(text, f"--block={threads}", *BUFFERS, "--save=saved")
    assert found["status"] == "returned" and not found["diagnostics"], found["diagnostics"]
    return read_words("saved/arg1.npy", WORDS)


for way, producer in itertools.product(["stores", "copies", "bulk"], ["%is.low", "%is.high"]):
    ops = Ptx if producer == "%is.high" else Intrinsics
    assert words_of(specialised(ops, way, producer, None), 64) == list(range(WORDS)), (way, producer)
# A warp that gets two phases ahead of the other stops it for good, before any wrong value is an output.
for way, producer, flaw, wanted in [
        ("stores", "%is.low", "no wait for data", DEADLOCK), ("copies", "%is.high", "no wait for data", RACE),
        ("stores", "%is.high", "early arrival", RACE), ("copies", "%is.low", "early arrival", RACE),
        ("bulk", "%is.low", "early arrival", RACE), ("bulk", "%is.high", "early release", RACE),
        ("stores", "%is.low", "early release", RACE), ("copies", "%is.high", "no wait for room", RACE),
        ("stores", "%is.high", "stale parity", DEADLOCK), ("stores", "%is.low", "count too low", DEADLOCK),
        ("copies", "%is.low", "count too high", DEADLOCK), ("bulk", "%is.high", "too many bytes", DEADLOCK),
        ("stores", "%is.high", "no barrier", RACE)]:
    found = codes_of(specialised(Intrinsics, way, producer, flaw), 64)
    assert found == [wanted], (way, producer, flaw, found)

assert words_of(grouped(None), 32) == list(range(WORDS))
for flaw in "no commit", "short wait", "no barrier after the wait", "no barrier after use":
    assert codes_of(grouped(flaw), 32) == [RACE], flaw

# A short source is padded with zeros, and an empty one is not looked at.
WAIT = "call void @llvm.nvvm.cp.async.wait.all()\n" + SYNC
for ops in Intrinsics, Ptx:
    text = module_of("%size = urem i32 %lane, 5", "%bytes = mul i32 %size, 4", "%is.empty = icmp eq i32 %size, 0",
                     "%source = select i1 %is.empty, ptr addrspace(1) null, ptr addrspace(1) %from0",
                     ops.copy("ptr addrspace(3) %near0", "ptr addrspace(1) %source", "%bytes"), WAIT, consume(0))
    assert words_of(text, 32)[:128] == [word if word % 4 < word // 4 % 5 else 0 for word in range(128)]

# A bulk copy out of shared memory is in flight until its group is awaited.
for wait, wanted in ("call void @llvm.nvvm.cp.async.bulk.wait.group.read(i32 0)", []), ("", [RACE]):
    text = module_of(
        "store <4 x i32> splat (i32 1), ptr addrspace(3) %near0", SYNC,
        when("%is.first", "%target = addrspacecast ptr %out to ptr addrspace(1)",
             "call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %target, "
             f"ptr addrspace(3) %slot0, i32 {SLOT}, i64 0, i1 false)",
             "call void @llvm.nvvm.cp.async.bulk.commit.group()", wait),
        SYNC, "store <4 x i32> zeroinitializer, ptr addrspace(3) %near0")
    assert codes_of(text, 32) == wanted, wait

INIT, ARRIVE = Intrinsics.init(0, 2), Intrinsics.arrive(0)
TEST = f"call i1 @llvm.nvvm.mbarrier.test.wait.shared({bar(0)}, i64 %state)"
EARLY = f"%state = call i64 @llvm.nvvm.mbarrier.arrive.noComplete.shared({bar(0)}, i32 {{}})"
DROP = f"call i64 @llvm.nvvm.mbarrier.arrive.drop.shared({bar(0)})"


def stored(call, index):
    return f"%result{index} = {call}\n%at{index} = getelementptr i32, ptr %out, i32 {index}\n" \
           f"store {call.split()[1]} %result{index}, ptr %at{index}"


assert words_of(module_of(
    INIT, EARLY.format(1), stored("call i32 @llvm.nvvm.mbarrier.pending.count(i64 %state)", 0), stored(TEST, 1), DROP,
    stored(TEST, 2), ARRIVE, Intrinsics.wait(0, 1)), 1)[:3] == [2, 0, 1]
for lines, wanted in [
        ([ARRIVE], UNSET), ([INIT, f"call void @llvm.nvvm.mbarrier.inval.shared({bar(0)})", ARRIVE], UNSET),
        ([INIT, f"store i32 1, {bar(0)}", ARRIVE], UNSET), ([Intrinsics.init(0, 0)], DIVERGE),
        ([INIT, f"call i64 @llvm.nvvm.mbarrier.arrive.{CTA}({bar(0)}, i32 3)"], DIVERGE),
        ([INIT, EARLY.format(2)], "promise-broken"),
        (["call void @llvm.nvvm.mbarrier.init(ptr %out, i32 1)"], "access-out-of-bounds"),
        ([Intrinsics.copy(*own_parts(0), 20)], "access-out-of-bounds"),
        (["%odd = getelementptr i8, ptr addrspace(1) %from0, i32 4",
          Intrinsics.copy(own_parts(0)[0], "ptr addrspace(1) %odd")], "access-misaligned"),
        ([INIT, asm("mbarrier.arrive.novel.shared.b64 _, [$0];", "r", bar(0))], "run-unsupported")]:
    assert codes_of(module_of(*lines), 1) == [wanted], (lines, codes_of(module_of(*lines), 1))
