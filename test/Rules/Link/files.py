# RUN: rm -rf %t && mkdir -p %t && cd %t && %python %s
"""Linked files on the command line and in an editor: their kinds, their faults, trust, and changes."""

import json
import subprocess
from pathlib import Path

from lsp import Client

CALLER = """llvm.func @twice(i32) -> i32
llvm.mlir.global external @count() : i64
llvm.func @unknown()
llvm.func @main() -> i32 {
  %x = llvm.mlir.constant(21 : i32) : i32
  %r = llvm.call @twice(%x) : (i32) -> i32
  llvm.return %r : i32
}
"""
IR = """@count = global i64 0

define T @twice(T %x) {
  %r = add T %x, %x
  ret T %r
}
"""
# It has to be lowered, and its nested module is not linked.
MLIR = """llvm.mlir.global external @count(0 : i64) : i64
// Doubles a number.
func.func @twice(%x: T) -> T {
  %r = arith.addi %x, %x : T
  return %r : T
}
module @nested {
  llvm.func @twice()
}
"""
source = Path("project/main.mlir").absolute()
source.parent.mkdir()
source.write_text(CALLER)


def write_libraries(integer):
    Path("lib.ll").write_text(IR.replace("T", integer))
    Path("lib.mlir").write_text(MLIR.replace("T", integer))
    subprocess.run(["llvm-as", "lib.ll", "-o", "lib.bc"], check=True)


def run(*arguments):
    return subprocess.run(["mlir-llvm-lsp", *arguments, source], capture_output=True, text=True)


def messages(*arguments):
    found = json.loads(run("check", "--format=json", *arguments).stdout)["diagnostics"]
    assert all(each["code"] == "link-mismatch" for each in found), found
    return [each["message"] for each in found]


write_libraries("i32")
for name in "lib.ll", "lib.bc", "lib.mlir":
    assert messages(f"--link={name}") == []
    linked = run("translate", f"--link={name}").stdout
    assert subprocess.run(["lli"], input=linked, text=True).returncode == 42, linked

Path("right.ll").write_text(IR.replace("T", "i32"))
write_libraries("i64")
for name, place in ("lib.ll", "lib.ll:3"), ("lib.bc", "lib.bc"), ("lib.mlir", "lib.mlir:3"):
    takes, returns = messages(f"--link={name}")
    assert takes.startswith(f"@twice in {place} takes 'i64' here") and "returns 'i64'" in returns, takes
assert len(messages("--link=lib.mlir", "--in-process")) == 2
assert messages("--link=lib.ll", "--disable=link-mismatch") == []
assert messages("--link=right.ll", "--link=lib.ll") == [] and messages("--link=lib.ll", "--link=right.ll")

for name, text, cause in (("bad.ll", "\ndefine nonsense", "line 2: expected type"),
                          ("bad.mlir", "\n\nllvm.func @f(", "line 3: expected"),
                          ("bad.bc", "BC\xc0", "")):
    Path(name).write_text(text, encoding="latin-1")
    failure, *rest = messages(f"--link={name}", "--link=lib.ll")
    assert f"'{name}', which cannot be linked: {cause}" in failure and len(rest) == 2, failure
    refused = run("translate", f"--link={name}")
    assert refused.returncode == 1 and f"cannot link '{name}': {cause}" in refused.stderr, refused

# MLIR cannot import this body, which hides nothing of the signatures.
Path("goto.ll").write_text(IR.replace("T", "i64") + """define void @unknown(ptr %p) {
  callbr void asm "", "!i"() to label %end [label %end]
end:
  ret void
}
""")
source.write_text(CALLER.replace("@unknown()", "@unknown(!llvm.ptr {llvm.readonly})"))
assert len(messages("--link=goto.ll")) == 2
source.write_text(CALLER)


def definition(document, needle):
    [place] = document.ask("textDocument/definition", position=document.at(needle))
    return place["uri"].split("/")[-1], place["range"]["start"]["line"]


for name, function_line in ("lib.ll", 2), ("lib.mlir", 2), ("lib.bc", 0):
    with Client(options={"link": [str(Path(name).absolute())]}) as client:
        document = client.open(CALLER, source.as_uri())
        assert definition(document, "@twice(i32") == definition(document, "@twice(%x") == (name, function_line)
        assert definition(document, "@count") == (name, 0)
        assert definition(document, "@unknown") == ("main.mlir", 2)
        assert definition(document, "%x) :") == ("main.mlir", 4)

# The findings follow the text, the library and the settings.
with Client("--link=lib.ll") as client:
    document = client.open(CALLER, source.as_uri())
    document.published(lambda found: len(found) == 2)
    document.replace("llvm.func @unknown()", "\nllvm.func @unknown()")
    document.edit(0, 0, "\n")
    assert [each["range"]["start"]["line"] for each in document.diagnostics()] == [1, 1]
    write_libraries("i32")
    document.published(lambda found: not found)
    document.replace("@count() : i64", "@count() : i128")
    assert document.codes() == ["link-mismatch"]
    Path("lib.ll").unlink()
    document.published(lambda found: len(found) == 1 and "no such file" in found[0]["message"])
    Path("other.ll").write_text("@count = global i8 0\n")
    client.notify("workspace/didChangeConfiguration", {"settings": {"mlirLlvm": {"link": ["other.ll"]}}})
    assert len(document.diagnostics()) == 2

# A project that is not trusted learns nothing of a file outside its folder.
write_libraries("i64")
(source.parent / ".mlir-llvm-lsp.yaml").write_text("link: [../lib.mlir]\n")
[refusal] = messages()
assert "--allow-tools" in refusal and "i64" not in refusal
assert len(messages("--allow-tools")) == 2
with Client(root=source.parent) as client:
    assert definition(client.open(CALLER, source.as_uri()), "@twice(i32") == ("main.mlir", 0)

# A library is read once for all documents and edits. The project's tool lowers it each time that it is read.
tool = source.parent / "tool"
tool.write_text(f"""#!/bin/sh
input=$(cat)
case "$input" in *arith.addi*) echo >> '{Path("reads").absolute()}';; esac
printf '%s' "$input" | mlir-opt "$@"
""")
tool.chmod(0o755)
(source.parent / ".mlir-llvm-lsp.yaml").write_text("link: [../lib.mlir]\ntool: ./tool\npassPipeline: convert-to-llvm\n")
with Client("--allow-tools", root=source.parent) as client:
    document = client.open(CALLER, source.as_uri())
    assert len(document.diagnostics()) == 2
    reads = Path("reads").read_text()
    document.replace("@twice(i32)", "@twice( i32)")
    assert len(document.diagnostics()) == 2
    assert len(client.open(CALLER, source.with_name("second.mlir").as_uri()).diagnostics()) == 2
    assert reads and Path("reads").read_text() == reads
