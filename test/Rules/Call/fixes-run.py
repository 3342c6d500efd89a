# RUN: %python %s
"""Each fix leaves a program that is clean, and prints what C would, at -O0 and at -O2."""

import subprocess

from lsp import Client, apply_edits

HOST = subprocess.run(["clang", "-dumpmachine"], capture_output=True, text=True, check=True).stdout.strip()
PROGRAM = """module attributes {{llvm.target_triple = "{host}"}} {{
llvm.mlir.global internal constant @format("{format}\\00")
llvm.mlir.global internal constant @text("1.5\\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @personality(...) -> i32
llvm.func @{name}({parameters}) -> {result}
llvm.func @main() -> i32 attributes {{personality = @personality}} {{
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %x = llvm.mlir.constant({constant}) : {constant_type}
  %r = {call} : ({parameters}) -> {result}
^next:
  %n = llvm.call @printf(%format, %r) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, {result}) -> i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.return %zero : i32
^unwind:
  %caught = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.unreachable
}}
}}
""".replace("@personality", "@__gcc_personality_v0")

# The function, its declared parameters and result, the constant, the arguments, the format, and the output.
CALLS = [
    ("ntohs", "i32", "i32", "0xC3C3 : i32", "%x", "%d", "50115"),
    ("htonl", "i64", "i64", "0xF00000F0 : i64", "%x", "%lld", "4026532080"),
    ("labs", "i32", "i32", "-7 : i32", "%x", "%d", "7"),
    ("ilogb", "f64", "i64", "0.125 : f64", "%x", "%lld", "-3"),
    ("sqrtf", "f64", "f64", "6.25 : f64", "%x", "%.2f", "2.50"),
    ("strtold", "!llvm.ptr, !llvm.ptr", "f64", "0 : i32", "%text, %null", "%.2f", "1.50"),
    ("fmaxl", "f64, f64", "f64", "2.5 : f64", "%x, %x", "%.2f", "2.50"),
    ("strlen", "!llvm.ptr, i64", "i32", "3 : i64", "%text, %x", "%d", "3"),
    ("sqrtf", "f32", "f32", "6.25 : f32", "%x", "%.2f", "2.50"),
    ("sqrtf", "f32", "f32", "6.25 : f32", "%x", "%.2Lf", "2.50"),
    ("sqrt", "f64", "f64", "6.25 : f64", "%x", "%.2Lf", "2.50"),
]
INVOKES = [
    ("ffsl", "i32", "i32", "8 : i32", "%x", "%d", "4"),
    ("ilogb", "f32", "i32", "0.125 : f32", "%x", "%d", "-3"),
    ("sqrtf", "f32", "f32", "6.25 : f32", "%x", "%.2f", "2.50"),
]


def program(form, name, parameters, result, constant, arguments, text):
    made = PROGRAM.format(host=HOST, format=text, name=name, parameters=parameters, result=result, constant=constant,
                          constant_type=constant.split(" : ")[1], call=form.format(name, arguments))
    if "invoke" in form:
        return made
    return made[:made.index("^unwind:")].replace("^next:\n", "") + "}\n}\n"


def pipe(command, text):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


with Client() as client:
    for form, cases in ("llvm.call @{}({})", CALLS), ("llvm.invoke @{}({}) to ^next unwind ^unwind", INVOKES):
        for *case, expected in cases:
            document = client.open(program(form, *case))
            [alarm] = document.diagnostics()
            actions = document.ask("textDocument/codeAction", range=alarm["range"], context={"diagnostics": []})
            [fix] = [each for each in actions if each["title"].startswith(("Declare", "Extend"))]
            fixed = apply_edits(document.text, fix["edit"]["changes"][document.uri])
            assert not client.open(fixed).diagnostics(), fixed
            ir = pipe(["mlir-translate", "--mlir-to-llvmir"], fixed)
            assert pipe(["lli", "-O0"], ir) == expected, fixed
            assert pipe(["lli", "-O2"], pipe(["opt", "-O2", "-S"], ir)) == expected, fixed
