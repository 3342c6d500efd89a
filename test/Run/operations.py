# REQUIRES: x86_64-host
# RUN: %python %s
"""Each instruction and intrinsic gives what lli gives, on random and edge operands.

A lane is poison exactly where LLVM's folder makes it so, or where a flag is broken: the folder ignores those.
A scalable vector is held against a fixed one of as many lanes.

For a longer run: operations.py ROUNDS [FIRST-SEED]
"""

import itertools
import math
import random
import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from running import imported, output_of, printed_by

VSCALE = 2
WIDTHS = [1, 7, 8, 16, 32, 32, 33, 64, 64, 65, 128, 200]
# The bits of the exponent, and those after it.
FLOATS = {"half": (5, 10), "bfloat": (8, 7), "float": (8, 23), "double": (11, 52), "x86_fp80": (15, 64),
          "fp128": (15, 112)}
# Here `freeze` makes 0 of poison, and so of its complement too.
PRELUDE = r"""
target triple = "x86_64-unknown-linux-gnu"
@digits = constant [26 x i8] c"%llx%016llx%016llx%016llx\00"
@poisoned = constant [7 x i8] c"poison\00"
declare i32 @printf(ptr, ...)
declare i32 @putchar(i32)
define void @show(i256 %lane) noinline optnone {
  %other = xor i256 %lane, -1
  %bits = freeze i256 %lane
  %complement = freeze i256 %other
  %same = icmp eq i256 %bits, %complement
  %format = select i1 %same, ptr @poisoned, ptr @digits
  %words = bitcast i256 %bits to <4 x i64>
""" + "".join(f"  %w{i} = extractelement <4 x i64> %words, i32 {i}\n" for i in range(4)) + """
  call i32 (ptr, ...) @printf(ptr %format, i64 %w3, i64 %w2, i64 %w1, i64 %w0)
  call i32 @putchar(i32 10)
  ret void
}
"""
# Not every libgcc has this.
FOR_LLI = """
define bfloat @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %high = lshr i32 %bits, 16
  %odd = and i32 %high, 1
  %bias = add i32 %odd, 32767
  %sum = add i32 %bits, %bias
  %rounded = lshr i32 %sum, 16
  %nan = fcmp uno float %x, %x
  %chosen = select i1 %nan, i32 32704, i32 %rounded
  %short = trunc i32 %chosen to i16
  %result = bitcast i16 %short to bfloat
  ret bfloat %result
}
"""


class Type(NamedTuple):
    element: str
    # It is 0 for a scalar.
    count: int = 0
    is_scalable: bool = False

    def __str__(self):
        if self.is_scalable:
            return f"<vscale x {self.count // VSCALE} x {self.element}>"
        return f"<{self.count} x {self.element}>" if self.count else self.element

    @property
    def width(self):
        return 1 + sum(FLOATS[self.element]) if self.element in FLOATS else int(self.element[1:])

    @property
    def lanes(self):
        return range(self.count or 1)

    def of(self, element):
        return self._replace(element=element)

    def signed(self, bits):
        return bits - (bits >> self.width - 1 << self.width)

    def fits(self, number, is_signed):
        return 0 <= number + (is_signed << self.width - 1) < 1 << self.width

    def real(self, bits):
        """Returns a float's value, roughly. No finite one becomes infinite."""
        exponent_bits, rest = FLOATS[self.element]
        exponent, fraction = bits >> rest & (1 << exponent_bits) - 1, bits % (1 << rest)
        if self.element == "x86_fp80":
            rest, fraction = rest - 1, fraction % (1 << rest - 1)
        size = math.ldexp((exponent > 0) + fraction / (1 << rest), min(exponent - (1 << exponent_bits - 1) + 1, 999))
        if exponent == (1 << exponent_bits) - 1:
            size = math.nan if fraction else math.inf
        return -size if bits >> self.width - 1 else size


class Value(NamedTuple):
    type: Type
    name: str
    bits: list = []

    def __str__(self):
        return f"{self.type} {self.name}"


