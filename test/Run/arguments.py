# REQUIRES: numpy
# RUN: rm -rf %t && mkdir %t && cd %t && %numpy %s
"""Values of every kind reach a function and come back, as text and through NumPy's files."""

import subprocess
from pathlib import Path

import numpy as np
from launch import faults, refusal, results


def echo(type):
    return f"func.func @f(%x: {type}) -> {type} {{\n  return %x : {type}\n}}\n"


def on(triple, text):
    return f'module attributes {{llvm.target_triple = "{triple}"}} {{\n{text}}}\n'


def saved(name, array):
    np.save(name, array)
    return f"{name}.npy"


def is_saved(name, array):
    got = np.load(f"out/{name}.npy")
    return got.dtype == array.dtype.newbyteorder("=") and np.array_equal(got, array)


for type, given, shown in [
        ("i1", "true", "true"), ("i8", "255", "-1"), ("ui8", "255", "255"), ("i128", str(-2**100), str(-2**100)),
        ("index", "0x10", "16"), ("f32", "0.1", "0.1"), ("f64", "-inf", "-inf"), ("bf16", "nan", "nan"),
        ("f80", "0.1", "0.1"), ("f8E4M3FN", "440", "448.0"), ("f4E2M1FN", "-6", "-6.0"),
        ("complex<f32>", "[1, -2]", "[1.0, -2.0]"), ("vector<2x2xi8>", "[[1, 2], [3, 4]]", "[[1, 2], [3, 4]]"),
        ("vector<[2]xf16>", "1.5", "[1.5, 1.5, 1.5, 1.5]"), ("vector<3xi1>", "1,0,1", "[true, false, true]"),
        ("memref<f32>", "f32[]=2", "2.0"), ("memref<?xi4>", "i4[2]=[-8, 7]", "[-8, 7]"),
        ("memref<0x3xf32>", "f32[0,3]", "[]"), ("tensor<*xindex>", "index[1,2]=iota", "[[0, 1]]"),
        ("memref<2xvector<2xf32>>", "f32[2,2]=iota", "[[0.0, 1.0], [2.0, 3.0]]"),
        ("memref<2xf32>", "f32[2]=unset", "[unset, unset]")]:
    assert results(echo(type), f"--arg={given}") == [shown], type

for type, given, why in [
        ("i8", "256", "does not fit in i8"), ("f16", "1e6", "does not fit"), ("f32", "one", "is not a value of f32"),
        ("f4E2M1FN", "inf", "does not fit"), ("f4E2M1FN", "nan", "does not fit"), ("f4E2M1FN", "9", "does not fit"),
        ("f8E8M0FNU", "-1", "does not fit"), ("vector<4xi8>", "1,2", "2 numbers, not 4"),
        ("i32", "i32[2]", "takes no i32[2]"), ("memref<4xf32>", "1", "takes FILE.npy"),
        ("memref<4xf32>", "f32[5]", "it is f32[5]"), ("memref<4xi1>", "i8[4]", "it is i8[4]"),
        ("memref<4xf64>", saved("whole", np.arange(4, dtype=np.int64)), "it is i64[4]"),
        ("memref<4xbf16>", saved("half", np.ones(4, np.float16)), "it is f16[4]"),
        ("memref<4xvector<3xf32>>", "", "cannot make elements"), ("memref<?xi8>", "i8[9999999999]", "is larger")]:
    assert why in refusal(echo(type), f"--arg={given}"), (type, given)

# What is made up is the same on each run, and differs from lane to lane.
for type in ("vector<2x2xf32>", "complex<f64>", "!llvm.struct<(i8, f32, ptr)>", "tensor<?x2xbf16>",
             "memref<2xcomplex<f32>>", "memref<*xi16>", "memref<3xf8E5M2>"):
    first, again, other = (results(echo(type), f"--seed={seed}") for seed in (1, 1, 2))
    assert first == again != other, type

# Each of NumPy's types comes back, whatever the order of its bytes and its dimensions.
numbers = np.arange(-3, 3).reshape(2, 3)
for element, name in [("i1", "?"), ("i8", "i1"), ("ui16", ">u2"), ("i24", "i4"), ("index", "i8"), ("f16", "f2"),
                      ("f32", ">f4"), ("f64", "f8"), ("complex<f32>", "c8"), ("complex<f64>", ">c16")]:
    array = np.asfortranarray((numbers * (1 + 2j) if "c" in name else numbers).astype(name))
    results(echo(f"memref<2x?x{element}>"), "--arg=" + saved("in", array), "--save=out")
    assert is_saved("arg0", array) and is_saved("result0", array), element
assert results(echo("memref<1xbf16>"), "--arg=" + saved("in", np.uint16([0x3FC0]))) == ["[1.5]"]
assert results(echo("complex<f32>"), "--arg=" + saved("in", np.complex64(1 + 2j)), "--save=out") == ["[1.0, 2.0]"]
assert is_saved("result0", np.complex64(1 + 2j))


def doubling(type, element="i32"):
    return f"""func.func @f(%m: {type}) -> ({type}, index) {{
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %old = memref.load %m[%one, %two] : {type}
  %new = arith.addi %old, %old : {element}
  memref.store %new, %m[%one, %one] : {type}
  return %m, %two : {type}, index
}}
"""


def is_doubled(text, *options, dtype=np.int32):
    before = numbers.astype(dtype) - 300
    after = before.copy()
    after[1, 1] = 2 * before[1, 2]
    found = results(text, "--arg=" + saved("in", before), "--save=out", *options)
    return (found == [str(after.tolist()), "2"] and is_saved("arg0", after) and is_saved("result0", after)
            and is_saved("result1", np.int64(2)))


