# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""NVIDIA's scalar intrinsics and libdevice give what a model in exact fractions gives, on random and edge operands."""

import itertools
import math
import operator
import random
import statistics
from fractions import Fraction
from typing import NamedTuple

from per_thread import WIDTHS, Call, run_calls
from words import signed

THREADS = 48
ROUNDINGS = {"rn": "rn", "rz": "rz", "rm": "rd", "rp": "ru"}
rng = random.Random(0)
cases = []


def to_whole(exact, mode):
    if mode == "rna":
        return int(abs(exact) + Fraction(1, 2)) * (-1 if exact < 0 else 1)
    return {"rn": round, "rz": math.trunc, "rm": math.floor, "rp": math.ceil}[mode](exact)


class Format(NamedTuple):
    exponent: int
    fraction: int
    # How many of the highest codes of either sign are no finite numbers, if they are not a whole binade.
    special: int | None = None

    @property
    def sign(self):
        return 1 << self.exponent + self.fraction

    @property
    def largest(self):
        return self.sign - 1 - (1 << self.fraction if self.special is None else self.special)

    @property
    def lowest_unit(self):
        return 2 - (1 << self.exponent - 1) - self.fraction

    def value(self, bits, flushes=False):
        size = bits % self.sign
        binade, rest = divmod(size, 1 << self.fraction)
        if size > self.largest:
            number = math.nan if rest else math.inf
        elif binade:
            number = math.ldexp(rest + (1 << self.fraction), self.lowest_unit + binade - 1)
        else:
            number = 0 if flushes else math.ldexp(rest, self.lowest_unit)
        return math.copysign(number, -1 if bits & self.sign else 1)

    def bits(self, number, mode="rn", flushes=False, finite=False):
        if number != number:
            return self.sign - 1
        is_negative = number < 0 or (number == 0 and math.copysign(1, number) < 0)
        if number in (math.inf, -math.inf):
            return is_negative * self.sign + self.largest + (not finite)
        exact = Fraction(number)
        top = abs(exact.numerator).bit_length() - exact.denominator.bit_length()
        top -= abs(exact) < Fraction(2)**top
        unit = max(top - self.fraction, self.lowest_unit) if exact else self.lowest_unit
        size = (unit - self.lowest_unit << self.fraction) + abs(to_whole(exact / Fraction(2)**unit, mode))
        overflows = not finite and mode not in ("rz", "rp" if is_negative else "rm")
        size = min(size, self.largest + overflows)
        return is_negative * self.sign + (0 if flushes and size >> self.fraction == 0 else size)


F16, BF16, TF32, F32, F64 = Format(5, 10), Format(8, 7), Format(8, 10), Format(8, 23), Format(11, 52)
FORMATS = {"half": F16, "bfloat": BF16, "float": F32, "double": F64}
SMALL = {"e4m3": Format(4, 3, 1), "e5m2": Format(5, 2), "e2m3": Format(2, 3, 0), "e3m2": Format(3, 2, 0),
         "e2m1": Format(2, 1, 0)}


def operand(kind):
    if kind.startswith("<"):
        return operand(kind[5:-1]) << 16 | operand(kind[5:-1])
    width = WIDTHS[kind]
    if kind not in FORMATS:
        return rng.choice([rng.getrandbits(width), rng.getrandbits(width), rng.randrange(40), -rng.randrange(40),
                           1 << width - 1]) % (1 << width)
    form = FORMATS[kind]
    edge = rng.choice([0, 1, 1 << form.fraction, form.largest, form.largest + 1, form.sign - 1])
    # Numbers with few digits are often ties.
    short = form.bits(rng.getrandbits(rng.choice([3, 5, 9, 12])) / 2**rng.randrange(12))
    return rng.choice([rng.randrange(form.largest), edge, short, short, form.bits(rng.uniform(0, 9)),
                       rng.getrandbits(form.fraction)]) | rng.getrandbits(1) * form.sign


def add(name, result, parameters, model, immediate=None):
    rows = [[operand(kind) for kind in parameters] for _ in range(THREADS)]
    index, constant = immediate or (-1, None)
    for row in rows if immediate else []:
        row[index] = constant
    call = Call(name if name.startswith("__") else f"llvm.nvvm.{name}", [result], parameters, rows, index)
    cases.append((call, [model(*row) % (1 << WIDTHS[result]) for row in rows]))


def quotient(left, right):
    return left / right if right else left * math.copysign(math.inf, right)


