# RUN: %python %s
"""The ops that no backend is asked about are such that the backends do compile."""

import subprocess

BINARY = "add sub mul and or xor".split()
SHIFTS = "shl lshr ashr".split()
IR = "declare i64 @callee(i64, i32, i16, i8, ptr)\n" + "".join(f"""
define i{width} @f{width}(i{width} %a, i{width} %b, ptr %p, ptr %q, i64 %wide) {{
  {" ".join(f"%{op} = {op} i{width} %a, %b store volatile i{width} %{op}, ptr %p"
            for op in BINARY + SHIFTS * (width > 1))}
  %loaded = load volatile i{width}, ptr %q
  %less = icmp slt i{width} %a, %loaded
  %chosen = select i1 %less, i{width} %a, i{width} %b
  %result = call i64 @callee(i64 %wide, i32 1, i16 2, i8 3, ptr %p)
  ret i{width} %chosen
}}""" for width in (1, 8, 16, 24, 32, 64))

for triple in ("x86_64", "i686", "aarch64", "armv7", "thumbv6m", "riscv32", "riscv64", "powerpc64le", "s390x", "mips",
               "loongarch64", "sparcv9", "wasm32", "bpfel", "avr", "msp430", "hexagon", "nvptx64", "amdgcn-amd-amdhsa"):
    done = subprocess.run(["llc", f"-mtriple={triple}", "-o", "-"], input=IR, capture_output=True, text=True)
    assert done.returncode == 0, (triple, done.stderr)
