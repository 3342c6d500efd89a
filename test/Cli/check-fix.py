# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
import os
import subprocess
from pathlib import Path

OLD = """\ufeff// Café: !llvm.ptr<i8> in a comment stays.
llvm.func @f(%name:   !llvm.ptr<struct<(i8, // first
                                        f32)>>) {
\t%v = llvm.load %name : !llvm.ptr<struct<(i8, f32)>>   // why
  llvm.return
}
// -----
// expected-error@+1 {{element type}}
llvm.func @on_purpose(!llvm.ptr<i8>)"""
NEW = """\ufeff// Café: !llvm.ptr<i8> in a comment stays.
llvm.func @f(%name:   !llvm.ptr // first
                                        ) {
\t%v = llvm.load %name : !llvm.ptr -> !llvm.struct<(i8, f32)>   // why
  llvm.return
}
// -----
// expected-error@+1 {{element type}}
llvm.func @on_purpose(!llvm.ptr<i8>)"""


def fix(path):
    return subprocess.run(["mlir-llvm-lsp", "check", "--fix", path]).returncode


def crlf(text):
    return text.replace("\n", "\r\n").encode()


file, link = Path("old.mlir"), Path("link.mlir")
file.write_bytes(crlf(OLD))
file.chmod(0o640)
link.symlink_to(file)
with file.open("rb") as reader:
    assert fix(link) == 0
    assert reader.read() == crlf(OLD), "a reader must never see half a file"
assert file.read_bytes() == crlf(NEW), file.read_bytes()
assert file.stat().st_mode & 0o777 == 0o640
assert link.is_symlink() and sorted(os.listdir()) == ["link.mlir", "old.mlir"]

before = file.stat()
assert fix(file) == 0
assert (file.stat().st_ino, file.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)

# A guess is only offered in the editor.
typo = "llvm.func @f() {\n  llvm.retrun\n}\n"
file.write_text(typo)
assert fix(file) == 1 and file.read_text() == typo