def root(number):
    """Its last bit stands for all that follow."""
    if isinstance(number, float) or number < 0:
        return math.nan if number < 0 else number
    scaled = int(number * 4**700)
    whole = math.isqrt(scaled)
    return Fraction(2 * whole + (whole * whole != scaled), 2**701)


def rounded(operation, form, mode, modifiers=""):
    def model(*operands):
        numbers = [form.value(each, "ftz" in modifiers) for each in operands]
        exact = None
        if all(map(math.isfinite, numbers)) and all(numbers):
            exact = operation(*map(Fraction, numbers))
            exact = exact or (-0.0 if mode == "rm" else 0.0)
        else:
            # Only the signs matter to whether it is a zero, an infinity or a NaN.
            stand_ins = [math.copysign(1, each) if each and math.isfinite(each) else each for each in numbers]
            exact = operation(*stand_ins)
            if exact and math.isfinite(exact):
                exact = operation(*map(Fraction, numbers))
            elif exact == 0 and mode == "rm" and operation in (operator.add, operator.sub, fused):
                exact = -operation(*[-each if (operation, at) != (fused, 1) else each
                                     for at, each in enumerate(stand_ins)])
        if "sat" in modifiers:
            exact = min(exact, 1) if exact > 0 else 0
        if "relu" in modifiers and exact <= 0:
            exact = 0
        return form.bits(exact, mode, "ftz" in modifiers)
    return model


def fused(left, right, addend):
    return left * right + addend


def paired(model):
    return lambda *pairs: model(*[each >> 16 for each in pairs]) << 16 | model(*[each & 0xFFFF for each in pairs])


OPERATIONS = {"add": (2, operator.add), "sub": (2, operator.sub), "mul": (2, operator.mul), "div": (2, quotient),
              "fma": (3, fused), "rcp": (1, lambda x: quotient(1, x)), "sqrt": (1, root)}
for (mode, device_mode), kind in itertools.product(ROUNDINGS.items(), ["float", "double"]):
    form, letter = FORMATS[kind], kind[0]
    for name, (count, operation) in OPERATIONS.items():
        stem = letter + name if name != "fma" else "fmaf" if kind == "float" else "fma"
        add(f"__nv_{stem}_{device_mode}", kind, [kind] * count, rounded(operation, form, mode))
        for modifiers in [""] if kind == "double" else [".ftz", ".ftz.sat" if name in ("add", "fma") else ""]:
            if name != "sub":
                add(f"{name}.{mode}{modifiers}.{letter}", kind, [kind] * count,
                    rounded(operation, form, mode, modifiers))
    for short, long, width in ("i", "int", 32), ("ui", "uint", 32), ("ll", "ll", 64), ("ull", "ull", 64):
        low = 0 if short[0] == "u" else -2**(width - 1)

        def to_integer(bits, flushes=False):
            number = form.value(bits, flushes)
            if math.isnan(number):
                return 0 if (kind, width) == ("float", 32) else 1 << width - 1
            return to_whole(min(max(number, low), low + 2**width - 1), mode)

        for name in f"{letter}2{short}.{mode}", f"__nv_{kind}2{long}_{device_mode}":
            add(name, f"i{width}", [kind], to_integer)
        if kind == "float":
            add(f"f2{short}.{mode}.ftz", f"i{width}", [kind], lambda bits: to_integer(bits, True))
        for name in f"{short}2{letter}.{mode}", f"__nv_{long}2{kind}_{device_mode}":
            add(name, kind, [f"i{width}"], lambda bits: form.bits(signed(bits, width) if low else bits, mode))
    flushes = kind == "float"
    add(f"d2f.{mode}{'.ftz' * flushes}", "float", ["double"], lambda bits: F32.bits(F64.value(bits), mode, flushes))
add("div.full", "float", ["float"] * 2, rounded(quotient, F32, "rn"))
add("div.full.ftz", "float", ["float"] * 2, rounded(quotient, F32, "rn", "ftz"))
for name in "div.approx.f", "__nv_fast_fdividef":
    add(name, "float", ["float"] * 2, lambda left, right: rounded(quotient, F32, "rn")(
        left, right & F32.sign | F32.largest + 1 if abs(F32.value(right)) > 2**126 else right))
add("fma.rn.relu.bf16x2", "<2 x bfloat>", ["<2 x bfloat>"] * 3, paired(rounded(fused, BF16, "rn", "relu")))
add("fma.rn.ftz.sat.f16", "half", ["half"] * 3, rounded(fused, F16, "rn", "ftz.sat"))
for name in "saturate.f", "__nv_saturatef":
    add(name, "float", ["float"], rounded(lambda x: x, F32, "rn", "sat"))


