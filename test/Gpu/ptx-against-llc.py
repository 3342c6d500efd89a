# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Random LLVM IR must give the same results as the PTX that `llc` makes of it, put into inline asm.

    ptx-against-llc.py [COUNT [FIRST-SEED]]
"""

import re
import sys
from random import Random

import inline_ptx
import running

INTEGERS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64, "i128": 128, "<2 x i16>": 16, "<4 x i8>": 8}
FLOATS = ["half", "bfloat", "float", "double", "<2 x half>", "<2 x bfloat>"]
BITS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64, "i128": 128, "half": 16, "bfloat": 16, "float": 32, "double": 64}


def lanes_of(type):
    vector = re.fullmatch(r"<(\d) x (\w+)>", type)
    return (int(vector[1]), vector[2]) if vector else (1, type)


def bits_of(type):
    count, lane = lanes_of(type)
    return count * BITS[lane]


class Function:
    """Makes a function with no undefined behaviour. Its values are kept as `i64`, and all go into the result."""

    def __init__(self, random):
        self.random, self.lines, self.words = random, [], ["%a", "%b", "%c"]

    def emit(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def resized(self, value, old, new, extension="zext"):
        return value if old == new else self.emit(f"{'trunc' if new < old else extension} i{old} {value} to i{new}")

    def constant(self, type, number):
        return f"splat ({lanes_of(type)[1]} {number})" if "<" in type else str(number)

    def value(self, type):
        word = self.random.choice(self.words + ["%a", "%b", "%c", str(inline_ptx.awkward_word(self.random))])
        bits = self.resized(word, 64, bits_of(type), "sext")
        return self.emit(f"bitcast i{bits_of(type)} {bits} to {type}")

    def keep(self, type, value):
        if type in FLOATS:
            # The bits of a NaN are open.
            is_nan = self.emit(f"fcmp uno {type} {value}, {value}")
            value = self.emit(f"select {self.flags(type)} {is_nan}, {type} zeroinitializer, {type} {value}")
        bits = self.emit(f"bitcast {type} {value} to i{bits_of(type)}")
        if type == "i128":
            bits = self.emit(f"xor i128 {bits}, {self.emit(f'lshr i128 {bits}, 64')}")
        self.words.append(self.resized(bits, bits_of(type), 64, self.random.choice(["zext", "sext"])))

    def flags(self, type):
        return f"<{lanes_of(type)[0]} x i1>" if "<" in type else "i1"

    def call(self, type, name, *operands):
        return self.emit(f"call {type} @llvm.{name}({', '.join(operands)})")

    def integer(self):
        choose = self.random.choice
        type = choose([*INTEGERS, "i32", "i32", "i64"])
        x, y, width = self.value(type), self.value(type), INTEGERS[type]
        kind = self.random.randrange(8)
        if kind <= 1:
            result = self.emit(f"{choose(['add', 'sub', 'mul', 'and', 'or', 'xor'])} {type} {x}, {y}")
        elif kind == 2:
            amount = choose([self.emit(f"and {type} {y}, {self.constant(type, width - 1)}"),
                             self.constant(type, self.random.randrange(width))])
            result = self.emit(f"{choose(['shl', 'lshr', 'ashr'])} {type} {x}, {amount}")
            result = choose([result, self.emit(f"and {type} {result}, {self.constant(type, choose([7, 63]))}")])
        elif kind == 3 and type != "i128":
            even = self.emit(f"and {type} {y}, {self.constant(type, -2)}")
            divisor = choose([self.emit(f"or {type} {even}, {self.constant(type, 4)}"), self.constant(type, 7)])
            result = self.emit(f"{choose(['udiv', 'sdiv', 'urem', 'srem'])} {type} {x}, {divisor}")
        elif kind == 4:
            name = choose(["smin", "smax", "umin", "umax", "sadd.sat", "usub.sat", "fshl", "fshr"])
            third = [f"{type} {self.value(type)}"] if name.startswith("fsh") else []
            result = self.call(type, name, f"{type} {x}", f"{type} {y}", *third)
        elif kind == 5:
            name = choose(["ctpop", "bitreverse", "ctlz", "cttz", "abs"] + ["bswap"] * (width > 8))
            result = self.call(type, name, f"{type} {x}", *["i1 false"] * (name in ("ctlz", "cttz", "abs")))
        else:
            holds = self.emit(f"icmp {choose('eq ne ult ule ugt uge slt sle sgt sge'.split())} {type} {x}, {y}")
            result = self.emit(f"select {self.flags(type)} {holds}, {type} {self.value(type)}, {type} {y}")
        self.keep(type, result)

    def real(self):
        choose = self.random.choice
        type = choose([*FLOATS, "float"])
        x, y = self.value(type), self.value(type)
        kind = self.random.randrange(5)
        if kind <= 1:
            result = self.emit(f"{choose(['fadd', 'fsub', 'fmul', 'fdiv'])} {type} {x}, {y}")
        elif kind == 2:
            name, count = choose([("fma", 3), ("minimum", 2), ("maximum", 2), ("minimumnum", 2), ("maximumnum", 2),
                                  ("copysign", 2)])
            result = self.call(type, name, *[f"{type} {each}" for each in (x, y, self.value(type))[:count]])
        elif kind == 3:
            result = self.call(type, choose("sqrt fabs floor ceil trunc rint".split()), f"{type} {x}")
        else:
            relation = choose("oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno".split())
            holds = self.emit(f"fcmp {relation} {type} {x}, {y}")
            result = self.emit(f"select {self.flags(type)} {holds}, {type} {self.emit(f'fneg {type} {x}')}, {type} {y}")
        self.keep(type, result)

    def conversion(self):
        choose = self.random.choice
        real, whole = choose(["half", "bfloat", "float", "double"]), choose(["i16", "i32", "i64"])
        kind = self.random.randrange(3)
        if kind == 0:
            self.keep(real, self.emit(f"{choose(['sitofp', 'uitofp'])} {whole} {self.value(whole)} to {real}"))
        elif kind == 1:
            self.keep(whole, self.call(whole, choose(["fptosi.sat", "fptoui.sat"]), f"{real} {self.value(real)}"))
        else:
            to = choose([each for each in ("half", "bfloat", "float", "double") if BITS[each] != BITS[real]])
            cast = "fpext" if BITS[to] > BITS[real] else "fptrunc"
            self.keep(to, self.emit(f"{cast} {real} {self.value(real)} to {to}"))

    def access(self):
        choose = self.random.choice
        type = choose(["i8", "i16", "i32", "i64", "<2 x i16>", "<4 x i8>", "<2 x i32>", "<4 x i16>"])
        size = bits_of(type) // 8
        address = self.emit(f"getelementptr i8, ptr %scratch, i64 {self.random.randrange(0, 16, size)}")
        kind = self.random.randrange(4)
        if kind == 0:
            self.lines.append(f"store volatile {type} {self.value(type)}, ptr {address}")
        elif kind == 1 and "<" not in type:
            name = choose("xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap".split())
            order = choose(["monotonic", "acquire", "release", "seq_cst"])
            self.keep(type, self.emit(f"atomicrmw {name} ptr {address}, {type} {self.value(type)} {order}"))
        else:
            self.keep(type, self.emit(f"load volatile {type}, ptr {address}"))

    def steps(self, count):
        for _ in range(count):
            self.random.choice([self.integer] * 4 + [self.real] * 3 + [self.conversion, self.access])()

    def digest(self, words):
        total = "0"
        for word in words:
            total = self.emit(f"add i64 {self.emit(f'mul i64 {total}, 1000003')}, {word}")
        return total

    def text(self, name):
        self.lines.append("entry:")
        self.steps(5)
        rounds = self.emit(f"and i64 {self.random.choice(self.words)}, 3")
        self.lines += ["br label %head", "head:", "%round = phi i64 [0, %entry], [%next, %body]",
                       "%carried = phi i64 [%b, %entry], [%changed, %body]", f"%more = icmp ult i64 %round, {rounds}",
                       "br i1 %more, label %body, label %done", "body:"]
        self.words.append("%carried")
        outside = len(self.words)
        self.steps(3)
        self.lines += [f"%changed = add i64 %round, {self.digest(self.words[outside - 1:])}",
                       "%next = add i64 %round, 1", "br label %head", "done:"]
        del self.words[outside:]
        self.steps(2)
        self.lines.append(f"ret i64 {self.digest(self.words)}")
        return f"define i64 @{name}(i64 %a, i64 %b, i64 %c, ptr %scratch) {{\n" + "\n".join(self.lines) + "\n}\n"


def as_asm(name, ptx):
    """The parameters and the result become operands."""
    body = re.search(rf" {name}\(\n.*?\n\{{(.*?)\n\s*// -- End function", ptx, re.S)[1].replace("$", "$$")

    def parameter(match):
        bits, registers = int(match[3]), re.findall(r"%\w+", match[4])
        lines = []
        for index, register in enumerate(registers):
            shift = int(match[6] or 0) * 8 + index * bits
            kind = "s" if match[2] == "s" else "u"
            lines.append(f"shr.u64 part, ${int(match[5]) + 1}, {shift}; cvt.{kind}{bits}.u64 {register}, part;")
        return " ".join(lines)
    body = re.sub(rf"ld\.param(\.v\d)?\.([bus])(\d+)\s+(.*), \[{name}_param_(\d)(?:\+(\d+))?\];", parameter, body)
    body = re.sub(r"st\.param\.b64\s+\[func_retval0\],", "mov.b64 $0,", body).replace("ret;", "bra END;")
    call = inline_ptx.asm("i64", "{ .reg .b64 part;" + body + "\nEND: }", "=l,l,l,l,l",
                          "i64 %a", "i64 %b", "i64 %c", "ptr %scratch")
    return f"define i64 @{name}_ptx(i64 %a, i64 %b, i64 %c, ptr %scratch) {{\n%r = {call}\nret i64 %r\n}}\n"


def with_scratch(name):
    return f"""define i64 @run_{name}(i64 %a, i64 %b, i64 %c) {{
  %scratch = alloca [2 x i64], align 16
  store <2 x i64> <i64 -81985529216486896, i64 81985529216486895>, ptr %scratch
  %r = call i64 @{name}(i64 %a, i64 %b, i64 %c, ptr %scratch)
  ret i64 %r
}}
"""


count, first = (list(map(int, sys.argv[1:])) + [30, 0][len(sys.argv) - 1:])
names = [f"f{seed}" for seed in range(first, first + count)]
functions = "".join(Function(Random(name)).text(name) for name in names)
ptx = running.output_of("llc", "-mcpu=sm_90", "-mattr=+ptx83", "--nvptx-fma-level=0",
                        stdin=inline_ptx.TRIPLE + functions)
both = [each for name in names for each in (name, name + "_ptx")]
random = Random(first)
inputs = [[inline_ptx.awkward_word(random) for _ in range(3)] for _ in range(32)]
results = inline_ptx.results_of(
    functions + "".join(as_asm(name, ptx) for name in names) + "".join(map(with_scratch, both)),
    ["run_" + name for name in both], inputs)
wrong = [(name, [hex(word) for word in next(row for row, x, y in zip(inputs, want, got) if x != y)])
         for name, want, got in zip(names, results[::2], results[1::2]) if want != got]
assert not wrong, wrong
assert all(len(set(each)) > 1 for each in results)
