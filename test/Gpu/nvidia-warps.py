# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""The ops of an NVIDIA warp give what the PTX manual describes, for random groups of lanes."""

import functools
import math
import operator
import random
import struct

from launch import faults, report
from per_thread import Call, kernel_of, run_calls
from words import signed

THREADS, ALL = 64, 2**32 - 1
rng = random.Random(0)
cases = []


def add(name, results, parameters, rows, model):
    cases.append((Call(f"llvm.nvvm.{name}", results, parameters, rows), [model(thread) for thread in range(THREADS)]))


def single(value):
    return 2**31 - 1 if math.isnan(value) else struct.unpack("<I", struct.pack("<f", value))[0]


def add_shuffle(mode, width):
    """The model is CUDA's account, in terms of a width. The control operand is as its headers make it."""
    values = [rng.getrandbits(32) for _ in range(THREADS)]
    operands = [rng.randrange(rng.choice([width, 32])) for _ in range(THREADS)]
    control = (32 - width) << 8 | (0 if mode == "up" else 31)

    def model(thread):
        first, operand = thread - thread % width, operands[thread]
        source = {"up": thread - operand, "down": thread + operand, "bfly": thread ^ operand,
                  "idx": first + operand % width}[mode]
        is_valid = source < first + width and (source >= first or mode == "bfly")
        return [values[source if is_valid else thread], int(is_valid)]

    rows = [[ALL, value, operand + 32 * rng.randrange(4), control] for value, operand in zip(values, operands)]
    for name, kind in ("i32", "i32"), ("f32", "float"):
        parameters = ["i32", kind, "i32", "i32"]
        add(f"shfl.sync.{mode}.{name}p", [kind, "i1"], parameters, rows, model)
        add(f"shfl.sync.{mode}.{name}", [kind], parameters, rows, lambda thread: model(thread)[:1])


