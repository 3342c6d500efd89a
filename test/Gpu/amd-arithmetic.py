# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""AMD's instructions within one lane give what their definitions do."""

import math
import random
import statistics
import struct

from amd_kernels import kernel, require_words, word_at
from launch import faults
from words import signed

THREADS = 96
rng = random.Random(3)


def real(word):
    return struct.unpack("<f", struct.pack("<I", word))[0]


def word_of(number):
    return struct.unpack("<I", struct.pack("<f", number))[0]


def fields(word, count, is_signed):
    bits = 32 // count
    return [signed(word >> i * bits, bits) if is_signed else (word >> i * bits) % 2**bits for i in range(count)]


def dot(count, is_signed, clamps):
    def model(a, b, c):
        total = sum(x * y for x, y in zip(fields(a, count, is_signed), fields(b, count, is_signed)))
        total += signed(c) if is_signed else c
        return total if not clamps else max(-2**31, min(total, 2**31 - 1)) if is_signed else min(total, 2**32 - 1)
    return model


def perm(a, b, c):
    source = struct.pack("<II", b, a)
    table = [*source, *(255 * (source[i] >= 128) for i in (1, 3, 5, 7)), 0]
    return int.from_bytes(bytes(table[pick] if pick < 13 else 255 for pick in struct.pack("<I", c)), "little")


def half_toward_zero(number):
    nearest = struct.unpack("<H", struct.pack("<e", max(-65504, min(number, 65504))))[0]
    return nearest - (abs(struct.unpack("<e", struct.pack("<H", nearest))[0]) > abs(number))


def small_floats(fraction_bits, is_own):
    """Maps each byte that is a finite number to it."""
    bias = 2**(6 - fraction_bits) - 1 + is_own
    count = 128 if is_own else 127 if fraction_bits == 3 else 124
    sizes = [(byte % 2**fraction_bits / 2**fraction_bits + (byte >> fraction_bits > 0))
             * 2.0**(max(byte >> fraction_bits, 1) - bias) for byte in range(count)]
    return dict(enumerate(sizes)) | {128 + byte: -size for byte, size in enumerate(sizes) if byte or not is_own}


