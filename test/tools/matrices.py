"""Builds one kernel out of many matrix instructions, each with registers from NumPy, and checks what they give."""

import itertools
import re
from pathlib import Path

import numpy as np
from running import account_of, imported, run

RANDOM = np.random.default_rng(26)
BITS = {"f64": 64, "f32": 32, "tf32": 32, "s32": 32, "f16": 16, "bf16": 16, "s4": 4, "u4": 4, "b1": 1}
NATIVE = {"f64": np.float64, "f32": np.float32, "f16": np.float16, "s32": np.int32}


def bits_of(kind):
    return BITS.get(kind, 8)


def is_integer(kind):
    return kind[0] in "su" or kind == "b1"


def packed(patterns, kind):
    """Returns the bytes of each row of bit patterns."""
    width = bits_of(kind)
    bits = patterns.astype(np.uint64)[..., None] >> np.arange(width, dtype=np.uint64) & np.uint64(1)
    return np.packbits(bits.astype(np.uint8).reshape(len(patterns), -1), axis=1, bitorder="little")


def patterns_of(values, kind):
    if kind == "s32":
        return values.astype(np.int64) % 2**32
    return values.astype(NATIVE[kind]).view(f"u{BITS[kind] // 8}")


def numbers(kind, *shape):
    """Returns random values, and their bit patterns. The floats have so few bits that every sum is exact."""
    if is_integer(kind):
        width = min(bits_of(kind), 20)
        values = RANDOM.integers(0, 2**width, shape) - (kind[0] == "s") * 2**(width - 1)
        return values.astype(float), values % 2**bits_of(kind)
    if kind[0] == "e":
        exponent_bits, fraction_bits = int(kind[1]), int(kind[3])
        bias = 2**(exponent_bits - 1) - 1 + kind.endswith("fnuz")
        sign, exponent, fraction = (RANDOM.integers(*span, shape) for span in [(0, 2), (-2, 3), (0, 2**fraction_bits)])
        return ((1 - 2 * sign) * 2.0**exponent * (1 + fraction / 2**fraction_bits),
                sign << 7 | exponent + bias << fraction_bits | fraction)
    values = RANDOM.integers(-60, 61, shape) / 8
    if kind == "bf16":
        return values, patterns_of(values, "f32") >> 16
    if kind == "tf32":
        return values, patterns_of(values, "f32") | RANDOM.integers(0, 2**13, shape) * (values != 0)
    return values, patterns_of(values, kind)