def add_group_operations(group_count):
    group = [(thread // 32, rng.randrange(group_count)) for thread in range(THREADS)]
    peers = [[other for other in range(THREADS) if group[other] == own] for own in group]

    def mask_of(threads):
        return sum(1 << thread % 32 for thread in threads)

    masks = [mask_of(each) for each in peers]
    for chance in 0, 0.1, 0.5, 0.9, 1:
        votes = [int(rng.random() < chance) for _ in range(THREADS)]
        rows = [list(row) for row in zip(masks, votes)]
        for name, rule in ("all", all), ("any", any), ("uni", lambda each: len(set(each)) == 1):
            add(f"vote.{name}.sync", ["i1"], ["i32", "i1"], rows, lambda t: [int(rule([votes[p] for p in peers[t]]))])
        add("vote.ballot.sync", ["i32"], ["i32", "i1"], rows, lambda t: [mask_of(p for p in peers[t] if votes[p])])
        for width in 32, 64:
            rows = [[mask, vote << width - 1] for mask, vote in zip(masks, votes)]
            equal = [mask_of(p for p in peers[t] if votes[p] == votes[t]) for t in range(THREADS)]
            add(f"match.any.sync.i{width}", ["i32"], ["i32", f"i{width}"], rows, lambda t: [equal[t]])
            add(f"match.all.sync.i{width}p", ["i32", "i1"], ["i32", f"i{width}"], rows,
                lambda t: [masks[t], 1] if equal[t] == masks[t] else [0, 0])
    add("elect.sync", ["i32", "i1"], ["i32"], [[mask] for mask in masks],
        lambda t: [peers[t][0] % 32, int(peers[t][0] == t)])

    values = [rng.getrandbits(32) for _ in range(THREADS)]
    for name, step in {"add": operator.add, "and": operator.and_, "or": operator.or_, "xor": operator.xor,
                       "umin": min, "umax": max, "min": functools.partial(min, key=signed),
                       "max": functools.partial(max, key=signed)}.items():
        add(f"redux.sync.{name}", ["i32"], ["i32", "i32"], [list(row) for row in zip(values, masks)],
            lambda t: [functools.reduce(step, [values[p] for p in peers[t]]) & ALL])
    reals = [math.nan if rng.random() < 0.1 else rng.uniform(-9, 9) for _ in range(THREADS)]
    for choose in min, max:
        for form in "", ".abs", ".NaN", ".abs.NaN":
            def extremum(thread):
                numbers = [abs(reals[p]) if "abs" in form else reals[p] for p in peers[thread]]
                ordered = [number for number in numbers if not math.isnan(number)]
                is_nan = "NaN" in form and len(ordered) < len(numbers)
                return [single(math.nan if is_nan else choose(ordered, default=math.nan))]
            add(f"redux.sync.f{choose.__name__}{form}", ["float"], ["float", "i32"],
                [[single(real), mask] for real, mask in zip(reals, masks)], extremum)


for mode in "up", "down", "bfly", "idx":
    for width in 1, 4, 16, 32:
        add_shuffle(mode, width)
for count in 1, 3, 20:
    add_group_operations(count)
for name, relation in {"eq": operator.eq, "lt": operator.lt, "le": operator.le, "gt": operator.gt,
                       "ge": operator.ge}.items():
    add(f"read.ptx.sreg.lanemask.{name}", ["i32"], [], [[]] * THREADS,
        lambda t: [sum(1 << lane for lane in range(32) if relation(lane, t % 32))])
for name, model in {"laneid": lambda t: [t % 32], "warpid": lambda t: [t // 32], "ntid.x": lambda t: [THREADS],
                    "cluster.ctaid.y": lambda t: [0], "cluster.nctarank": lambda t: [1]}.items():
    add(f"read.ptx.sreg.{name}", ["i32"], [], [[]] * THREADS, model)
votes = [[0, int(rng.random() < 0.5)] for _ in range(THREADS)]
for name, kind, outcome in ("and", "i1", 0), ("or", "i1", 1), ("popc", "i32", sum(vote for _, vote in votes)):
    add(f"barrier.cta.red.{name}.aligned.all", [kind], ["i32", "i1"], votes, lambda t: [outcome])
    add(f"barrier.cta.red.{name}.count", [kind], ["i32", "i32", "i1"], [[3, THREADS, vote] for _, vote in votes],
        lambda t: [outcome])

for (call, wanted), found in zip(cases, run_calls([call for call, _ in cases])):
    assert found == wanted, (call, found, wanted)


def outcome_of(body):
    """Four threads run `body`, in which thread 3 has a `%flag` and a `%number` that are unset. Each stores `%value`."""
    text = kernel_of(f"""
      %slot = alloca i32
      %unset = load i32, ptr %slot
      %is.last = icmp eq i32 %tid, 3
      %number = select i1 %is.last, i32 %unset, i32 %tid
      %flag = trunc i32 %number to i1
      {body}
      %own = getelementptr i32, ptr %out, i32 %tid
      store i32 %value, ptr %own""")
    found = report(text, "--block=4", "--arg=null", "--arg=i32[4]=9")
    return [each["code"] for each in found["diagnostics"]] or found["outputs"][0]["value"]


UNSET = ["uninitialised-read"]
SHUFFLE = "%value = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 15, i32 %number, i32 {}, i32 31)"
BALLOT = "%all = call i32 @llvm.nvvm.vote.ballot.sync(i32 15, i1 %flag)\n%value = and i32 %all, {}"
VOTE = "%is = call i1 @llvm.nvvm.vote.{}.sync(i32 15, i1 %flag)\n%value = zext i1 %is to i32"
PERMUTE = "%value = call i32 @llvm.nvvm.prmt(i32 5, i32 %number, i32 {})"
BRANCH = "br i1 %is.last, label %last, label %rest\nlast:\n{}\nrest:\n%value = call i32 @llvm.nvvm.{}"
EXIT = "call void @llvm.nvvm.exit()\nunreachable"
for body, wanted in [
        (SHUFFLE.format(2), "[2, 2, 2, 2]"), (SHUFFLE.format(3), UNSET), (SHUFFLE.format(4), UNSET),
        (BALLOT.format(7), "[2, 2, 2, 2]"), (BALLOT.format(8), UNSET),
        (VOTE.format("any"), "[1, 1, 1, 1]"), (VOTE.format("all"), "[0, 0, 0, 0]"),
        ("%value = call i32 @llvm.nvvm.redux.sync.add(i32 %number, i32 15)", UNSET),
        (PERMUTE.format(0x1110), "[5, 5, 5, 5]"), (PERMUTE.format(0x4110), UNSET),
        (BRANCH.format(EXIT, "activemask()"), "[7, 7, 7, 9]"),
        (BRANCH.format("br label %rest", "activemask()"), "[15, 15, 15, 15]"),
        (BRANCH.format(EXIT, "redux.sync.add(i32 %tid, i32 15)"), "[3, 3, 3, 9]"),
        ("%value = call i32 @llvm.nvvm.redux.sync.add(i32 %tid, i32 7)", ["threads-diverge"]),
        ("%at = getelementptr i32, ptr %out, i32 %tid\n%old = call i32 @llvm.nvvm.ldu.global.i.i32.p0(ptr %at, i32 4)\n"
         "%value = add i32 %old, %tid", "[9, 10, 11, 12]"),
        ("%value = call i32 @llvm.nvvm.read.ptx.sreg.smid()", ["run-unsupported"])]:
    assert outcome_of(body) == wanted, (body, outcome_of(body))

# Each of 8 threads does the atomic once, on a word that starts as 5.
for name, operands, wanted in [("add", "%tid", 33), ("max", "%tid", 7), ("min", "-2", -2), ("xor", "%tid", 5),
                               ("and", "6", 4), ("or", "%tid", 7), ("exch", "9", 9), ("inc", "9", 3),
                               ("dec", "9", 7), ("cas", "5, i32 11", 11), ("cas", "4, i32 11", 5)]:
    text = kernel_of(f"call i32 @llvm.nvvm.atomic.{name}.gen.i.cta.i32.p0(ptr %out, i32 {operands})")
    found = report(text, "--block=8", "--arg=null", "--arg=i32[1]=5")
    assert not found["diagnostics"] and found["outputs"][0]["value"] == f"[{wanted}]", (name, found)

pointers = {"global": "%out", "local": "%slot", "shared": "addrspacecast (ptr addrspace(3) @near to ptr)",
            "const": "addrspacecast (ptr addrspace(4) @fixed to ptr)"}
text = kernel_of("%slot = alloca i32\n" + "\n".join(
    f"%is.{space}.{own} = call i1 @llvm.nvvm.isspacep.{space}(ptr {pointer})\n"
    f"%right.{space}.{own} = icmp eq i1 %is.{space}.{own}, {int(space == own)}\n"
    f"call void @llvm.assume(i1 %right.{space}.{own})"
    for space in pointers for own, pointer in pointers.items()),
    "@near = addrspace(3) global i32 undef\n@fixed = addrspace(4) constant i32 1")
assert not faults(text, "--arg=null", "--arg=i32[1]")

ARCH = "%arch = call i32 @__nvvm_reflect(ptr @question)\nstore i32 %arch, ptr %out"
text = kernel_of(ARCH, '@question = constant [12 x i8] c"__CUDA_ARCH\\00"\ndeclare i32 @__nvvm_reflect(ptr)')
text = text.replace("%arg1: !llvm.ptr)", '%arg1: !llvm.ptr) attributes {target_cpu = "sm_90a"}')
assert report(text, "--arg=null", "--arg=i32[1]")["outputs"][0]["value"] == "[900]"