def on_host(function, form=F32, flushes=False):
    def model(bits):
        try:
            return form.bits(function(form.value(bits, flushes)), "rn", flushes)
        except ValueError:
            return form.bits(math.nan)
        except OverflowError:
            return form.bits(math.inf)
    return model


for name, function in {"ex2.approx{}.f32": lambda x: 2**x, "sin.approx{}.f": math.sin, "cos.approx{}.f": math.cos,
                       "lg2.approx{}.f": lambda x: math.log2(x) if x else -math.inf, "sqrt.approx{}.f": math.sqrt,
                       "rsqrt.approx{}.f": lambda x: quotient(1, math.sqrt(x))}.items():
    for modifier in "", ".ftz":
        add(name.format(modifier), "float", ["float"], on_host(function, F32, bool(modifier)))
add("__nv_rsqrtf", "float", ["float"], on_host(lambda x: quotient(1, math.sqrt(x))))
add("ex2.approx.v2f16", "<2 x half>", ["<2 x half>"], paired(on_host(lambda x: 2**x, F16)))
for name, mode in ("floor", "rm"), ("ceil", "rp"), ("trunc", "rz"), ("round", "rn"):
    add(f"{name}.ftz.f", "float", ["float"],
        on_host(lambda x: math.copysign(to_whole(x, mode), x) if math.isfinite(x) else x, F32, True))

for choose, modifiers in itertools.product([min, max], ["", ".ftz", ".nan", ".xorsign.abs", ".ftz.nan.xorsign.abs"]):
    def extremum(form, left, right):
        numbers = [each for each in (form.value(bits, "ftz" in modifiers) for bits in (left, right)) if each == each]
        if len(numbers) < (2 if "nan" in modifiers else 1):
            return form.bits(math.nan)
        if "abs" in modifiers:
            return form.bits(choose(map(abs, numbers))) | (left ^ right) & form.sign
        return form.bits(choose(numbers, key=lambda each: (each, math.copysign(1, each))))
    add(f"f{choose.__name__}{modifiers}.f", "float", ["float"] * 2, lambda *both: extremum(F32, *both))
    add(f"f{choose.__name__}{modifiers}.f16x2", "<2 x half>", ["<2 x half>"] * 2,
        paired(lambda *both: extremum(F16, *both)))


def converted(bits, source, target, mode="rn", modifiers=""):
    number = source.value(bits)
    return target.bits(0 if "relu" in modifiers and number <= 0 else number, mode, finite="satfinite" in modifiers)


for mode, modifiers in itertools.product(["rn", "rz"], ["", ".relu", ".satfinite"]):
    for name, kind in ("f16", "half"), ("bf16", "bfloat"):
        def narrowed(bits):
            return converted(bits, F32, FORMATS[kind], mode, modifiers)
        add(f"f2{name}.{mode}{modifiers}", kind, ["float"], narrowed)
        add(f"ff2{name}x2.{mode}{modifiers}", f"<2 x {kind}>", ["float"] * 2,
            lambda high, low: narrowed(high) << 16 | narrowed(low))
    add(f"f2tf32.{mode}{modifiers}", "i32", ["float"], lambda bits: converted(bits, F32, TF32, mode, modifiers) << 13)
add("f2tf32.rna", "i32", ["float"], lambda bits: converted(bits, F32, TF32, "rna") << 13)
add("__nv_float2half_rn", "i16", ["float"], lambda bits: converted(bits, F32, F16))
add("__nv_half2float", "float", ["i16"], lambda bits: converted(bits, F16, F32))
for (name, form), relu in itertools.product(SMALL.items(), ["", ".relu"]):
    step, is_byte = 4 if name == "e2m1" else 8, form.sign == 128

    def packed(source, high, low):
        return sum(converted(bits, source, form, "rn", "satfinite" + relu) << at
                   for bits, at in ((high, step), (low, 0)))
    add(f"ff.to.{name}x2.rn{relu}{'' if is_byte else '.satfinite'}", "i16", ["float"] * 2,
        lambda high, low: packed(F32, high, low))
    if is_byte:
        add(f"f16x2.to.{name}x2.rn{relu}", "i16", ["<2 x half>"], lambda pair: packed(F16, *divmod(pair, 1 << 16)))
    add(f"{name}x2.to.f16x2.rn{relu}", "<2 x half>", ["i16"], lambda pair: sum(
        converted(pair >> step * half, form, F16, "rn", relu) << 16 * half for half in (0, 1)))


