# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""-o writes to what its path names."""
import os
import stat
import subprocess
from pathlib import Path

Path("in.mlir").write_text("llvm.func @f()\n")
Path("in.ll").write_text("declare void @f()\n")

for command in (["translate", "in.mlir"], ["import", "in.ll"]):
    def write_to(path):
        return subprocess.run(["mlir-llvm-lsp", *command, "-o", path], capture_output=True, text=True)

    expected = write_to("-").stdout
    assert "@f()" in expected
    folder = Path(command[0])
    folder.mkdir()

    private, link, twin = folder / "private", folder / "link", folder / "twin"
    private.write_text("old, and longer than the new text " * 100)
    private.chmod(0o600)
    link.symlink_to("private")
    os.link(private, twin)
    assert write_to(link).returncode == 0
    assert link.is_symlink() and private.read_text() == twin.read_text() == expected
    assert stat.S_IMODE(private.stat().st_mode) == 0o600

    fifo = folder / "fifo"
    os.mkfifo(fifo)
    reader = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    assert write_to(fifo).returncode == 0
    assert fifo.is_fifo() and os.read(reader, 1 << 16).decode() == expected

    piped = subprocess.run(["bash", "-c", 'mlir-llvm-lsp "$@" -o >(cat)', "bash", *command], capture_output=True)
    assert (piped.returncode, piped.stdout.decode()) == (0, expected), piped

    missing = write_to(folder / "no" / "such")
    assert missing.returncode == 2 and "cannot write" in missing.stderr and "no/such" in missing.stderr, missing
