"""Reproducers as the real mlir-opt makes them, and what a console shows around one."""
import subprocess

MESSAGES = [
    "Assertion failed in some pass\n",
    "python3: /src/lib/Coalesce.cpp:41: void run(): Assertion `rank > 0 && \"no {rank}\"' failed.\n",
    "Traceback (most recent call last):\n  File \"/home/zoë/k.py\", line 9, in <module>\n"
    "    kernel[(1,)](x, {\"n\": 4})\n    ^^^^^^^^^^^^\nRuntimeError: PassManager::run failed\n",
    "k.py:3:0: error: Failures have been detected while processing an MLIR pass pipeline\n"
    "k.py:3:0: note: Pipeline failed while executing [`Coalesce` on 'builtin.module' operation]: reproducer "
    "generated at `std::errs`\n",
    "in.mlir:1:1: error: failed to legalize operation 'builtin.module'\nmodule {\n^\n"
    "in.mlir:1:1: note: see current operation: \n\"builtin.module\"() ({\n  \"shop.make\"() : () -> ()\n"
    "}) : () -> ()\n",
    "loc(\"k.py\":7:2): error: 'tt.load' op result #0 must be a tensor\n"
    "    %9 = tt.load %8 : tensor<4x!tt.ptr<f32>>\n         ^\n",
    "PLEASE submit a bug report and include the crash backtrace.\nStack dump:\n"
    "0.\tProgram arguments: mlir-opt in.mlir\n #0 0x00007f2 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int)\n"
    "#10 0x00007f3 mlir::PassManager::run(mlir::Operation*) (/lib/libMLIR.so+0x4a)\nAborted (core dumped)\n",
    "test_kernel.py F                                   [100%]\n\n\x1b[31m=== FAILURES ===\x1b[0m\n",
    "$ lit -v a.mlir\n# RUN" ": at line 1\n// -----\n",
    "module 'triton' has no attribute 'x'   \n\n",
]


def console(chance):
    return "".join(chance.sample(MESSAGES, chance.randint(1, 4)))


def as_saved(chance, text):
    return chance.choice([text, text.rstrip("\n"), "\ufeff" + text.replace("\n", "\r\n")])


def made_by(command, text, passes, local=False):
    """Returns the reproducer that `command` prints, which it may do twice, or nothing if no pass fails."""
    options = ["--mlir-pass-pipeline-local-reproducer", "--mlir-disable-threading"] if local else []
    pipeline = passes if command[0].endswith("-15") else f"builtin.module({passes})"
    result = subprocess.run([*command, *options, f"--pass-pipeline={pipeline}", "--disable-symbolication",
                             "--mlir-pass-pipeline-crash-reproducer=-"], input=text, capture_output=True, text=True)
    return result.stdout if result.returncode else ""
