# RUN: %python %s
"""A random module, spelt as main prints it, translates to what `mlir-translate` gives for our version's spelling."""
import random
import subprocess
import sys

ARGUMENTS = ("%p: !llvm.ptr, %i: i32, %f: f32, %c: i1, %m: vector<4xi1>, %v: vector<4xf32>, %h: vector<4xf16>, "
             "%r: !llvm.ptr<8>, %s: !llvm.ptr<3>")
SCOPE = '[#llvm.alias_scope<id = "s", domain = <id = "d">>]'
POLICIES = {"pre_gfx12": {"glc": 1, "slc": 2, "dlc": 4, "swz": 8}, "gfx942": {"sc0": 1, "nt": 2, "sc1": 16},
            "gfx12": {"ht": 2, "scope_dev": 16, "nv": 32}}
SCHEDULED = {"valu": 2, "salu": 4, "mfma_wmma": 8, "vmem_read": 32, "ds_write": 512}
PERMUTATIONS = ["none", "bcast_first_32", "bcast_second_32", "rotate_16_right", "bcast_first_16"]
rng = random.Random(24)


def some(choices, least=0):
    return rng.sample(list(choices), rng.randint(least, len(choices)))


def group(opener, entries, closer):
    return f" {opener}{', '.join(entries)}{closer}" if entries else ""


def both(head, ours, theirs, tail):
    """The op in both versions, with a user's own attribute at times."""
    own = some(["mine.k = 1"])
    return head + group("{", ours + own, "}") + tail, head + theirs + group("{", own, "}") + tail


def memory():
    head, tail = rng.choice([("%@ = llvm.load %p", " : !llvm.ptr -> i32"), ("llvm.store %i, %p", " : i32, !llvm.ptr"),
                             ("%@ = llvm.load volatile %p invariant", " : !llvm.ptr -> f32")])
    size = 1 << rng.randrange(6)
    entries = some([(f"alignment = {size} : i64", f"alignment = {size}"), ("nontemporal",) * 2,
                    (f"alias_scopes = {SCOPE}",) * 2, (f"noalias_scopes = {SCOPE}",) * 2])
    ours = [entry[0] for entry in entries]
    return both(head, ours, rng.choice([group("<", [entry[1] for entry in entries], ">"), group("<{", ours, "}>")]),
                tail)


def floating():
    head, tail = rng.choice([
        ("llvm.fadd %f, %f", "f32"), ("llvm.fneg %v", "vector<4xf32>"), ('llvm.fcmp "olt" %f, %f', "f32"),
        ("llvm.select %c, %f, %f", "i1, f32"), ("llvm.intr.fma(%f, %f, %f)", "(f32, f32, f32) -> f32"),
        ("llvm.intr.powi(%f, %i)", "(f32, i32) -> f32"),
        ("llvm.intr.vector.reduce.fmax(%v)", "(vector<4xf32>) -> f32")])
    flags = group("fastmath<", some(["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"]), ">")
    return both("%@ = " + head, [f"fastmathFlags = #llvm.{flags.strip()}"] if flags else [], flags, " : " + tail)


def masked():
    name, operands, tail = rng.choice([
        ("%@ = llvm.intr.masked.load", "%p, %m, %v", "(!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>"),
        ("llvm.intr.masked.store", "%v, %p, %m", "vector<4xf32>, vector<4xi1> into !llvm.ptr")])
    size = 1 << rng.randrange(6)
    return (f"{name} {operands} {{alignment = {size} : i32}} : {tail}",
            f"{name}({operands}), alignment({size}) : {tail}")


def arrival():
    scope = rng.choice(["cta", "cluster"])
    entries = some([(f"scope = #nvvm.mem_scope<{scope}>", f" scope = {scope}"), ("relaxed = true", " relaxed = true")])
    return both("%@ = nvvm.mbarrier.arrive %s", [entry[0] for entry in entries], "".join(entry[1] for entry in entries),
                " : !llvm.ptr<3> -> i64")


