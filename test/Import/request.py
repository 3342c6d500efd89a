# RUN: %python %s %t.bc
import subprocess
import sys
from pathlib import Path

from lsp import Client, RequestError

SOURCE = "\ndeclare void @f(ptr swifterror captures(address))\n"
bitcode = Path(sys.argv[1])
subprocess.run(["llvm-as", "-o", bitcode], input=SOURCE.encode(), check=True)


def refusal(client, params):
    try:
        client.request("mlirLlvm/import", params)
    except RequestError as error:
        return str(error)
    raise AssertionError(f"{params} was accepted")


with Client() as client:
    imported = client.request("mlirLlvm/import", {"text": SOURCE})
    assert "llvm.func @f(!llvm.ptr)" in imported["text"]
    assert imported["warnings"] == ["line 2: the import drops 'swifterror' on an argument of a function",
                                    "the import drops these, which cannot change what the code does: captures"]
    assert client.request("mlirLlvm/import", {"uri": bitcode.as_uri()})["text"] == imported["text"]

    # Each import starts afresh, though a named struct outlives its module in MLIR.
    for field in ("i8", "i16"):
        text = client.request("mlirLlvm/import", {"text": f"%s = type {{{field}}}\n@g = external global %s"})["text"]
        assert f'struct<"s", ({field})>' in text

    assert "line 3: " in refusal(client, {"text": "\n\nwrong"})
    comment = {"start": {"line": 0, "character": 2}, "end": {"line": 0, "character": 6}}
    assert "touches no function" in refusal(client, {"text": "; word" + SOURCE, "range": comment})
    assert "No such file" in refusal(client, {"uri": bitcode.as_uri() + ".missing"})
    assert "not a regular file" in refusal(client, {"uri": bitcode.parent.as_uri()})
    assert "'text' or 'uri'" in refusal(client, {})