def nearest_byte(table, number):
    return min(table, key=lambda byte: (abs(table[byte] - number), byte % 2, byte // 128 != (number < 0)))


def any_word():
    return rng.choice([rng.getrandbits(32), rng.getrandbits(32), 2**31 - rng.randrange(-99, 99), 2**32 - 1])


def floats(low, high):
    return lambda: word_of(rng.choice([1, -1]) * 2**rng.uniform(low, high))


def positive():
    return word_of(2**rng.uniform(-20, 20))


def cases(chip):
    """Each has a call of the words A, B and C or the floats X, Y and Z, how to make each operand, and a model."""
    for name, bits in ("fp8", 3), ("bf8", 2):
        table = small_floats(bits, chip == "gfx942")
        top = math.log2(max(table.values()))

        def packed():
            return int.from_bytes(bytes(rng.choices(list(table), k=4)), "little")
        yield f"float @.cvt.f32.{name}(i32 A, i32 2)", [packed], lambda a: word_of(table[a >> 16 & 255])
        yield f"<2 x float> @.cvt.pk.f32.{name}(i32 A, i1 1)", [packed], lambda a: word_of(table[a >> 24])
        yield (f"i32 @.cvt.pk.{name}.f32(float X, float Y, i32 C, i1 1)", [floats(-20, top)] * 2 + [any_word],
               lambda a, b, c: nearest_byte(table, real(b)) << 24 | nearest_byte(table, real(a)) << 16 | c % 2**16)
        yield "void @.s.setreg(i32 1473, i32 1)", [], None
        yield (f"i32 @.cvt.pk.{name}.f32(float X, float Y, i32 0, i1 0)", [floats(top - 2, top + 3)] * 2,
               lambda a, b: nearest_byte(table, real(b)) << 8 | nearest_byte(table, real(a)))
        yield "void @.s.setreg(i32 1473, i32 0)", [], None
        if chip == "gfx942":
            yield f"i32 @.cvt.pk.{name}.f32(float X, float X, i32 0, i1 0)", [floats(top + 1, 40)], lambda a: 0x8080
    if chip != "gfx942":
        return
    words = [any_word] * 3
    yield "i32 @.perm(i32 A, i32 B, i32 C)", words[:2] + [lambda: rng.getrandbits(32) & 0x0F0F0F0F], perm
    yield "i32 @.alignbyte(i32 A, i32 B, i32 C)", words, lambda a, b, c: (a << 32 | b) >> c % 4 * 8
    yield "i32 @.ubfe.i32(i32 A, i32 B, i32 C)", words, lambda a, b, c: a >> b % 32 & (1 << c % 32) - 1
    yield ("i32 @.sbfe.i32(i32 A, i32 B, i32 C)", words,
           lambda a, b, c: c % 32 and signed(signed(a) >> b % 32, c % 32))
    yield "i32 @.mul.i24.i32(i32 A, i32 B)", words[:2], lambda a, b: signed(a, 24) * signed(b, 24)
    yield "i32 @.mulhi.u24(i32 A, i32 B)", words[:2], lambda a, b: a % 2**24 * (b % 2**24) >> 32
    yield "i32 @__ockl_mul_hi_u32(i32 A, i32 B)", words[:2], lambda a, b: a * b >> 32
    for count in 4, 8:
        for sign in "su":
            for clamps in 0, 1:
                yield (f"i32 @.{sign}dot{count}(i32 A, i32 B, i32 C, i1 {clamps})", words,
                       dot(count, sign == "s", clamps))
    yield ("i32 @.sudot4(i1 1, i32 A, i1 0, i32 B, i32 C, i1 0)", words,
           lambda a, b, c: c + sum(x * y for x, y in zip(fields(a, 4, True), fields(b, 4, False))))
    yield ("float @.fdot2(<2 x half> <half 2.0, half 3.0>, <2 x half> <half 5.0, half -7.0>, float X, i1 0)",
           [floats(0, 9)], lambda a: word_of(real(a) - 11))
    yield ("float @.fmed3.f32(float X, float Y, float Z)", [floats(-3, 3)] * 3,
           lambda *three: sorted(three, key=real)[1])
    yield ("<2 x half> @.cvt.pkrtz(float X, float Y)", [floats(-28, 18)] * 2,
           lambda a, b: half_toward_zero(real(b)) << 16 | half_toward_zero(real(a)))
    yield "float @.exp2.f32(float X)", [floats(-4, 6.9)], lambda a: word_of(2**real(a))
    yield "float @.exp2.f32(float X)", [lambda: word_of(rng.uniform(-149, -127))], lambda a: 0
    yield "float @.log.f32(float X)", [positive], lambda a: word_of(math.log2(real(a)))
    yield "float @.log.f32(float X)", [lambda: rng.getrandbits(23)], lambda a: word_of(-math.inf)
    yield "float @.rcp.f32(float X)", [floats(-20, 20)], lambda a: word_of(1 / real(a))
    yield "float @.rsq.f32(float X)", [positive], lambda a: word_of(real(a)**-0.5)
    yield "float @.sqrt.f32(float X)", [positive], lambda a: word_of(real(a)**0.5)
    yield "float @.sin.f32(float X)", [floats(-4, 2)], lambda a: word_of(math.sin(math.tau * real(a)))
    yield "float @.fract.f32(float X)", [floats(-4, 9)], lambda a: word_of(real(a) % 1)
    yield "float @.frexp.mant.f32(float X)", [floats(-9, 9)], lambda a: word_of(math.frexp(real(a))[0])
    yield "i32 @.frexp.exp.i32.f32(float X)", [floats(-9, 9)], lambda a: math.frexp(real(a))[1]
    yield "i32 @__ocml_ilogb_f32(float X)", [floats(-140, 9)], lambda a: math.frexp(real(a))[1] - 1
    yield "i32 @__ocml_isnan_f32(float X)", [any_word], lambda a: math.isnan(real(a))
    yield "i32 @__ocml_signbit_f32(float X)", [any_word], lambda a: a >> 31
    yield ("float @__ocml_pown_f32(float X, i32 B)", [floats(-2, 2), lambda: rng.randrange(-30, 30)],
           lambda a, b: word_of(real(a)**b))
    yield ("float @__ocml_ncdfinv_f32(float X)", [lambda: word_of(rng.random())],
           lambda a: word_of(statistics.NormalDist().inv_cdf(real(a))))
    yield ("float @__ocml_i0_f32(float X)", [floats(-2, 3)],
           lambda a: word_of(sum((real(a) / 2)**(2 * k) / math.factorial(k)**2 for k in range(40))))


for chip in "gfx942", "gfx950":
    lines, given, wanted, titles, declarations = [], [], [], [], set()
    for n, (call, makers, model) in enumerate(cases(chip)):
        if not model:
            lines.append(f"call {call}")
            continue
        operands = [[make() for _ in range(THREADS)] for make in makers]
        titles.append(f"{chip}: {call}")
        for column, word, number in zip(operands, "ABC", "XYZ"):
            lines += [*word_at(f"at{word}{n}", "in", len(given)),
                      f"%{word}{n} = load i32, ptr addrspace(1) %at{word}{n}",
                      f"%{number}{n} = bitcast i32 %{word}{n} to float"]
            call = call.replace(f" {word}", f" %{word}{n}").replace(f" {number}", f" %{number}{n}")
            given += column
        type = call.split(" @")[0]
        if "@__" in call:
            declarations.add("declare " + call.replace(f"{n},", ",").replace(f"{n})", ")"))
        lines += [f"%v{n} = call {call}", *word_at(f"to{n}", "out", len(wanted))]
        lines += ([f"%high{n} = extractelement {type} %v{n}, i32 1", f"store float %high{n}, ptr addrspace(1) %to{n}"]
                  if type == "<2 x float>" else [f"store {type} %v{n}, ptr addrspace(1) %to{n}"])
        wanted += map(model, *operands)
    require_words(kernel(lines, chip, "\n".join(declarations)), THREADS, given, wanted, titles)

PACK = "call i32 @.cvt.pk.fp8.f32(float 1.0, float undef, i32 poison, i1 0)"
for chip, call, kept, code in [("gfx942", PACK, 0xFF, None), ("gfx942", PACK, 0x100, "uninitialised-read"),
                               ("gfx942", PACK, 0x10000, "uninitialised-read"),
                               ("gfx90a", PACK, 0xFF, "run-unsupported"),
                               ("gfx942", "call i32 @.perm(i32 undef, i32 1, i32 1024)", 0xFF, None),
                               ("gfx942", "call i32 @.perm(i32 undef, i32 1, i32 1024)", 0x100, "uninitialised-read")]:
    text = kernel([f"%v = {call}", f"%kept = and i32 %v, {kept}", "store i32 %kept, ptr addrspace(1) %out"], chip)
    found = faults(text, "--arg=i32[1]=0", "--arg=null")
    assert [each[0] for each in found] == [code] * bool(code), (chip, call, kept, found)
