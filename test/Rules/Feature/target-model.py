# RUN: %python %s
"""One target for the rules, the verifier, the backends, completion and the status bar."""
import json
import subprocess

from lsp import Client, apply_edits

X86 = "x86_64-unknown-linux-gnu"
PDEP = '%v = llvm.call_intrinsic "llvm.x86.bmi.pdep.32"(%a, %a) : (i32, i32) -> i32'
CRC = '%w = llvm.call_intrinsic "llvm.x86.sse42.crc32.32.32"(%v, %a) : (i32, i32) -> i32'


def function(*ops, attributes="", result="%v"):
    return f"llvm.func @f(%a: i32) -> i32 attributes {{{attributes}}} {{\n" + "\n".join(ops) + \
        f"\nllvm.return {result} : i32\n}}\n"


def module(attributes, body):
    return f"module attributes {{{attributes}}} {{\n{body}}}\n"


def run(command, text, *options):
    return subprocess.run(["mlir-llvm-lsp", command, "-", *options], input=text, capture_output=True, text=True)


def findings(text, *options):
    return json.loads(run("check", text, "--format=json", *options).stdout)["diagnostics"]


def codes(text, *options):
    return [finding["code"] for finding in findings(text, *options)]


def compiles(text, *options):
    return run("translate", text, "--emit=asm", *options).returncode == 0


def fixed(text, *options):
    [finding] = findings(text, *options)
    for edit in reversed(finding["fixes"][0]["edits"]):
        text = text[:edit["range"]["start"]["offset"]] + edit["text"] + text[edit["range"]["end"]["offset"]:]
    return text


# A misspelt option or setting is never silent.
for options, meant in [
    (["--triple=nvtpx64-nvidia-cuda"], "'nvptx64'"),
    (["--triple=x86_64-lunix-gnu"], "'linux'"),
    (["--triple=nvptx64-nvidia-cuda", "--cpu=sm80"], "'sm_80'"),
    (["--cpu=znvr4"], "'znver4'"),
    ([f"--triple={X86}", "--cpu=i686"], "64-bit"),
    ([f"--triple={X86}", "--features=+sse2,+avx22"], "'avx2'"),
    (["--features=avx2"], "'+avx2'"),
]:
    for command in ("check", "translate"):
        result = run(command, "", *options)
        assert result.returncode == 2 and meant in result.stderr, result
with Client(options={"target": {"triple": "nvtpx64-nvidia-cuda"}}) as client:
    warning = client.wait(lambda message: message.get("method") == "window/showMessage")["params"]
    assert warning["type"] == 2 and "target.triple" in warning["message"] and "'nvptx64'" in warning["message"]
    document = client.open(function('%v = llvm.inline_asm "mov $0, $1", "=r,r" %a : (i32) -> i32'))
    assert document.codes() == ["asm-unchecked"]

# Settings fill in what the module leaves open, if they fit its triple.
only_triple = module(f'llvm.target_triple = "{X86}"', function(PDEP))
assert codes(only_triple) == ["feature-missing"] and not compiles(only_triple)
for options in (["--cpu=haswell"], ["--features=+bmi2"], [f"--triple={X86}", "--cpu=haswell"]):
    assert codes(only_triple, *options) == [] and compiles(only_triple, *options)
assert codes(only_triple, "--triple=aarch64", "--cpu=neoverse-n1") == ["feature-missing"]

STACK = "%one = llvm.mlir.constant(1 : i32) : i32\n%p = llvm.alloca %one x f32 : (i32) -> !llvm.ptr"
kernel = function(STACK, result="%a")
assert codes(kernel) == [] and codes(kernel, "--triple=amdgcn-amd-amdhsa") == ["llvm-verifier"]
assert "target triple" not in run("translate", kernel, f"--triple={X86}").stdout

# A function's features replace the others, so a fix must repeat those.
own = function(PDEP, attributes='target_features = #llvm.target_features<["+avx2"]>')
options = [f"--triple={X86}", "--features=+bmi2"]
assert codes(own, *options) == ["feature-missing"] and not compiles(own, *options)
assert compiles(fixed(own, *options), *options)
inherited = module(f'llvm.target = #llvm.target<triple = "{X86}", chip = "x86-64", features = <["+bmi2"]>>',
                   function(PDEP, CRC, result="%w"))
assert not compiles(inherited) and codes(fixed(inherited)) == [] and compiles(fixed(inherited))

# NVPTX has one CPU for the whole module, and its functions cannot change it.
REDUX = '%v = llvm.call_intrinsic "llvm.nvvm.redux.sync.max"(%a, %a) : (i32, i32) -> i32'
gpu = module('llvm.target_triple = "nvptx64-nvidia-cuda"', function(REDUX, attributes='target_cpu = "sm_80"'))
assert codes(gpu) == [] and compiles(gpu)
[missing] = findings(gpu, "--cpu=sm_70")
assert missing["code"] == "feature-missing" and missing["fixes"] == [] and not compiles(gpu, "--cpu=sm_70")

for triple, cpu in [(X86, "i686"), ("riscv64", "generic-rv32"), ("riscv32", "generic-rv64"), ("mips64", "mips32"),
                    ("loongarch64", "generic-la32"), ("i686", "haswell"), ("ppc64", "601"), ("riscv64", "generic")]:
    text = module(f'llvm.target_triple = "{triple}"', function(attributes=f'target_cpu = "{cpu}"', result="%a"))
    llc = subprocess.run(["llc", "-o", "-"], input=run("translate", text).stdout, capture_output=True, text=True)
    assert codes(text) == ([] if llc.returncode == 0 else ["target-unknown"]), (triple, cpu)

with Client() as client:
    document = client.open('gpu.module @k [#rocdl.target<chip = "gfx942">, #nvvm.target<chip = "sm_800">] {}')
    [unknown] = document.diagnostics()
    [action, *_] = document.ask("textDocument/codeAction", range=unknown["range"], context={"diagnostics": []})
    assert '"sm_80"' in apply_edits(document.text, action["edit"]["changes"][document.uri])

    # With two triples, a chip goes with the one beside it, and a function with the one that reaches LLVM.
    document = client.open(module(
        f'llvm.target = #llvm.target<triple = "aarch64", chip = "cortex-a72">, llvm.target_triple = "{X86}"',
        function(attributes='target_cpu = "haswell"', result="%a")))
    assert document.codes() == []
    for right, wrong in [("cortex-a72", "haswell"), ("haswell", "cortex-a72")]:
        items = document.ask("textDocument/completion", position=document.at(right))["items"]
        offered = [item["label"] for item in items]
        assert right in offered and wrong not in offered
    assert document.ask("mlirLlvm/target") == {"origin": "module", "triple": X86}
