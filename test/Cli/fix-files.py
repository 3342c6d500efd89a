# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""--fix loses nothing, whatever the file is and whatever happens meanwhile."""
import os
import resource
import signal
import subprocess
from pathlib import Path

OLD = "llvm.func @f(%p: !llvm.ptr<i8>) {\n  %v = llvm.load %p : !llvm.ptr<i8>\n  llvm.return\n}\n"
NEW = "llvm.func @f(%p: !llvm.ptr) {\n  %v = llvm.load %p : !llvm.ptr -> i8\n  llvm.return\n}\n"
FIX = ["mlir-llvm-lsp", "check", "--fix"]


def create(path, text=OLD):
    path = Path(path)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def fix(*paths, **options):
    return subprocess.run([*FIX, *paths], capture_output=True, text=True, **options)


for path in (create("100%/a%%b.mlir"), create("long/" + "n" * 250 + ".mlir")):
    assert fix(path.parent).returncode == 0
    assert path.read_text() == NEW and os.listdir(path.parent) == [path.name]

locked = create("locked/a.mlir")
locked.chmod(0o444)
result = fix(locked)
assert result.returncode == 2 and "read-only" in result.stderr and locked.read_text() == OLD, result

first = create("linked/a.mlir")
os.link(first, "linked/b.mlir")
assert fix("linked").returncode == 0
assert first.read_text() == NEW and first.samefile("linked/b.mlir")

# The files are read in order before any is written, so the pipe holds the command between the two.
saved = create("saved/a.mlir")
os.mkfifo("saved/pipe")
process = subprocess.Popen([*FIX, saved, "saved/pipe"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
with open("saved/pipe", "w"):
    saved.write_text(OLD + "// saved meanwhile\n")
assert "has changed since it was read" in process.communicate()[1] and process.returncode == 2
assert saved.read_text() == OLD + "// saved meanwhile\n" and len(os.listdir("saved")) == 2


def fill_the_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(growing), len(growing)))


growing = 'llvm.func @f() attributes {target_features = "+avx"}\n'
full = create("full/a.mlir", growing)
result = fix(full, preexec_fn=fill_the_disk)
assert result.returncode == 2 and "cannot write" in result.stderr, result
assert full.read_text() == growing and os.listdir("full") == ["a.mlir"]

# The signal comes as soon as there is a second file to be seen.
padding = "// " + "x" * (8 << 20) + "\n"
large = create("ended/a.mlir", OLD + padding)
process = subprocess.Popen([*FIX, large])
while len(os.listdir("ended")) == 1 and process.poll() is None:
    pass
process.terminate()
process.wait()
assert os.listdir("ended") == ["a.mlir"] and large.read_text() == NEW + padding