class Case(random.Random):
    """One function, which shows each lane of its results."""

    def begin(self, name):
        self.name, self.globals, self.lines, self.shown = name, [], [], []
        # Pairs of a line and what lli gets in its place.
        self.for_lli = []
        return self

    def shaped(self, element, must_be_vector=False, may_scale=True):
        if not must_be_vector and (element == "x86_fp80" or self.random() < 0.65):
            return Type(element)
        if may_scale and self.random() < 0.4:
            return Type(element, self.choice([1, 2]) * VSCALE, True)
        return Type(element, self.choice([1, 2, 3, 4]))

    def integers(self, widths=WIDTHS, **options):
        return self.shaped(f"i{self.choice(widths)}", **options)

    def floats(self, elements=(*FLOATS, "float", "double"), **options):
        return self.shaped(self.choice(elements), **options)

    def edge(self, type):
        if type.element not in FLOATS:
            power = 1 << self.choice([type.width - 1, self.randrange(type.width)])
            return self.choice([self.randint(-3, 3), power + self.randint(-1, 1), -power,
                                self.randrange(type.width + 2), self.getrandbits(type.width)]) % (1 << type.width)
        top = (1 << FLOATS[type.element][0]) - 1
        exponent = self.choice([0, top, top - 1, self.randrange(top), min(top // 2 + self.choice([7, 31, 63]), top - 1),
                                *[top // 2 + self.randint(-2, 4)] * 6])
        return self.real_bits(type, exponent, self.choice([0, 1, 2, 112]))

    def real_bits(self, type, exponent, digits):
        """Only the first `digits` of the fraction may be set. A NaN is quiet."""
        exponent_bits, rest = FLOATS[type.element]
        fraction_bits = rest - (type.element == "x86_fp80")
        digits = min(digits, fraction_bits)
        fraction = self.getrandbits(digits) << fraction_bits - digits
        if exponent == (1 << exponent_bits) - 1 and fraction:
            fraction |= 1 << fraction_bits - 1
        leading = (fraction_bits < rest and exponent > 0) << fraction_bits
        return (self.getrandbits(1) << exponent_bits | exponent) << rest | leading | fraction

    def short(self, type):
        """Returns a number whose sums and products are exact."""
        if type.element not in FLOATS:
            return self.edge(type)
        return self.real_bits(type, (1 << FLOATS[type.element][0] - 1) - 1 + self.randint(0, 1), 1)

    def do(self, type, text, for_lli=None):
        name = f"%v{len(self.lines)}"
        start = f"{name} = " if type else ""
        self.lines.append(start + text)
        if for_lli:
            self.for_lli.append((start + text, start + for_lli))
        return Value(type, name)

    def given(self, type, bits=None):
        """Returns an operand, which is loaded, so that lli does not fold it. `bits` is a list, or makes a lane."""
        if not isinstance(bits, list):
            bits = [(bits or self.edge)(type) % (1 << type.width) for _ in type.lanes]
        name, lanes = f"@{self.name}.{len(self.globals)}", [f"i{type.width} {each}" for each in bits]
        contents = f"<{type.count} x i{type.width}> <{', '.join(lanes)}>" if type.count else lanes[0]
        self.globals.append(f"{name} = constant {contents}, align 64")
        load = f"{type}, ptr {name}, align 1"
        return self.do(type, f"load {load}", f"load volatile {load}")._replace(bits=bits)

    def call(self, type, name, *arguments, for_lli=None):
        return self.do(type, f"call {type or 'void'} @llvm.{name}({', '.join(map(str, arguments))})", for_lli)

    def field(self, record, index, type):
        return self.do(type, f"extractvalue {record}, {index}")

    def buffer(self, type):
        """Returns a pointer to a random vector of that type, and what shows it."""
        pointer = self.do("ptr", f"alloca {type._replace(is_scalable=False)}, align 64")
        self.do(None, f"store {self.given(type)}, {pointer}, align 1")
        return pointer, lambda: self.show(self.do(type, f"load {type}, {pointer}, align 1"))

    def show(self, value, broken=(), ulps=0, keeps_nans=False):
        """`broken` says of each lane whether it is poison for a reason that the folder does not see."""
        type, bits = value.type, f"i{value.type.width}"
        if type.element in FLOATS:
            value = self.do(type.of(bits), f"bitcast {value} to {type.of(bits)}")
        for index, is_broken in itertools.zip_longest(type.lanes, broken):
            lane = self.do(bits, f"extractelement {value}, i32 {index}") if type.count else value
            self.do(None, f"call void @show({self.do('i256', f'zext {lane} to i256')})")
            self.shown.append((self, type, bool(is_broken), ulps, keeps_nans))

    def text(self, is_for_lli=False):
        replaced = dict(self.for_lli if is_for_lli else [])
        return "\n".join([*self.globals, f"define void @{self.name}() {{",
                          *(replaced.get(line, line) for line in self.lines), "ret void\n}\n"])


MAKERS = []


def each_of(names):
    return lambda maker: MAKERS.extend((maker, name) for name in names.split()) or maker


def breaks(op, flag, type, left, right):
    if flag in ("nsw", "nuw"):
        exact = {"add": int.__add__, "sub": int.__sub__, "mul": int.__mul__,
                 "shl": lambda number, _: number << min(right, type.width)}[op]
        read = type.signed if flag == "nsw" else int
        return not type.fits(exact(read(left), read(right)), flag == "nsw")
    if flag == "disjoint":
        return left & right
    if op == "sdiv":
        return type.signed(left) % type.signed(right)
    return left % (right if op == "udiv" else 1 << min(right, type.width))


def integer_operands(case, op, type):
    left = case.given(type)
    if op in ("shl", "lshr", "ashr", "sshl.sat", "ushl.sat"):
        return left, case.given(type, lambda _: case.randrange(type.width + (op in ("shl", "lshr", "ashr"))))
    if op[1:] not in ("div", "rem"):
        return left, case.given(type)
    divisors = [case.edge(type) or 1 for _ in type.lanes]
    return left, case.given(type, [1 if dividend == 1 << type.width - 1 and type.signed(divisor) == -1 else divisor
                                   for dividend, divisor in zip(left.bits, divisors)])


@each_of("""add add,nsw add,nuw add,nuw,nsw sub sub,nsw sub,nuw mul mul,nsw mul,nuw shl shl,nsw shl,nuw lshr lshr,exact
            ashr ashr,exact udiv udiv,exact sdiv sdiv,exact urem srem and or or,disjoint xor""")
def arithmetic(case, name):
    op, *flags = name.split(",")
    type = case.integers(WIDTHS[1:] if op in ("sdiv", "srem") else WIDTHS)
    left, right = integer_operands(case, op, type)
    case.show(case.do(type, f"{op} {' '.join(flags)} {left}, {right.name}"),
              [any(breaks(op, flag, type, *pair) for flag in flags) for pair in zip(left.bits, right.bits)])


@each_of("eq ne ult ule ugt uge slt sle sgt sge")
def integer_comparison(case, predicate):
    type = case.integers()
    left = case.given(type)
    right = case.given(type, case.choice([None, None, left.bits]))
    holds = case.do(type.of("i1"), f"icmp {predicate} {left}, {right.name}")
    if not type.count:
        # A comparison and its branch are one step.
        case.do(None, f"br {holds}, label %yes, label %end\nyes:\nbr label %end\nend:")
        case.show(case.do(type, f"phi {type} [{left.name}, %yes], [{right.name}, %0]"))
    case.show(holds)


def breaks_fast_math(flag, *values):
    test = {"": lambda _: False, "nnan": math.isnan, "ninf": math.isinf}[flag]
    return [any(test(value.type.real(value.bits[lane])) for value in values) for lane in values[0].type.lanes]


@each_of("oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno")
def float_comparison(case, predicate):
    type, flag = case.floats(), case.choice(["", "", "nnan", "ninf"])
    left = case.given(type)
    right = case.given(type, case.choice([None, None, left.bits]))
    case.show(case.do(type.of("i1"), f"fcmp {flag} {predicate} {left}, {right.name}"),
              breaks_fast_math(flag, left, right))


@each_of("fadd fsub fmul fdiv frem " * 3)
def float_arithmetic(case, op):
    type = case.floats()
    case.show(case.do(type, f"{op} {case.given(type)}, {case.given(type).name}"))


@each_of("fneg fneg")
def negation(case, op):
    operand, flag = case.given(case.floats()), case.choice(["", "nnan", "ninf"])
    case.show(case.do(operand.type, f"fneg {flag} {operand}"), breaks_fast_math(flag, operand))


@each_of("trunc trunc,nsw trunc,nuw trunc,nuw,nsw zext zext,nneg sext")
def resizing(case, name):
    op, *flags = name.split(",")
    first, second = sorted(case.sample(sorted(set(WIDTHS)), 2), reverse=op == "trunc")
    operand = case.given(case.integers([first]))
    source, type = operand.type, operand.type.of(f"i{second}")
    holds = {"nsw": lambda bits: type.fits(source.signed(bits), True), "nuw": lambda bits: type.fits(bits, False),
             "nneg": lambda bits: source.signed(bits) >= 0}
    case.show(case.do(type, f"{op} {' '.join(flags)} {operand} to {type}"),
              [not all(holds[flag](bits) for flag in flags) for bits in operand.bits])


def conversion_types(case, op, elements=tuple(FLOATS), **options):
    integer, real = f"i{case.choice([8, 16, 32, 33, 64, 128])}", case.choice(elements)
    # x86 goes to and from bfloat through float, which rounds twice.
    narrow, wide = case.choice([(one, other) for one in elements for other in elements
                                if Type(one).width < Type(other).width and (one != "bfloat" or other == "float")])
    source, target = {"fptrunc": (wide, narrow), "fpext": (narrow, wide), "fptosi": (real, integer),
                      "fptoui": (real, integer), "trunc": ("i64", "i16"), "zext": ("i8", "i32"),
                      "sext": ("i8", "i64")}.get(op, ("i16" if real == "bfloat" else integer, real))
    source = Type(source) if "x86_fp80" in (source, target) else case.shaped(source, **options)
    return source, source.of(target)


@each_of("fptrunc fpext fptosi fptoui sitofp uitofp " * 3)
def conversion(case, op):
    source, type = conversion_types(case, op)
    case.show(case.do(type, f"{op} {case.given(source)} to {type}"))


@each_of("fptrunc fpext sitofp uitofp")
def constrained_conversion(case, op):
    source, type = conversion_types(case, op, ("float", "double"))
    operand = case.given(source)
    rounding = [] if op == "fpext" else ['metadata !"round.tonearest"']
    case.show(case.call(type, f"experimental.constrained.{op}", operand, *rounding, 'metadata !"fpexcept.ignore"',
                        for_lli=f"{op} {operand} to {type}"))


@each_of("fptosi.sat fptoui.sat")
def saturation(case, name):
    source, type = conversion_types(case, name[:-4], ("float", "double"))
    case.show(case.call(type, name, case.given(source)))


@each_of("bitcast " * 4)
def reinterpretation(case, op):
    types = [Type("i64"), Type("double"), Type("i32", 2), Type("float", 2), Type("half", 4), Type("i8", 8),
             Type("i4", 16), Type("i64", 1)]
    source, type = case.sample(case.choice([types, [Type("i1", 6), Type("i6"), Type("i3", 2)]]), 2)
    case.show(case.do(type, f"bitcast {case.given(source)} to {type}"), keeps_nans=True)


@each_of("select freeze extractelement insertelement shufflevector aggregate switch " * 2)
def choice(case, op):
    type = case.shaped(case.choice(["i1", "i8", "i32", "i65", "half", "double"]), must_be_vector=True,
                       may_scale=op not in ("shufflevector", "aggregate"))
    one, other, scalar = case.given(type), case.given(type), Type(type.element)
    index = case.given(Type("i32"), [case.randrange(type.count + 1)])
    if op == "select":
        condition = case.given(case.choice([Type("i1"), type.of("i1")]))
        case.show(case.do(type, f"select {condition}, {one}, {other}"))
    elif op == "freeze":
        case.show(case.do(type, f"freeze {one}"))
    elif op == "extractelement":
        case.show(case.do(scalar, f"extractelement {one}, {index}"))
    elif op == "insertelement":
        case.show(case.do(type, f"insertelement {one}, {case.given(scalar)}, {index}"),
                  [index.bits[0] == type.count] * type.count)
    elif op == "shufflevector":
        mask = [f"i32 {case.choice([*range(2 * type.count), 'poison'])}" for _ in range(case.randint(1, 5))]
        case.show(case.do(type._replace(count=len(mask)),
                          f"shufflevector {one}, {other}, <{len(mask)} x i32> <{', '.join(mask)}>"),
                  ["poison" in each for each in mask])
    elif op == "aggregate":
        record = f"{{i8, [2 x {type}]}}"
        first = case.do(record, f"insertvalue {record} zeroinitializer, {one}, 1, 0")
        second = case.do(record, f"insertvalue {first}, {other}, 1, {case.randrange(2)}")
        for each, place in itertools.product([second, first][:case.randint(1, 2)], ["1, 0", "1, 1"]):
            case.show(case.field(each, place, type))
    else:
        type = Type(f"i{case.choice(WIDTHS[1:8])}")
        values = list({case.edge(type) for _ in range(5)})
        case.do(None, f"switch {case.given(type, [case.choice([*values, 0])])}, label %end ["
                + " ".join(f"{type} {value}, label %on{value}" for value in values) + "]\n"
                + "".join(f"on{value}:\nbr label %end\n" for value in values) + "end:")
        case.show(case.do(type, f"phi {type} [5, %0], " + ", ".join(f"[{value}, %on{value}]" for value in values)))


@each_of("getelementptr ptrmask " * 2)
def address(case, op):
    type = case.shaped("i64")
    pointer = case.do(type.of("ptr"), f"inttoptr {case.given(type)} to {type.of('ptr')}")
    if op == "ptrmask":
        pointer = case.call(pointer.type, op, pointer, case.given(type))
    else:
        first, second = (case.given(type.of(f"i{case.choice([8, 32, 64])}")) for _ in range(2))
        pointer = case.do(pointer.type,
                          f"getelementptr {{i8, [3 x i16], i64}}, {pointer}, {first}, i32 1, {second}")
    narrow = type.of(case.choice(["i64", "i32", "i128"]))
    case.show(case.do(narrow, f"ptrtoint {pointer} to {narrow}"))


@each_of("""xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat
            fadd fsub fmax fmin fmaximum fminimum cmpxchg cmpxchg""")
def atomic(case, op):
    type = Type(case.choice(["float", "double"] if op[0] == "f" else ["i8", "i16", "i32", "i64"]))
    pointer, old = case.do("ptr", f"alloca {type}"), case.given(type)
    case.do(None, f"store {old}, {pointer}")
    if op == "cmpxchg":
        both = case.do(f"{{{type}, i1}}", f"cmpxchg {pointer}, {case.choice([old, case.given(type)])}, "
                                          f"{case.given(type)} seq_cst seq_cst")
        case.show(case.field(both, 0, type))
        case.show(case.field(both, 1, Type("i1")))
    else:
        case.show(case.do(type, f"atomicrmw {op} {pointer}, {case.given(type, case.short)} monotonic"))
    case.show(case.do(type, f"load {type}, {pointer}"))


@each_of("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat scmp ucmp " * 2)
def integer_binary(case, name):
    type = case.integers(WIDTHS[1:])
    case.show(case.call(type.of("i8") if "cmp" in name else type, name, *integer_operands(case, name, type)))


@each_of("abs ctlz cttz ctpop bitreverse bswap fshl fshr " * 2)
def integer_other(case, name):
    # x86 cannot rotate the widest.
    type = case.integers([16, 32, 48, 64, 128] if name == "bswap" else WIDTHS[:-1] if "fsh" in name else WIDTHS)
    operands = [case.given(type) for _ in range(3 if "fsh" in name else 1)]
    flag = [f"i1 {case.choice(['true', 'false'])}"] if name in ("abs", "ctlz", "cttz") else []
    case.show(case.call(type, name, *operands, *flag))


@each_of("sadd uadd ssub usub smul umul")
def with_overflow(case, name):
    type = case.integers(WIDTHS[1:-1])
    both = case.call(f"{{{type}, {type.of('i1')}}}", name + ".with.overflow", case.given(type), case.given(type))
    case.show(case.field(both, 0, type))
    case.show(case.field(both, 1, type.of("i1")))


@each_of("sqrt sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10 pow atan2 sqrt")
def transcendental(case, name):
    type = case.floats(["half", "float", "double", "x86_fp80"])
    operands = [case.given(type) for _ in range(2 if name in ("pow", "atan2") else 1)]
    case.show(case.call(type, name, *operands), ulps=2 * (name == "exp10"))


@each_of("""fabs floor ceil trunc round roundeven rint nearbyint copysign minimum maximum minnum maxnum fma fmuladd
            """ * 2)
def exact_function(case, name):
    # x86 has no fused operation on the narrow types, and no `minimum` on the wide ones.
    type = case.floats(["float", "double", "x86_fp80"] if name == "fma" else
                       ["half", "bfloat", "float", "double"] if name.endswith("imum") else list(FLOATS))
    count = 3 if "fm" in name else 2 if name == "copysign" or name[0] == "m" else 1
    operands = [case.given(type, case.short if name == "fmuladd" else None) for _ in range(count)]
    if name.endswith("num"):
        # Either of two zeros may be chosen.
        operands[1] = case.given(type, [bits if type.real(bits) else case.short(type) for bits in operands[1].bits])
    case.show(case.call(type, name, *operands))


@each_of("lround llround lrint llrint powi ldexp frexp sincos is.fpclass is.fpclass")
def mixed_function(case, name):
    type = Type(case.choice(["float", "double", "x86_fp80"]))
    middle = (1 << FLOATS[type.element][0] - 1) - 1
    finite = case.given(type, [case.real_bits(type, middle + case.randint(-2, 20), case.choice([1, 3, 64]))])
    if name in ("powi", "ldexp"):
        exponent = case.given(Type("i32"), lambda _: case.randint(-9, 9) * (1 if name == "powi" else 40))
        case.show(case.call(type, name, case.given(type), exponent))
    elif name in ("frexp", "sincos"):
        second = type if name == "sincos" else Type("i32")
        both = case.call(f"{{{type}, {second}}}", name, finite)
        case.show(case.field(both, 0, type))
        case.show(case.field(both, 1, second))
    elif name == "is.fpclass":
        type = case.floats()
        case.show(case.call(type.of("i1"), name, case.given(type), f"i32 {case.getrandbits(10)}"))
    else:
        case.show(case.call(Type("i64"), name, finite))


def usual_vector(case, is_float, **options):
    return case.shaped(case.choice(["float", "double"] if is_float else ["i8", "i32", "i64"]), must_be_vector=True,
                       **options)


def enabling(case, type):
    """Returns the mask and the length of a `vp` intrinsic, and which lanes they leave out."""
    mask, length = case.given(type.of("i1")), case.given(Type("i32"), [case.randint(0, type.count)])
    return mask, length, [not bit or lane >= length.bits[0] for lane, bit in enumerate(mask.bits)]


@each_of("add mul and or xor smax smin umax umin fadd fmul fmax fmin fmaximum fminimum")
def reduction(case, op):
    type = usual_vector(case, op[0] == "f")
    scalar, lane = Type(type.element), case.short if op in ("fmax", "fmin") else None
    start, vector = case.given(scalar, lane), case.given(type, lane)
    case.show(case.call(scalar, f"vector.reduce.{op}", *[start] * (op in ("fadd", "fmul")), vector))
    if not op.endswith("imum"):
        case.show(case.call(scalar, f"vp.reduce.{op}", start, vector, *enabling(case, type)[:2]))


@each_of("""add sub mul sdiv udiv srem urem shl lshr ashr and or xor smax smin umax umin fadd fsub fmul fdiv frem fneg
            fma fmuladd trunc zext sext fptrunc fpext fptosi fptoui sitofp uitofp inttoptr select merge""")
def predicated(case, op):
    type = source = usual_vector(case, op[0] == "f")
    if op in ("trunc", "zext", "sext") or "fp" in op:
        source, type = conversion_types(case, op, ("float", "double"), must_be_vector=True)
    mask, length, left_out = enabling(case, type)
    if op in ("select", "merge"):
        return case.show(case.call(type, f"vp.{op}", mask, case.given(type), case.given(type), length),
                         [op == "select" and lane >= length.bits[0] for lane in type.lanes])
    if op == "inttoptr":
        pointers = case.call(type.of("ptr"), "vp.inttoptr", case.given(type), mask, length)
        return case.show(case.call(type, "vp.ptrtoint", pointers, mask, length), left_out)
    if op in ("fptosi", "fptoui"):
        operands = [case.given(source, lambda each: case.short(each) % (1 << each.width - 1))]
    elif source != type or op == "fneg":
        operands = [case.given(source)]
    elif op[0] == "f":
        operands = [case.given(type, case.short) for _ in range(3 if op in ("fma", "fmuladd") else 2)]
    else:
        operands = integer_operands(case, "ushl.sat" if "sh" in op else op, type)
    case.show(case.call(type, f"vp.{op}", *operands, mask, length), left_out)


@each_of("""masked.load masked.store masked.gather masked.scatter masked.expandload masked.compressstore vp.load
            vp.store experimental.vp.strided.load experimental.vp.strided.store""")
def partial_access(case, name):
    type = usual_vector(case, case.random() < 0.5)
    pointer, show_buffer = case.buffer(type._replace(count=2 * type.count))
    mask, length, left_out = enabling(case, type)
    vector, is_store, stand_in = case.given(type), "store" in name or "scatter" in name, None
    indices = [2 * lane for lane in type.lanes] if "strided" in name else case.sample(range(2 * type.count), type.count)
    offsets = case.given(type.of("i32"), indices)
    pointers = case.do(type.of("ptr"), f"getelementptr {type.element}, {pointer}, {offsets}")
    if name.startswith("masked"):
        where = pointers if name in ("masked.gather", "masked.scatter") else pointer
        arguments, left_out = [f"{where.type} align 1 {where.name}", mask, *[vector] * (not is_store)], ()
    elif "strided" in name:
        arguments = [pointer, f"i64 {type.width // 4}", mask, length]
        stand_in = (f"call void @llvm.vp.scatter({vector}, " if is_store else f"call {type} @llvm.vp.gather(") \
            + f"{pointers}, {mask}, {length})"
    else:
        arguments = [pointer, mask, length]
    if is_store:
        case.call(None, name, vector, *arguments, for_lli=stand_in)
        return show_buffer()
    case.show(case.call(type, name, *arguments, for_lli=stand_in), left_out)


@each_of("stepvector get.active.lane.mask vector.extract vector.insert vector.interleave2 vector.deinterleave2 "
         "vector.reverse vscale")
def arrangement(case, name):
    type = usual_vector(case, False)
    twice, half = type._replace(count=2 * type.count), case.randrange(2)
    start, fixed_start = f"i64 {half * type.count // (VSCALE if type.is_scalable else 1)}", f"i64 {half * type.count}"
    if name == "get.active.lane.mask":
        case.show(case.call(type.of("i1"), name, *(case.given(Type("i32"), [case.randint(1, 6)]) for _ in range(2))))
    elif name in ("vector.extract", "vector.insert"):
        operands = [case.given(twice), *[case.given(type)] * (name == "vector.insert")]
        result = twice if name == "vector.insert" else type
        case.show(case.call(result, name, *operands, start,
                            for_lli=f"call {result} @llvm.{name}({', '.join(map(str, operands))}, {fixed_start})"))
    elif name == "vector.interleave2":
        case.show(case.call(twice, name, case.given(type), case.given(type)))
    elif name == "vector.deinterleave2":
        case.show(case.field(case.call(f"{{{type}, {type}}}", name, case.given(twice)), half, type))
    elif name == "vscale":
        case.show(case.call(Type("i64"), name, for_lli=f"add i64 {VSCALE}, 0"))
    else:
        case.show(case.call(type, name, *[case.given(type)] * (name == "vector.reverse")))


@each_of("transpose multiply column.major.load column.major.store")
def matrix(case, op):
    element, name = case.choice(["i32", "float"]), f"matrix.{op}"
    rows, inner, columns = (case.randint(1, 3) for _ in range(3))
    type, sizes = Type(element, rows * columns), [f"i32 {rows}", f"i32 {columns}"]
    pointer, show_buffer = case.buffer(Type(element, 12))
    if op == "transpose":
        case.show(case.call(type, name, case.given(type), *sizes))
    elif op == "multiply":
        case.show(case.call(type, name, case.given(Type(element, rows * inner), case.short),
                            case.given(Type(element, inner * columns), case.short), sizes[0], f"i32 {inner}", sizes[1]))
    elif op == "column.major.load":
        case.show(case.call(type, name, pointer, "i64 4", "i1 false", *sizes))
    else:
        case.call(None, name, case.given(type), pointer, "i64 4", "i1 false", *sizes)
        show_buffer()


@each_of("memcpy memcpy.inline memmove memset memset.inline")
def bytewise(case, name):
    type = Type("i8", 8)
    (pointer, show_buffer), (other, _) = case.buffer(type), case.buffer(type)
    target, source = (case.do("ptr", f"getelementptr inbounds i8, {each}, i64 {case.randint(0, 3)}")
                      for each in (pointer, pointer if name == "memmove" else other))
    case.call(None, name, target, case.given(Type("i8")) if "set" in name else source, f"i64 {case.randint(0, 5)}",
              "i1 false")
    show_buffer()


@each_of("hints")
def hints(case, _):
    type = Type("i32")
    saved = case.call("ptr", "stacksave")
    pointer, show_buffer = case.buffer(type)
    place = ["ptr @digits", "ptr @digits", "i32 1"]
    case.show(case.call(type, "expect", case.given(type), "i32 1"))
    case.show(case.call(type, "expect.with.probability", case.given(type), "i32 1", "double 0.5"))
    case.show(case.call(type, "annotation", case.given(type), *place))
    case.show(case.call(Type("i1"), "is.constant", case.do(type, f"load volatile i32, {pointer}")))
    case.call(None, "var.annotation", pointer, *place, "ptr null")
    case.call(None, "prefetch", "ptr null", "i32 0", "i32 1", "i32 1")
    case.call(None, "assume", "i1 true")
    case.call(None, "invariant.end", case.call("ptr", "invariant.start", "i64 4", pointer), "i64 4", pointer)
    same = case.call("ptr", "ptr.annotation", pointer, *place, "ptr null")
    same = case.call("ptr", "strip.invariant.group", case.call("ptr", "launder.invariant.group", same))
    case.do(None, f"store {case.given(type)}, {same}")
    show_buffer()
    case.call(None, "stackrestore", saved)


def program(cases, is_for_lli=False):
    text = PRELUDE + "".join(case.text(is_for_lli) for case in cases) + "define i32 @main() {\n" \
        + "".join(f"call void @{case.name}()\n" for case in cases) + "ret i32 0\n}\n"
    return re.sub(r"<vscale x (\d+)", lambda found: f"<{int(found[1]) * VSCALE}", text) if is_for_lli else text


def agree(ours, native, type, ulps, keeps_nans):
    if "poison" in (ours, native):
        return False
    ours, native = int(ours, 16), int(native, 16)
    return abs(ours - native) <= ulps or (type.element in FLOATS and not keeps_nans and math.isnan(type.real(ours))
                                          and math.isnan(type.real(native)))


def count_wrong(seed, folder):
    cases = [Case(f"{seed} {index}").begin(f"{maker.__name__}.{name.replace(',', '.')}.{index}")
             for index, (maker, name) in enumerate(MAKERS)]
    for case, (maker, name) in zip(cases, MAKERS):
        maker(case, name)
    fixed = program(cases, is_for_lli=True)
    ours = printed_by(imported(program(cases), folder / "cases.mlir"), f"--vscale={VSCALE}").split()
    lowered = output_of("opt", "-S", "-passes=lower-matrix-intrinsics", stdin=fixed + FOR_LLI)
    native = output_of("lli", "-O0", stdin=lowered).split()
    folded = re.findall(r"call void @show\(i256 (.*)\)",
                        output_of("opt", "-S", "-passes=instsimplify", stdin=fixed.replace("load volatile", "load")))
    shown = [each for case in cases for each in case.shown]
    assert len(shown) == len(ours) == len(native) == len(folded) and "poison" in ours
    wrong = {}
    for (case, type, is_broken, *leeway), one, other, constant in zip(shown, ours, native, folded):
        expected = "poison" if is_broken or constant == "poison" else other
        if not (one == expected or agree(one, expected, type, *leeway)):
            wrong[case.name] = f"seed {seed}: a lane is {one.lstrip('0')}, not {expected.lstrip('0')}, in\n" \
                + re.sub(r"%v\d+ = (zext .* i256|extractelement .*i32 \d+)\n|call void @show.*\n", "", case.text())
    print(*wrong.values(), f"seed {seed}: {len(wrong)} of {len(cases)} cases are wrong", sep="\n", flush=True)
    return len(wrong)


def main(rounds=3, first=1):
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(sum(count_wrong(seed, Path(folder)) for seed in range(first, first + rounds)) > 0)


main(*map(int, sys.argv[1:]))
