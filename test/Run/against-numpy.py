# REQUIRES: numpy
# RUN: %numpy %s 40
"""Random chains of tensor, linalg and vector ops give what NumPy gives. The argument is the number of seeds.

Each chain takes one matrix of small whole numbers, so every result is exact.
"""

import os
import random
import sys
import tempfile

import numpy as np
from launch import results

ELEMENTS = {"f32": np.float32, "f64": np.float64, "i32": np.int32, "i64": np.int64}


class Chain:
    """Each step leads from the newest matrix to the next, both as text and in NumPy."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.element = self.random.choice(sorted(ELEMENTS))
        self.kind = self.element[0]
        self.lines, self.arguments, self.inputs = [], [], []
        self.name, self.value = self.argument(self.length(), self.length())
        self.i0 = self.op("arith.constant 0 : index")
        self.zero = self.op(f"arith.constant {'0.0' if self.kind == 'f' else '0'} : {self.element}")

    def length(self):
        return self.random.randint(2, 6)

    def type(self, shape, kind="tensor", element=None):
        return f"{kind}<{''.join(f'{length}x' for length in shape)}{element or self.element}>"

    def argument(self, *shape):
        value = np.array([self.random.randint(-3, 3) for _ in range(np.prod(shape))], ELEMENTS[self.element])
        self.inputs.append(value.reshape(shape))
        self.arguments.append(f"%a{len(self.inputs)}: {self.type(shape)}")
        return f"%a{len(self.inputs)}", self.inputs[-1]

    def op(self, text):
        self.lines.append(f"%{len(self.lines)} = {text}")
        return f"%{len(self.lines) - 1}"

    @property
    def typed(self):
        return f"{self.name} : {self.type(self.value.shape)}"

    def zeros(self, shape):
        empty, tensor = self.op(f"tensor.empty() : {self.type(shape)}"), self.type(shape)
        return self.op(f"linalg.fill ins({self.zero} : {self.element}) outs({empty} : {tensor}) -> {tensor}")

    def named(self, op, other, operand, value):
        return (f"{op} ins({self.name}, {other} : {self.type(self.value.shape)}, {self.type(operand.shape)}) "
                f"outs({self.zeros(value.shape)} : {self.type(value.shape)}) -> {self.type(value.shape)}"), value

    def read(self, name, shape, wanted, more=""):
        return self.op(f"vector.transfer_read {name}[{self.i0}, {self.i0}], {self.zero} {more} : "
                       f"{self.type(shape)}, {self.type(wanted, 'vector')}")

    def written(self, vector, value):
        return (f"vector.transfer_write {vector}, {self.zeros(value.shape)}[{self.i0}, {self.i0}] : "
                f"{self.type(value.shape, 'vector')}, {self.type(value.shape)}"), value

    def elementwise(self):
        other, operand = self.argument(*self.value.shape)
        op, function = self.random.choice([("add", np.add), ("sub", np.subtract), ("mul", np.multiply)])
        return f"arith.{op}{self.kind} {other}, {self.typed}", function(operand, self.value)

    def absolute(self):
        return f"math.abs{self.kind} {self.typed}", abs(self.value)

    def matmul(self):
        other, operand = self.argument(self.value.shape[1], self.length())
        return self.named("linalg.matmul", other, operand, self.value @ operand)

    def convolution(self):
        other, operand = self.argument(*(min(2, length) for length in self.value.shape))
        windows = np.lib.stride_tricks.sliding_window_view(self.value, operand.shape)
        return self.named("linalg.conv_2d", other, operand, np.einsum("ijkl,kl->ij", windows, operand))

    def transpose(self):
        value = self.value.T
        return (f"linalg.transpose ins({self.typed}) outs({self.zeros(value.shape)} : {self.type(value.shape)}) "
                "permutation = [1, 0]"), value

    def reduce_and_broadcast(self):
        sums, shape = self.value.sum(1, dtype=self.value.dtype), self.value.shape
        reduced = self.op(f"linalg.reduce {{ arith.add{self.kind} }} ins({self.typed}) "
                          f"outs({self.zeros(sums.shape)} : {self.type(sums.shape)}) dimensions = [1]")
        # It writes over the old matrix, which is read again afterwards.
        spread = self.op(f"linalg.broadcast ins({reduced} : {self.type(sums.shape)}) outs({self.typed}) "
                         "dimensions = [1]")
        return f"arith.sub{self.kind} {spread}, {self.typed}", np.broadcast_to(sums[:, None], shape) - self.value

    def slice(self):
        starts = [self.random.randrange(min(2, length)) for length in self.value.shape]
        steps = [self.random.randint(1, 2) for _ in starts]
        value = self.value[starts[0]::steps[0], starts[1]::steps[1]]
        return (f"tensor.extract_slice {self.name}{starts} {list(value.shape)} {steps} : "
                f"{self.type(self.value.shape)} to {self.type(value.shape)}"), value

    def insert(self):
        other, operand = self.argument(*(2 * length for length in self.value.shape))
        value = operand.copy()
        value[1::2, ::2] = self.value
        return (f"tensor.insert_slice {self.name} into {other}[1, 0] {list(self.value.shape)} [2, 2] : "
                f"{self.type(self.value.shape)} into {self.type(value.shape)}"), value

    def pad(self):
        value = np.pad(self.value, [(1, 0), (0, 2)])
        return (f"tensor.pad {self.name} low[1, 0] high[0, 2] {{ ^bb0(%i: index, %j: index): tensor.yield {self.zero} "
                f": {self.element} }} : {self.type(self.value.shape)} to {self.type(value.shape)}"), value

    def concat(self):
        value, old = np.concatenate([self.value, self.value], 1), self.type(self.value.shape)
        return f"tensor.concat dim(1) {self.name}, {self.name} : ({old}, {old}) -> {self.type(value.shape)}", value

    def reshape(self):
        value, flat = self.value.reshape(self.value.shape[::-1]), self.type([self.value.size])
        collapsed = self.op(f"tensor.collapse_shape {self.name} [[0, 1]] : {self.type(self.value.shape)} into {flat}")
        return (f"tensor.expand_shape {collapsed} [[0, 1]] output_shape {list(value.shape)} : "
                f"{flat} into {self.type(value.shape)}"), value

    def loop(self):
        one, two = (self.op(f"arith.constant {number} : index") for number in (1, 2))
        tensor = self.type(self.value.shape)
        return (f"scf.for %i = {self.i0} to {two} step {one} iter_args(%sum = {self.name}) -> {tensor} {{ "
                f"%next = arith.add{self.kind} %sum, {self.typed} scf.yield %next : {tensor} }}"), self.value * 3

    def read_past_the_edge(self):
        value = np.pad(self.value, [(0, 1), (0, 1)]).T
        return self.written(self.read(self.name, self.value.shape, value.shape,
                                      "{permutation_map = affine_map<(i, j) -> (j, i)>}"), value)

    def masked_read(self):
        shape = self.value.shape
        kept, bits = [self.random.randint(1, length) for length in shape], self.type(shape, "vector", "i1")
        value = np.zeros_like(self.value)
        value[:kept[0], :kept[1]] = self.value[:kept[0], :kept[1]]
        mask, vector = self.op(f"vector.constant_mask {kept} : {bits}"), self.type(shape, "vector")
        return self.written(self.op(f"vector.mask {mask} {{ vector.transfer_read {self.name}[{self.i0}, {self.i0}], "
                                    f"{self.zero} : {self.type(shape)}, {vector} }} : {bits} -> {vector}"), value)

    def contract(self):
        other, operand = self.argument(self.value.shape[1], 2)
        value = self.value @ operand
        parts = [(self.name, self.value), (other, operand), (self.zeros(value.shape), value)]
        names = ", ".join(self.read(name, part.shape, part.shape) for name, part in parts)
        left, right, total = (self.type(part.shape, "vector") for _, part in parts)
        maps = ", ".join(f"affine_map<(i, j, k) -> ({each})>" for each in ("i, k", "k, j", "i, j"))
        return self.written(self.op(f'vector.contract {{indexing_maps = [{maps}], iterator_types = ["parallel", '
                                    f'"parallel", "reduction"]}} {names} : {left}, {right} into {total}'), value)

    def multi_reduction(self):
        shape, value = self.value.shape, self.value.sum(0, dtype=self.value.dtype, keepdims=True)
        row = self.type(shape[1:], "vector")
        start = self.op(f"vector.broadcast {self.zero} : {self.element} to {row}")
        sums = self.op(f"vector.multi_reduction <add>, {self.read(self.name, shape, shape)}, {start} [0] : "
                       f"{self.type(shape, 'vector')} to {row}")
        return self.written(self.op(f"vector.shape_cast {sums} : {row} to {self.type(value.shape, 'vector')}"), value)

    STEPS = [elementwise, absolute, matmul, convolution, transpose, reduce_and_broadcast, slice, insert, pad, concat,
             reshape, loop, read_past_the_edge, masked_read, contract, multi_reduction]

    def text(self):
        body = "\n".join([*self.lines, f"return {self.typed}"])
        return f"func.func @f({', '.join(self.arguments)}) -> {self.type(self.value.shape)} {{\n{body}\n}}\n"


folder = tempfile.TemporaryDirectory()
os.chdir(folder.name)
for seed in range(int(sys.argv[1])):
    chain = Chain(seed)
    for step in Chain.STEPS[seed % len(Chain.STEPS)], *chain.random.sample(Chain.STEPS, 3):
        text, chain.value = step(chain)
        chain.name = chain.op(text)
    for index, value in enumerate(chain.inputs):
        np.save(f"in{index}.npy", value)
    np.save("want.npy", chain.value)
    results(chain.text(), *(f"--arg=in{index}.npy" for index in range(len(chain.inputs))),
            "--expect=r0:want.npy", "--save=.", "--leaks", *([] if seed % 5 else ["-O2"]))
    got = np.load("result0.npy")
    assert got.dtype == chain.value.dtype and np.array_equal(got, chain.value), (seed, chain.text(), got, chain.value)