def arithmetic():
    mode, flags = rng.choice(["rn", "rz", "rm", "rp"]), [flag for flag in ("ftz", "sat") if rng.random() < 0.5]
    clauses = [f"rnd = <{mode}>", *({"ftz": "ftz = true", "sat": "sat = <sat>"}[flag] for flag in flags)]
    rng.shuffle(clauses)
    name = ".".join(["llvm.nvvm.add", mode, *flags, "f"])
    return (f'%@ = llvm.call_intrinsic "{name}"(%f, %f) : (f32, f32) -> f32',
            f"%@ = nvvm.addf %f, %f {' '.join(clauses)} : f32")


def constants(*numbers):
    return "".join(f"%k@_{at} = llvm.mlir.constant({number} : i32) : i32\n" for at, number in enumerate(numbers))


def buffer():
    family = rng.choice(list(POLICIES))
    words = some(POLICIES[family], 1)
    name, bits = "rocdl.raw.ptr.buffer.load", "|".join(words)
    return (constants(sum(POLICIES[family][word] for word in words)) + f"%@ = {name} %r, %i, %i, %k@_0 : f32",
            rng.choice([f"%@ = {name} %r, %i, %i, {family}<{bits}> : f32",
                        f'%@ = "{name}"(%r, %i, %i) <{{aux = #rocdl.{family}_cache_policy<{bits}>}}>'
                        " : (!llvm.ptr<8>, i32, i32) -> f32"]))


def matrix():
    cbsz, abid, blgp = rng.randrange(3), rng.randrange(3), rng.randrange(len(PERMUTATIONS))
    head, types = "%@ = rocdl.mfma.f32.16x16x16f16 %h, %h, %v", "vector<4xf16>, vector<4xf16>, vector<4xf32>"
    return (constants(cbsz, abid, blgp) + f"{head}, %k@_0, %k@_1, %k@_2 : ({types}, i32, i32, i32) -> vector<4xf32>",
            f"{head}, {cbsz}, {abid}, {PERMUTATIONS[blgp]} : ({types}) -> vector<4xf32>")


def schedule():
    words = some(SCHEDULED, 1)
    bits = "|".join(words)
    return (f"rocdl.sched.barrier {sum(SCHEDULED[word] for word in words)}",
            rng.choice([f"rocdl.sched.barrier {bits}",
                        f'"rocdl.sched.barrier"() <{{mask = #rocdl.sched_group_mask<{bits}>}}> : () -> ()']))


def branch():
    note = rng.choice(["<mustProgress = true>", "<unroll = <count = 4 : i32>>"])
    return (f"llvm.br ^b@ {{loop_annotation = #llvm.loop_annotation{note}}}\n^b@:",
            f"llvm.br ^b@ loop_annotation = {rng.choice(['', '#llvm.loop_annotation'])}{note}\n^b@:")


def translate(*command, text):
    result = subprocess.run(command, input=text, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{text}\n{result.stderr}")
    return [line for line in result.stdout.splitlines() if not line.startswith(("; ModuleID", "source_filename"))]


for _ in range(12):
    texts = [f"llvm.func @f({ARGUMENTS}) {{\n"] * 2
    for number in range(60):
        kind = rng.choice([memory, floating, masked, arrival, arithmetic, buffer, matrix, schedule, branch])
        location = rng.choice(["", ' loc("k.py":3:4)']) if kind is not branch else ""
        texts = [text + op.replace("@", f"n{number}") + location + "\n" for text, op in zip(texts, kind())]
    original, respelt = (text + "llvm.return\n}\n" for text in texts)
    expected = translate("mlir-translate", "--mlir-to-llvmir", text=original)
    found = translate("mlir-llvm-lsp", "translate", "-", text=respelt)
    if found != expected:
        sys.exit(f"{respelt}\n{[pair for pair in zip(found, expected) if pair[0] != pair[1]]}")
