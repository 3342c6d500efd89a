# RUN: rm -rf %t && mkdir %t && %python %s %t

import base64
import subprocess
import sys
from pathlib import Path

from lsp import Client, RequestError

TEXT = """\
llvm.mlir.global @"größe"(dense_resource<blob> : tensor<1xi32>) : !llvm.array<1 x i32> loc("a.c":3:4)
{-# dialect_resources: {builtin: {blob: "0x040000002A000000"}} #-}
"""
path = Path(sys.argv[1]) / "größe 1.mlirbc"


def refusal(method, uri):
    try:
        client.request(method, {"uri": uri})
    except RequestError as error:
        return str(error)


with Client() as client:
    document = client.open(TEXT, "untitled:Untitled-1")
    path.write_bytes(base64.b64decode(client.request("mlir/convertToBytecode", {"uri": document.uri})["output"]))
    assert subprocess.check_output(["mlir-opt", path]) == subprocess.check_output(["mlir-opt"], input=TEXT.encode())

    for uri in path.as_uri(), path.as_uri().replace("file://", "mlir.bytecode-mlir:"):
        text = client.request("mlir/convertFromBytecode", {"uri": uri})["output"]
        assert 'loc("a.c":3:4)' in text and "0x040000002A000000" in text, text

    assert "line 2" in refusal("mlir/convertToBytecode", client.open("\nllvm.func @f(").uri)
    assert "split file" in refusal("mlir/convertToBytecode", client.open(f"{TEXT}// -----\n").uri)
    assert "not open" in refusal("mlir/convertToBytecode", "file:///closed.mlir")
    assert "cannot read" in refusal("mlir/convertFromBytecode", path.with_name("missing").as_uri())
    assert "cannot read" in refusal("mlir/convertFromBytecode", path.parent.as_uri())
    path.write_bytes(path.read_bytes()[:20])
    assert "cannot convert" in refusal("mlir/convertFromBytecode", path.as_uri())