def fragments(matrix, kind, lanes, place):
    """Returns each lane's bytes. `place` takes arrays of lanes and of indices, and gives coordinates."""
    lane, index = np.indices((lanes, matrix.size // lanes))
    return packed(matrix[place(lane, index)], kind)


def size_of(register):
    count, element = re.fullmatch(r"(?:<(\d+) x )?(\w+)>?", register).groups()
    return int(count or 1) * ({"half": 2, "bfloat": 2, "float": 4, "double": 8}.get(element) or int(element[1:]) // 8)


class Kernel:
    """Its arguments are one buffer of all inputs, and one of all outputs."""

    def __init__(self, threads, chip=None):
        self.threads, self.chip = threads, chip
        self.lines, self.declarations, self.expected = [], {}, []
        self.inputs, self.output_bytes, self.names = bytearray(), 0, itertools.count()
        self.thread = self.call("llvm.amdgcn.workitem.id.x" if chip else "llvm.nvvm.read.ptx.sreg.tid.x", ["i32"])[0]

    def op(self, kind, text):
        """Returns the result with its type, as an operand is written."""
        name = f"%v{next(self.names)}"
        self.lines.append(f"{name} = {text}")
        return f"{kind} {name}"

    def invoke(self, callee, results, operands):
        kind = results[0] if len(results) == 1 else "{" + ", ".join(results) + "}" if results else "void"
        text = f"call {kind} {callee}({', '.join(operands)})"
        if not results:
            return self.lines.append(text)
        whole = self.op(kind, text)
        return [whole] if len(results) == 1 else [
            self.op(each, f"extractvalue {whole}, {index}") for index, each in enumerate(results)]

    def call(self, name, results, *operands):
        kind = results[0] if len(results) == 1 else "{" + ", ".join(results) + "}" if results else "void"
        self.declarations[name] = f"declare {kind} @{name}({', '.join(each.rsplit(' ', 1)[0] for each in operands)})"
        return self.invoke("@" + name, results, operands)

    def ptx(self, text, results, *operands, tied=0):
        """The first `tied` operands are in the registers of the results."""
        def letter(kind):
            return {"float": "f", "double": "d", "i64": "l", "i1": "b", "ptr addrspace(1)": "l"}.get(kind, "r")
        constraints = ["=" + letter(each) for each in results] + [
            str(index) if index < tied else letter(each.rsplit(" ", 1)[0]) for index, each in enumerate(operands)]
        return self.invoke(f'asm sideeffect "{text};", "{",".join(constraints)}"', results, operands)

    def address(self, base, offset, stride=0):
        """Each thread's address is `stride` bytes after that of the one before."""
        kind = base.rsplit(" ", 1)[0]
        start = self.op(kind, f"getelementptr i8, {base}, i32 {offset}")
        return self.op(kind, f"getelementptr [{stride} x i8], {start}, {self.thread}") if stride else start

    def input(self, data, stride=0):
        offset = len(self.inputs)
        self.inputs += data.tobytes() + bytes(-data.nbytes % 32)
        return self.address("ptr addrspace(1) %in", offset, stride)

    def output(self, title, data, stride=0):
        offset = self.output_bytes
        self.expected.append((title, offset, data.tobytes()))
        self.output_bytes += data.nbytes + -data.nbytes % 32
        return self.address("ptr addrspace(1) %out", offset, stride)

    def registers(self, rows, kind):
        """Gives each thread its row of bytes."""
        start = self.input(rows, rows[0].nbytes)
        return [self.op(kind, f"load {kind}, {self.address(start, at)}, align 1")
                for at in range(0, rows[0].nbytes, size_of(kind))]

    def expect(self, title, registers, rows):
        start, size = self.output(title, rows, rows[0].nbytes), rows[0].nbytes // len(registers)
        for index, each in enumerate(registers):
            self.lines.append(f"store {each}, {self.address(start, index * size)}, align 1")

    def barrier(self):
        self.call("llvm.nvvm.barrier.cta.sync.aligned.all", [], "i32 0")

    def copy(self, target, source, size):
        spaces = ".".join("p" + re.search(r"\((\d)\)", each)[1] for each in (target, source))
        self.call(f"llvm.memcpy.{spaces}.i32", [], target, source, f"i32 {size}", "i1 false")

    def share(self, data):
        """Fills the start of shared memory, and returns its address."""
        self.barrier()
        shared, size = "ptr addrspace(3) @shared", data.nbytes // self.threads
        self.copy(self.address(shared, 0, size), self.input(data, size), size)
        self.barrier()
        return shared

    def run(self):
        triple, convention, attributes = (
            ("amdgcn-amd-amdhsa", "amdgpu_kernel", f'"target-cpu"="{self.chip}"') if self.chip else
            ("nvptx64-nvidia-cuda", "ptx_kernel", '"target-cpu"="sm_90a"'))
        text = "\n".join([
            f'target triple = "{triple}"', "@shared = external addrspace(3) global [0 x i8], align 1024",
            *self.declarations.values(),
            f"define {convention} void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {attributes} {{",
            *self.lines, "ret void", "}"])
        np.save("in.npy", np.frombuffer(self.inputs + bytes(1), np.uint8))
        return run(imported(text, Path("kernel.mlir")), f"--block={self.threads}", "--shared=65536", "--arg=in.npy",
                   f"--arg=i8[{self.output_bytes + 1}]=0", "--save=saved")

    def check(self):
        report = self.run()
        assert report.get("status") == "returned" and not report["diagnostics"], account_of(report)
        found = np.load("saved/arg1.npy").tobytes()
        wrong = [title for title, offset, data in self.expected if found[offset:offset + len(data)] != data]
        assert self.expected and not wrong, wrong

    def fails(self, code, words=""):
        report = self.run()
        assert [each["code"] for each in report["diagnostics"]] == [code] and words in account_of(report), (
            code, words, account_of(report))