def lowering(functions, memrefs=""):
    return (f"--pass-pipeline=finalize-memref-to-llvm{{{memrefs}}},convert-arith-to-llvm{{{memrefs}}},"
            f"convert-func-to-llvm{{{functions}}},reconcile-unrealized-casts")


PLAIN = doubling("memref<2x3xi32>")
for type in ("memref<2x3xi32, strided<[1, 2]>>", "memref<?x?xi32, strided<[?, 2], offset: 5>>",
             "memref<2x3xi32, strided<[?, ?], offset: ?>>", "memref<2x3xi32, 3>"):
    assert is_doubled(doubling(type)), type
for triple in "i686-linux-gnu", "powerpc-linux-gnu", "s390x-linux-gnu", "wasm32":
    assert is_doubled(on(triple, PLAIN)), triple
for level in range(4):
    assert is_doubled(PLAIN, f"-O{level}"), level
assert is_doubled(PLAIN, lowering("use-bare-ptr-memref-call-conv"))
assert is_doubled(on("mips-linux-gnu", doubling("memref<2x3xindex>", "index")),
                  lowering("index-bitwidth=32", "index-bitwidth=32"), dtype=np.int64)

# An array stands for a whole descriptor of a function that is lowered already, whose wrapper is no rival.
wrapped = PLAIN.replace("index) {", "index) attributes {llvm.emit_c_interface} {")
lowered = subprocess.run(["mlir-opt", "--convert-to-llvm"], input=wrapped, capture_output=True, text=True).stdout
results(lowered, "--arg=i32[2,3]=iota", "--save=out")
assert is_saved("arg0", np.int32([[0, 1, 2], [3, 10, 5]]))

FIRST_BYTE = "llvm.func @f(%p: !llvm.ptr) -> i8 {\n  %b = llvm.load %p : !llvm.ptr -> i8\n  llvm.return %b : i8\n}\n"
for triple, byte in ("armv7-linux-gnueabi", "2"), ("powerpc64-linux-gnu", "1"):
    assert results(on(triple, FIRST_BYTE), "--arg=i16[1]=0x0102") == [byte]
assert results(FIRST_BYTE, '--arg="A"') == ["65"]

# An expectation names the first wrong element, and what wrote it.
want = np.int32([[0, 1, 2], [3, 10, 5]])
assert not faults(PLAIN, "--arg=i32[2,3]=iota", "--expect=0:" + saved("want", want))
want[1, 1:] = 11
for option, name in ("0", "argument 0"), ("r0", "result 0"):
    for level in [], ["-O2"]:
        [(code, line, message)] = faults(PLAIN, "--arg=i32[2,3]=iota", f"--expect={option}:{saved('want', want)}",
                                         *level)
        assert code == "wrong-result" and line.startswith("memref.store"), (line, message)
        assert message.startswith(f"element [1, 1] of {name} is 10, but 11 is expected"), message
want[0, 2] = 7
assert "[0, 2] of argument 0 is 2, but 7 is expected; nothing writes it" in faults(
    PLAIN, "--arg=i32[2,3]=iota", "--expect=0:" + saved("want", want))[0][2]
assert "but f32[2,3] is expected" in refusal(PLAIN, "--expect=0:" + saved("want", np.float32(want)))
assert "but i32[3,2] is expected" in refusal(PLAIN, "--expect=0:" + saved("want", want.T))
assert "no buffer or result" in refusal(PLAIN, "--expect=r2:want.npy")
near = "--expect=r0:" + saved("want", np.float32(1.001))
assert faults(echo("f32"), "--arg=1", near) and not faults(echo("f32"), "--arg=1", near, "--tolerance=0.01")

# A function may free what it is given, and return what it has not filled.
OWNER = """func.func @f(%given: memref<2xf32>) -> memref<2xf32> {
  %lost = memref.alloc() : memref<4xf32>
  %kept = memref.alloc() : memref<2xf32>
  memref.dealloc %given : memref<2xf32>
  return %kept : memref<2xf32>
}
"""
assert results(OWNER) == ["[unset, unset]"]
assert [fault[:2] for fault in faults(OWNER, "--leaks")] == [("memory-leak", "%lost = memref.alloc() : memref<4xf32>")]
assert faults(OWNER.replace("return %kept", "return %given"))[0][0] == "use-after-free"

# The function may be anywhere in the file, and what it calls in another.
CALLER = """func.func private @twice(i32) -> i32
func.func @g(%x: i32) -> i32 {
  %y = call @twice(%x) : (i32) -> i32
  return %y : i32
}
"""
Path("twice.ll").write_text("define i32 @twice(i32 %x) {\n  %y = shl i32 %x, 1\n  ret i32 %y\n}\n")
for text in CALLER, f"{PLAIN}module @inner {{\n{CALLER}}}\n", f"{PLAIN}// -----\n{CALLER}":
    assert results(text, "--function=g", "--arg=21", "--link=twice.ll") == ["42"]
    assert faults(text, "--function=g")[0][:2] == ("run-unsupported", "%y = call @twice(%x) : (i32) -> i32")
INNER = f"module @inner {{\n{echo('i8')}}}\n"
for text, *options in [(f"module {{\n{INNER}}}\n",), (f"// A comment.\n// -----\n{echo('i8')}",),
                       (INNER.replace("i8", "f32") + echo("i8"),),
                       (f"{PLAIN}// -----\n{echo('i8').replace('@f', '@main')}",),
                       (f"func.func private @f()\n{INNER}", "--function=f")]:
    assert results(text, "--arg=5", *options) == ["5"], text
