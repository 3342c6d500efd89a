# RUN: %python %s %S/Inputs
"""Each input gets its one code and does go wrong in LLVM's own tools. Its twin does neither."""

import json
import platform
import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv[1])


def through(text, *commands):
    """The last command's run, or that of the first to fail."""
    for command in commands:
        done = subprocess.run(command.split(), input=text, capture_output=True, text=True, errors="replace")
        if done.returncode != 0:
            break
        text = done.stdout
    return done


TRANSLATE = "mlir-translate --mlir-to-llvmir"


def fails(*commands):
    return lambda text: through(text, TRANSLATE, *commands).returncode != 0


def prints(needle, *commands, times=None):
    def test(text):
        count = through(text, *commands).stdout.count(needle)
        return count > 0 if times is None else count == times
    return test


def lacks(needle, *commands):
    return lambda text: needle not in through(text, TRANSLATE, *commands).stdout


RUN, RUN_OPTIMISED, COMPILE = fails("lli -O0"), fails("opt -S -O2", "lli"), fails("llc -o -")
FAULTS = {
    "abi-byval-missing-on-indirect-call": ("call-mismatch", RUN),
    "abi-complex-float-argument": ("libc-prototype", RUN),
    "abi-signext-libc-s390x": ("libc-prototype", fails("llc -argext-abi-check -o -")),
    "align-alloca-under-aligned": ("access-misaligned", RUN),
    "alloca-loop-call-slot": ("alloca-in-loop", RUN),
    "backend-atomic-too-wide": ("backend-unsupported", COMPILE),
    "backend-lds-initialiser": ("backend-unsupported", COMPILE),
    "backend-nvptx-exp": ("backend-unsupported", COMPILE),
    "backend-scalable-sme-only": ("feature-missing", COMPILE),
    "bounds-union-buffer-too-small": ("access-out-of-bounds", RUN_OPTIMISED),
    "cconv-fastcc-callee": ("call-mismatch", prints("unreachable", TRANSLATE, "opt -S -O2")),
    "convergent-opencl-barrier": ("convergent-missing", prints("void @_Z7barrierj", TRANSLATE, "opt -S -O2", times=3)),
    "gep-steps-over-whole-struct": ("access-out-of-bounds", RUN_OPTIMISED),
    "layout-missing-sizeof": ("data-layout", prints("i64 12", TRANSLATE)),
    "libc-format-d-with-i64": ("format-mismatch", lacks("6000000000", "lli")),
    "libc-format-no-nul": ("string-unterminated", prints("unrelated", TRANSLATE, "lli -O0")),
    "libc-printf-f32": ("format-mismatch", lacks("2.5", "lli")),
    "libc-printf-not-variadic": ("libc-prototype", lacks("str\tx8, [sp]", "llc -o -")),
    "life-memcpy-into-constant": ("constant-written", RUN),
    "life-result-slot-never-stored": ("uninitialised-read", prints("ret i32 undef", TRANSLATE, "opt -S -O2")),
    "life-return-stack-buffer": ("stack-address-returned", RUN_OPTIMISED),
    "life-temporary-in-wrong-scope": ("use-after-scope", RUN),
    "promise-asm-ptx-load-no-clobber": ("asm-memory-undeclared", prints("ld.shared", "mlir-opt --cse", times=1)),
    "promise-early-clobber-amdgpu": ("asm-early-clobber", prints("v_add_u32 v0, v0, v0", TRANSLATE, "llc -o -")),
    "promise-gep-nuw-negative-stride": ("gep-poison", RUN_OPTIMISED),
    "promise-memory-none-writes-global": ("memory-effects-broken", RUN_OPTIMISED),
    "promise-noalias-in-place": ("noalias-broken", lambda text: through(text, TRANSLATE, "lli -O0").returncode
                                 != through(text, TRANSLATE, "opt -S -O2", "lli").returncode),
    "tail-call-given-alloca": ("tail-call-stack", RUN_OPTIMISED),
    "width-wasm32-malloc": ("libc-prototype", prints("malloc (i64)", TRANSLATE, "llc -o -")),
}
assert sorted(FAULTS) == sorted(path.stem for path in folder.glob("*.mlir") if not path.stem.endswith("-ok"))

report = subprocess.run(["mlir-llvm-lsp", "check", "--format=json", folder], capture_output=True, text=True)
found = {(Path(each["file"]).stem, each["code"]) for each in json.loads(report.stdout)["diagnostics"]}
assert found == {(name, code) for name, (code, _) in FAULTS.items()}, found

# Some of the inputs run as x86-64 code.
if platform.machine() == "x86_64":
    for name, (_, goes_wrong) in FAULTS.items():
        assert goes_wrong((folder / f"{name}.mlir").read_text()), name
        assert not goes_wrong((folder / f"{name}-ok.mlir").read_text()), name