def permuted(low, high, selector):
    source = (high << 32 | low).to_bytes(8, "little")
    nibbles = [selector >> shift & 15 for shift in (0, 4, 8, 12)]
    return int.from_bytes(bytes(source[each] if each < 8 else 255 * (source[each - 8] > 127) for each in nibbles),
                          "little")


add("prmt", "i32", ["i32"] * 3, permuted)
add("__nv_byte_perm", "i32", ["i32"] * 3, lambda low, high, selector: permuted(low, high, selector & 0x7777))
for name, table in {"f4e": [0x3210, 0x4321, 0x5432, 0x6543], "b4e": [0x5670, 0x6701, 0x7012, 0x0123],
                    "rc8": [0x0000, 0x1111, 0x2222, 0x3333], "ecl": [0x3210, 0x3211, 0x3222, 0x3333],
                    "ecr": [0x0000, 0x1110, 0x2210, 0x3210], "rc16": [0x1010, 0x3232, 0x1010, 0x3232]}.items():
    add(f"prmt.{name}", "i32", ["i32"] * (3 if "4" in name else 2),
        lambda *given: permuted(given[0], given[1], table[given[-1] % 4]))
for sign, letter in ("", "s"), ("u", "u"):
    def read(bits, width=32):
        return bits % (1 << width) if sign else signed(bits, width)
    for names, width, count, model in [
            ("mulhi.{}i __nv_{}mulhi", 32, 2, lambda a, b: read(a) * read(b) >> 32),
            ("mulhi.{}ll __nv_{}mul64hi", 64, 2, lambda a, b: read(a, 64) * read(b, 64) >> 64),
            ("mulhi.{}s", 16, 2, lambda a, b: read(a, 16) * read(b, 16) >> 16),
            ("mul24.{}i __nv_{}mul24", 32, 2, lambda a, b: read(a, 24) * read(b, 24)),
            ("sad.{}i __nv_{}sad", 32, 3, lambda a, b, c: abs(read(a) - read(b)) + c),
            ("__nv_{}hadd", 32, 2, lambda a, b: read(a) + read(b) >> 1),
            ("__nv_{}rhadd", 32, 2, lambda a, b: read(a) + read(b) + 1 >> 1),
            ("__nv_{}min", 32, 2, lambda a, b: min(a, b, key=read)),
            ("__nv_{}llmax", 64, 2, lambda a, b: max(read(a, 64), read(b, 64)))]:
        for name in names.split():
            add(name.format(sign), f"i{width}", [f"i{width}"] * count, model)
    add(f"idp4a.{letter}.s", "i32", ["i32"] * 3,
        lambda a, b, c: c + sum(read(a >> at, 8) * signed(b >> at, 8) for at in (0, 8, 16, 24)))
    for flag in 0, 1:
        add(f"idp2a.{letter}.u", "i32", ["i32", "i32", "i1", "i32"], lambda a, b, high, c: c + sum(
            read(a >> 2 * at, 16) * (b >> 16 * high + at & 255) for at in (0, 8)), (2, flag))
        add(f"flo.{letter}.i32", "i32", ["i32", "i1"], lambda a, shift: (
            32 - length if (length := max(read(a), ~read(a)).bit_length()) and shift else length - 1), (1, flag))
for name, limit in ("clamp", lambda count: min(count, 32)), ("wrap", lambda count: count % 32):
    add(f"bmsk.{name}", "i32", ["i32"] * 2, lambda start, count: 2**limit(count) - 1 << limit(start))
    add(f"zext.{name}", "i32", ["i32"] * 2, lambda bits, count: bits % 2**limit(count))
    add(f"sext.{name}", "i32", ["i32"] * 2, lambda bits, count: limit(count) and signed(bits, limit(count)))
add("fshl.clamp.i32", "i32", ["i32"] * 3, lambda high, low, count: (high << 32 | low) << min(count, 32) >> 32)
add("fshr.clamp.i32", "i32", ["i32"] * 3, lambda high, low, count: (high << 32 | low) >> min(count, 32))
for size, width in ("", 32), ("ll", 64):
    add(f"__nv_popc{size}", "i32", [f"i{width}"], lambda bits: f"{bits:b}".count("1"))
    add(f"__nv_clz{size}", "i32", [f"i{width}"], lambda bits: width - bits.bit_length())
    add(f"__nv_ffs{size}", "i32", [f"i{width}"], lambda bits: (bits & -bits).bit_length())
    add(f"__nv_brev{size}", f"i{width}", [f"i{width}"], lambda bits: int(f"{bits:0{width}b}"[::-1], 2))
