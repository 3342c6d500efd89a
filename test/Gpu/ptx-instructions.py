# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""The instructions that `llc` seldom writes must do what the PTX manual says, on awkward inputs."""

import math
import struct
from fractions import Fraction
from random import Random

import inline_ptx
from words import signed

# Each case reads a, b and c and writes d. These have 32 bits; A to D have 64, and ha to hd have 16.
FRAME = """{{ .reg .b64 A, B, C, D; .reg .b32 a, b, c, d, t<2>; .reg .b16 ha, hb, hd; .reg .pred p, q, r;
mov.b64 A, $1; mov.b64 B, $2; mov.b64 C, $3; cvt.u32.u64 a, A; cvt.u32.u64 b, B; cvt.u32.u64 c, C;
mov.b32 {{ha, _}}, a; mov.b32 {{hb, _}}, b; setp.lt.s32 r, c, 0; mov.b64 D, 0; mov.b32 d, 0; mov.b16 hd, 0;
{} cvt.u32.u16 t0, hd; or.b32 d, d, t0; cvt.u64.u32 A, d; or.b64 $0, D, A; }}"""
FORMATS = {"f16": (5, 10), "bf16": (8, 7), "f32": (8, 23), "f64": (11, 52)}
ROUNDINGS = {"rn": round, "rz": math.trunc, "rm": math.floor, "rp": math.ceil}
cases = []


def case(text, bits, model):
    """The model gets the inputs cut to that many bits. Where it returns None, any result is right."""
    cases.append((text + ";", bits, model))


def typed(word, type):
    return signed(word, int(type[1:])) if type[0] == "s" else word % 2 ** int(type[1:])


def clamp(number, type):
    low = -2 ** (int(type[1:]) - 1) if type[0] == "s" else 0
    return max(low, min(number, low + 2 ** int(type[1:]) - 1))


def real(word, type="f32"):
    if type == "bf16":
        return real(word << 16)
    code, size = {"f16": ("e", 2), "f32": ("f", 4), "f64": ("d", 8)}[type]
    return struct.unpack("<" + code, (word % 256 ** size).to_bytes(size, "little"))[0]


def encoded(number, type="f32", rounding="rn"):
    """Returns the bits of the float that the number rounds to, or None for a NaN."""
    exponent_bits, fraction_bits = FORMATS[type]
    if number != number:
        return None
    sign = (math.copysign(1, number) < 0 if isinstance(number, float) else number < 0) << exponent_bits + fraction_bits
    infinity, least = 2 ** exponent_bits - 1 << fraction_bits, 2 - 2 ** (exponent_bits - 1)
    if number in (0, math.inf, -math.inf):
        return sign | (infinity if number else 0)
    # Its denominator is a power of two.
    exponent = max(least, Fraction(number).numerator.bit_length() - Fraction(number).denominator.bit_length())
    digits = abs(ROUNDINGS[rounding](Fraction(number) / Fraction(2) ** (exponent - fraction_bits)))
    stays_finite = rounding in ("rz", "rp" if sign else "rm")
    return sign | min((exponent - least << fraction_bits) + digits, infinity - stays_finite)


def flushed(word):
    return word if word is None or word & 0x7F800000 else word & 0x80000000


def unit(number):
    return min(number, 1.0) if number > 0 else 0.0


def from_bits(bit_at, bits=32):
    return sum(bit_at(index) << index for index in range(bits))


def field(a, b, c, bits, is_signed):
    start, length = b % 256, c % 256
    sign = is_signed and length and a >> min(start + length - 1, bits - 1) & 1
    return from_bits(lambda i: a >> start + i & 1 if i < length and start + i < bits else sign, bits)


def permuted(a, b, c):
    def byte(selector):
        chosen = (b << 32 | a) >> selector % 8 * 8 & 255
        return chosen if selector < 8 else chosen // 128 * 255
    return sum(byte(c >> 4 * index & 15) << 8 * index for index in range(4))


