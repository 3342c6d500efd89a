# REQUIRES: numpy
# RUN: rm -rf %t && mkdir %t && cd %t && %numpy %s
"""A host and its kernel give NumPy's numbers at each stage of lowering, and their faults stand on the written ops."""

import json
import subprocess
from pathlib import Path

import numpy as np
from launch import faults, report, results

SOURCE = (Path(__file__).parent / "Inputs/host-mirror.mlir").read_text()
ARGUMENTS = ["--arg=in.npy", "--arg=f32[128]=unset", "--arg=2"]
NVIDIA = ["gpu-kernel-outlining", "nvvm-attach-target{chip=sm_80}", "gpu.module(convert-gpu-to-nvvm)", "gpu-to-llvm"]
AMD = ["gpu-kernel-outlining", "rocdl-attach-target{chip=gfx942}",
       "gpu.module(convert-gpu-to-rocdl{chipset=gfx942})", "gpu-to-llvm"]
NARROW = ["gpu-kernel-outlining", "gpu.module(convert-gpu-to-nvvm{index-bitwidth=32})", "gpu-to-llvm"]
BARE = ["gpu-kernel-outlining", "gpu.module(convert-gpu-to-nvvm{use-bare-ptr-memref-call-conv})"]


def lowered(passes, *flags):
    return subprocess.run(["mlir-opt", f"--pass-pipeline=builtin.module({','.join(passes)})", *flags], input=SOURCE,
                          capture_output=True, text=True, check=True)


def ask(*command):
    done = subprocess.run(["mlir-llvm-lsp", *command, *ARGUMENTS, "--format=json"], capture_output=True, text=True)
    return json.loads(done.stdout)


given = np.random.default_rng(1).uniform(-1, 1, 128).astype(np.float32)
np.save("in.npy", given)
np.save("want.npy", np.exp(given).reshape(2, 64)[:, ::-1].reshape(64, 2).sum(axis=1).repeat(2))
for stage in [[], NVIDIA[:2], NVIDIA[:3], NVIDIA, AMD[:2], AMD, NARROW, BARE]:
    results(lowered(stage).stdout, *ARGUMENTS, "--expect=1:want.npy")
results(SOURCE, *ARGUMENTS, "--expect=1:want.npy", "-O2")
assert report(SOURCE, *ARGUMENTS, "--triple=amdgcn-amd-amdhsa")["launch"]["warpSize"] == 64

[(code, line, _)] = faults(SOURCE.replace("gpu.barrier", ""), *ARGUMENTS)
assert code == "data-race" and "%tile[" in line, (code, line)
[(code, line, message)] = faults(SOURCE, *ARGUMENTS[:2], "--arg=3")
assert line.startswith("%x = memref.load") and "thread 0 of block 2" in message, (line, message)
[(code, line, message)] = faults(SOURCE, *ARGUMENTS[:2], "--arg=0")
assert line.startswith("gpu.launch") and "a grid has" in message, (line, message)
[(code, line, message)] = faults(SOURCE.replace("gpu.launch", "gpu.launch clusters(%cx, %cy, %cz) in "
                                                "(%nx = %blocks, %ny = %c1, %nz = %c1)"), *ARGUMENTS)
assert code == "run-unsupported" and "clusters" in message, (code, message)
[(code, line, message)] = faults(lowered(NVIDIA + ["gpu-module-to-binary{format=llvm}"]).stdout, *ARGUMENTS)
assert code == "run-unsupported" and line.startswith("gpu.launch_func") and "gpu.binary" in message, (line, message)

Path("nvidia.mlir").write_text(lowered(NVIDIA).stdout)
Path("amd.mlir").write_text(lowered(AMD).stdout)
assert ask("diff", "--run", "nvidia.mlir", "amd.mlir")["status"] == "alike"

# The dump of the conversion shows only the kernel's module.
log = lowered(NVIDIA, "--mlir-print-ir-after-all", "--mlir-disable-threading").stderr
Path("wrong.log.mlir").write_text(log.replace("llvm.fadd", "llvm.fsub"))
assert "convert-gpu-to-nvvm" in ask("bisect", "wrong.log.mlir")["pass"]
