# flake8: noqa: F821 (lit provides `config` and `lit_config`)
import os
import platform
import shlex
import shutil
import subprocess
import sys

import lit.formats

here = os.path.dirname(__file__)
build = lit_config.params["build"]
python = shlex.quote(lit_config.params["python"])
tools = shlex.quote(os.path.join(here, "tools"))

config.name = "mlir-llvm-lsp"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".ll", ".test", ".py"]
config.excludes = ["Inputs", "Unit", "Fuzz", "editor", "tools", "lit.cfg.py"]
config.test_source_root = here
config.test_exec_root = os.path.join(build, "test")

if sys.platform == "linux":
    config.available_features.add("system-linux")
if platform.machine() == "x86_64":
    config.available_features.add("x86_64-host")
if lit_config.params["static"]:
    config.available_features.add("static")
if os.geteuid() == 0 and subprocess.run(["sh", "-c", "chroot / true"], capture_output=True).returncode == 0:
    config.available_features.add("chroot")
if shutil.which("dpkg-shlibdeps") and shutil.which("file"):
    config.available_features.add("dpkg")
if shutil.which("fir-opt", path=lit_config.params["llvm_tools"]) or os.environ.get("CI"):
    config.available_features.add("fir-opt")
if shutil.which("ptxas") or os.environ.get("CI"):
    config.available_features.add("ptxas")
if shutil.which("csmith") or os.environ.get("CI"):
    config.available_features.add("csmith")
if all(shutil.which(f"mlir-opt-{version}") for version in (15, 16, 19)) or os.environ.get("CI"):
    config.available_features.add("older-tools")
if shutil.which("mlir-runner", path=lit_config.params["llvm_tools"]) or os.environ.get("CI"):
    config.available_features.add("mlir-runner")
# The system's NumPy is not for a Python that comes before it on PATH.
with_numpy = next((each for each in (lit_config.params["python"], "/usr/bin/python3") if shutil.which(each)
                   and subprocess.run([each, "-c", "import numpy"], capture_output=True).returncode == 0), None)
if with_numpy or os.environ.get("CI"):
    config.available_features.add("numpy")
if lit_config.params["sanitizers"]:
    config.available_features.add("sanitized")
    config.environment["MLIR_LLVM_LSP_SANITIZED"] = "1"

llvm_tools = lit_config.params["llvm_tools"]
# conda-forge keeps FileCheck and its kin apart.
llvm_utilities = os.path.join(llvm_tools, "../libexec/llvm")
config.environment.update(
    PATH=os.pathsep.join([os.path.join(build, "bin"), llvm_tools, llvm_utilities, os.environ["PATH"]]),
    PYTHONPATH=os.path.join(here, "tools"),
    PYTHONDONTWRITEBYTECODE="1",
    PYTHONUTF8="1",
)
config.substitutions += [
    ("%findings", f"{python} {tools}/findings.py"),
    ("%fixed_runs", f"{python} {tools}/fixed_runs.py"),
    ("%hover", f"{python} {tools}/hover.py"),
    # For the output of %findings: a diagnostic that no CHECK line names fails the test.
    ("%exactly", "FileCheck --implicit-check-not='{{^[0-9]+: }}' --implicit-check-not='{{^ +leaves: }}'"),
    ("%cmake_options", shlex.join(lit_config.params["cmake_options"])),
    ("%python", python),
    ("%numpy", shlex.quote(with_numpy or "python3")),
    ("%lit", shlex.quote(sys.argv[0])),
    ("%root", shlex.quote(os.path.dirname(here))),
    ("%build", shlex.quote(build)),
]