def pair(low, high):
    return None if None in (low, high) else low % 2 ** 16 | high % 2 ** 16 << 16


case("shl.b32 d, a, b", 32, lambda a, b, c: a << min(b, 32))
case("shr.u32 d, a, b", 32, lambda a, b, c: a >> b)
case("shr.s32 d, a, b", 32, lambda a, b, c: signed(a) >> b)
case("shr.s64 D, A, b", 64, lambda a, b, c: signed(a, 64) >> b % 2 ** 32)
case("shl.b16 hd, ha, b", 32, lambda a, b, c: (a << min(b, 16)) % 2 ** 16)
case("shl.b32 d, a, 32; shr.s32 t0, a, 40; xor.b32 d, d, t0", 32, lambda a, b, c: signed(a) >> 31)
case("shf.l.clamp.b32 d, a, b, c", 32, lambda a, b, c: (b << 32 | a) << min(c, 32) >> 32)
case("shf.r.wrap.b32 d, a, b, c", 32, lambda a, b, c: (b << 32 | a) >> c % 32)
case("bfe.u32 d, a, b, c", 32, lambda a, b, c: field(a, b, c, 32, False))
case("bfe.s32 d, a, b, c", 32, lambda a, b, c: field(a, b, c, 32, True))
case("bfe.s64 D, A, b, c", 64, lambda a, b, c: field(a, b, c, 64, True))
case("bfi.b32 d, a, 0x12345678, b, c", 32, lambda a, b, c: from_bits(
    lambda i: (a >> i - b % 256 if 0 <= i - b % 256 < c % 256 else 0x12345678 >> i) & 1))
for table in [0, 255, 0xF8, 0xC0, 0x96, *Random(0).sample(range(256), 12)]:
    case(f"lop3.b32 d, a, b, c, {table}", 32, lambda a, b, c, table=table: from_bits(
        lambda i: table >> (a >> i & 1) * 4 + (b >> i & 1) * 2 + (c >> i & 1) & 1))
case("prmt.b32 d, a, b, c", 32, permuted)
case("prmt.b32.rc8 d, a, b, c", 32, lambda a, b, c: permuted(a, b, c % 4 * 0x1111))
case("cnot.b32 d, a", 32, lambda a, b, c: a == 0)
case("bfind.u32 d, a", 32, lambda a, b, c: a.bit_length() - 1)
case("bmsk.wrap.b32 d, a, b", 32, lambda a, b, c: 2 ** (b % 32) - 1 << a % 32)
case("szext.clamp.u32 d, a, b", 32, lambda a, b, c: a % 2 ** min(b, 32))
case("add.sat.s32 d, a, b", 32, lambda a, b, c: clamp(signed(a) + signed(b), "s32"))
case("sub.sat.s32 d, a, b", 32, lambda a, b, c: clamp(signed(a) - signed(b), "s32"))
case("mad.hi.sat.s32 d, a, b, c", 32, lambda a, b, c: clamp((signed(a) * signed(b) >> 32) + signed(c), "s32"))
case("mad.wide.s32 D, a, b, C", 64, lambda a, b, c: signed(a) * signed(b) + c)
case("mul24.hi.s32 d, a, b", 32, lambda a, b, c: signed(a, 24) * signed(b, 24) >> 16)
case("mad24.lo.u32 d, a, b, c", 32, lambda a, b, c: a % 2 ** 24 * (b % 2 ** 24) + c)
case("add.cc.u32 t0, a, b; addc.cc.u32 t0, c, -1; addc.u32 d, t0, 0", 32,
     lambda a, b, c: (total := c + 2 ** 32 - 1 + (a + b >> 32)) + (total >> 32))