for names, test in {"isnanf isnand": math.isnan, "isinff isinfd": math.isinf, "finitef isfinited": math.isfinite,
                    "signbitf signbitd": lambda x: math.copysign(1, x) < 0,
                    "ilogbf ilogb": lambda x: (2**31 - 1 if math.isinf(x) else math.frexp(x)[1] - 1 if abs(x) > 0
                                               else 2**31)}.items():
    for name, kind in zip(names.split(), ["float", "double"]):
        add(f"__nv_{name}", "i32", [kind], lambda bits: test(FORMATS[kind].value(bits)))
add("__nv_double2hiint", "i32", ["double"], lambda bits: bits >> 32)
add("__nv_double2loint", "i32", ["double"], lambda bits: bits)
add("__nv_hiloint2double", "double", ["i32"] * 2, lambda high, low: high << 32 | low)
add("lohi.i2d", "double", ["i32"] * 2, lambda low, high: high << 32 | low)
add("__nv_float_as_int", "i32", ["float"], lambda bits: bits)

wrong = []
for (call, wanted), found in zip(cases, run_calls([call for call, _ in cases])):
    for row, want, [have] in zip(call.rows, wanted, found):
        # A NaN of double precision may have any payload.
        if have != want and not (call.results == ["double"] and all(math.isnan(F64.value(x)) for x in (have, want))):
            wrong.append(f"{call.name}({', '.join(map(hex, row))}) is {have:#x}, not {want:#x}")
            break
assert not wrong, "\n".join(wrong)


def mean_over_half_turn(function):
    return statistics.fmean(function(math.pi * (step + 0.5) / 64) for step in range(64))


NORMAL = statistics.NormalDist()
special = {
    "sinpi": (-3, 3, lambda x: math.sin(math.pi * x)), "cospi": (-3, 3, lambda x: math.cos(math.pi * x)),
    "rcbrt": (0, 9, lambda x: x**(-1 / 3)), "normcdf": (-3, 5, NORMAL.cdf), "normcdfinv": (0, 1, NORMAL.inv_cdf),
    "erfinv": (-1, 1, lambda x: NORMAL.inv_cdf((x + 1) / 2) / 2**0.5),
    "erfcinv": (0, 2, lambda x: -NORMAL.inv_cdf(x / 2) / 2**0.5),
    "erfcx": (-3, 26, lambda x: math.exp(x * x) * math.erfc(x)),
    "cyl_bessel_i0": (-20, 20, lambda x: mean_over_half_turn(lambda t: math.exp(x * math.cos(t)))),
    "cyl_bessel_i1": (-20, 20, lambda x: mean_over_half_turn(lambda t: math.exp(x * math.cos(t)) * math.cos(t))),
    "j0": (-9, 9, lambda x: mean_over_half_turn(lambda t: math.cos(x * math.sin(t)))),
    "j1": (-9, 9, lambda x: mean_over_half_turn(lambda t: math.cos(t - x * math.sin(t)))),
    "rhypot": (-9, 9, lambda x, y: 1 / math.hypot(x, y)), "norm3d": (-9, 9, lambda x, y, z: math.hypot(x, y, z))}
calls, models = [], []
for (name, (low, high, function)), kind in itertools.product(special.items(), ["float", "double"]):
    count = {"rhypot": 2, "norm3d": 3}.get(name, 1)
    rows = [[FORMATS[kind].bits(rng.uniform(low, high)) for _ in range(count)] for _ in range(THREADS)]
    calls.append(Call(f"__nv_{name}{'f' * (kind == 'float')}", [kind], [kind] * count, rows))
    models.append(function)
for order in 2, 3:
    calls.append(Call("__nv_jn", ["double"], ["i32", "double"],
                      [[order, F64.bits(rng.uniform(1, 9))] for _ in range(THREADS)]))
    models.append(lambda _, x, n=order: mean_over_half_turn(lambda t: math.cos(n * t - x * math.sin(t))))
for call, function, found in zip(calls, models, run_calls(calls)):
    form = FORMATS[call.results[0]]
    for row, [have] in zip(call.rows, found):
        want = function(*map(form.value, row))
        assert math.isclose(form.value(have), want, rel_tol=1e-7 if form == F32 else 1e-11), (call.name, row, want)