case("sub.cc.u32 t0, a, b; subc.u32 d, c, 0", 32, lambda a, b, c: c - (a < b))
case("or.b32 b, b, 1; div.s32 d, a, b", 32, lambda a, b, c: math.trunc(Fraction(signed(a), signed(b | 1))))
case("div.s32 d, a, -1", 32, lambda a, b, c: -a)
case("sad.s32 d, a, b, c", 32, lambda a, b, c: abs(signed(a) - signed(b)) + c)
case("dp4a.s32.u32 d, a, b, c", 32,
     lambda a, b, c: c + sum(signed(a >> at, 8) * (b >> at & 255) for at in (0, 8, 16, 24)))
case("max.relu.s16x2 d, a, b", 32,
     lambda a, b, c: pair(*[max(signed(a >> at, 16), signed(b >> at, 16), 0) for at in (0, 16)]))
case("setp.hs.xor.u32 p|q, a, b, !r; @p add.u32 d, d, 1; @!q add.u32 d, d, 2", 32,
     lambda a, b, c: ((a >= b) != (signed(c) >= 0)) + 2 * ((a < b) == (signed(c) >= 0)))
case("setp.lt.f16x2 p|q, a, b; selp.b32 d, 1, 0, p; @q add.u32 d, d, 2", 32,
     lambda a, b, c: (real(a, "f16") < real(b, "f16")) + 2 * (real(a >> 16, "f16") < real(b >> 16, "f16")))
case("set.gtu.or.f32.f32 d, a, b, r", 32, lambda a, b, c: encoded(float(not real(a) <= real(b) or signed(c) < 0)))
case("set.le.u32.s32 d, a, b", 32, lambda a, b, c: -(signed(a) <= signed(b)))
case("set.eq.u32.f16x2 d, a, a", 32, lambda a, b, c: pair(*[-(not math.isnan(real(a >> at, "f16"))) for at in (0, 16)]))
case("slct.ftz.b32.f32 d, a, b, c", 32, lambda a, b, c: a if real(flushed(c)) >= 0 else b)
case("testp.subnormal.f32 p, a; selp.b32 d, 1, 0, p", 32, lambda a, b, c: flushed(a) != a)
case("mul.ftz.f32 d, a, b", 32, lambda a, b, c: flushed(encoded(real(flushed(a)) * real(flushed(b)))))
case("mul.sat.f32 d, a, b", 32, lambda a, b, c: encoded(unit(real(a) * real(b))))
case("mul.f32 d, a, -1.5e+1", 32, lambda a, b, c: encoded(real(a) * -15))
case("copysign.f32 d, a, b", 32, lambda a, b, c: a & 2 ** 31 | b % 2 ** 31)
case("fma.rn.relu.f16 hd, ha, hb, hb", 32, lambda a, b, c: encoded(
    0.0 if (total := real(a, "f16") * real(b, "f16") + real(b, "f16")) <= 0 else total, "f16"))
case("cvt.sat.f32.f32 d, a", 32, lambda a, b, c: encoded(unit(real(a))))
case("cvt.rn.bf16.f16 hd, ha", 32, lambda a, b, c: encoded(real(a, "f16"), "bf16"))
case("cvt.rz.f16x2.f32 d, a, b", 32, lambda a, b, c: pair(*[encoded(real(x), "f16", "rz") for x in (b, a)]))
case("cvt.rn.bf16x2.f32 d, a, b", 32, lambda a, b, c: pair(*[encoded(real(x), "bf16") for x in (b, a)]))
case("cvt.rna.tf32.f32 d, a", 32, lambda a, b, c: a + 0x1000 & ~0x1FFF if abs(real(a)) < 1e38 else None)
case("cvt.rn.f16x2.e5m2x2 d, ha", 32,
     lambda a, b, c: pair(*[encoded(real(x, "f16"), "f16") for x in (a << 8, a & 0xFF00)]))
case("and.b16 ha, ha, 0xBFBF; cvt.rn.f16x2.e4m3x2 t0, ha; cvt.rn.satfinite.e4m3x2.f16x2 hd, t0", 32,
     lambda a, b, c: a & 0xBFBF)
case("cvt.rn.satfinite.e4m3x2.f32 hd, 1e9, -1.0", 32, lambda a, b, c: 0x7EB8)
case("{ .reg .s8 s<4>; mov.b32 {s0, s1, s2, s3}, a; cvt.rn.f32.s8 d, s2; } mov.b32 d, d", 32,
     lambda a, b, c: encoded(signed(a >> 16, 8)))
for text, result in [("ex2.approx.ftz.f32 d, 3.0", 8), ("lg2.approx.f32 d, 0.25", -2), ("rcp.approx.f32 d, 4.0", 0.25),
                     ("rcp.approx.ftz.f32 d, 4.0", 0.25), ("sqrt.approx.f32 d, 9.0", 3), ("tanh.approx.f32 d, 99.0", 1),
                     ("rsqrt.approx.f32 d, 4.0", 0.5), ("div.full.f32 d, 3.0, 4.0", 0.75), ("cos.approx.f32 d, 0.0", 1),
                     ("div.approx.ftz.f32 d, 3.0, 4.0", 0.75), ("min.xorsign.abs.f32 d, -3.0, 2.0", -2)]:
    case(text, 32, lambda a, b, c, result=result: encoded(result))
for to, source in [("s8", "s32"), ("u8", "s32"), ("s16", "u32"), ("u16", "u32"), ("s32", "u32"), ("u32", "s8")]:
    case(f"cvt.sat.{to}.{source} d, a", 32, lambda a, b, c, to=to, source=source: clamp(typed(a, source), to))
for mode, function in ROUNDINGS.items():
    case(f"mul.{mode}.f32 d, a, b", 32, lambda a, b, c, mode=mode: encoded(real(a) * real(b), "f32", mode))
    case(f"sub.{mode}.f32 d, a, b", 32, lambda a, b, c, mode=mode: encoded(
        Fraction(real(a)) - Fraction(real(b)), "f32", mode) if math.isfinite(real(a) - real(b))
        and real(a) != real(b) else None)
    case(f"cvt.{mode}.f16.f32 hd, a", 32, lambda a, b, c, mode=mode: encoded(real(a), "f16", mode))
    case(f"cvt.{mode}.f32.s64 d, A", 64, lambda a, b, c, mode=mode: encoded(signed(a, 64), "f32", mode))
    for to, register in [("s16", "d"), ("u32", "d"), ("s64", "D")]:
        case(f"cvt.{mode}i.{to}.f32 {register}, a", 64 if to == "s64" else 32,
             lambda a, b, c, to=to, function=function: (to == "s64") << 63 if math.isnan(real(a))
             else clamp(function(max(-1e30, min(real(a), 1e30))), to))

random = Random(0)
inputs = [[inline_ptx.awkward_word(random) for _ in range(3)] for _ in range(96)] + [[2 ** 31] * 3, [0] * 3]
functions = "".join(
    f"define i64 @f{index}(i64 %a, i64 %b, i64 %c) {{\n"
    f"%d = {inline_ptx.asm('i64', FRAME.format(text), '=l,l,l,l', 'i64 %a', 'i64 %b', 'i64 %c')}\nret i64 %d\n}}\n"
    for index, (text, _, _) in enumerate(cases))
results = inline_ptx.results_of(functions, [f"f{index}" for index in range(len(cases))], inputs)
wrong = {}
for (text, bits, model), column in zip(cases, results):
    wanted = [model(*[word % 2 ** bits for word in row]) for row in inputs]
    assert wanted.count(None) < len(inputs) / 2, text
    for row, want, got in zip(inputs, wanted, column):
        if want is not None and want % 2 ** bits != got:
            wrong[text] = [hex(word) for word in (*row, want % 2 ** bits, got)]
assert not wrong, wrong
