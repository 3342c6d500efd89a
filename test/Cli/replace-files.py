# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Every command that writes a file changes only its contents, and a failure changes nothing.

The oracle is the kernel: all that it says of a file must be the same afterwards.
"""
import errno
import os
import random
import resource
import struct
import subprocess
from pathlib import Path

from lsp import Client, RequestError

OLD = 'llvm.func @f() attributes {target_features = "+avx"}\n'
Path("in.mlir").write_text("llvm.func @f()\n")
Path("in.ll").write_text("declare void @a_function_with_a_name_of_some_length()\n")
Path("bad.mlir").write_text(OLD)
COMMANDS = [["check", "--fix"], ["translate", "in.mlir", "-o"], ["import", "in.ll", "-o"], ["reduce", "bad.mlir", "-o"]]
ACCESS, DEFAULT = "system.posix_acl_access", "system.posix_acl_default"
random.seed(1)


def write(command, path, limit=resource.RLIM_INFINITY, stdout=subprocess.PIPE):
    return subprocess.run(["mlir-llvm-lsp", *command, path], stdout=stdout, stderr=subprocess.PIPE, text=True,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))


def random_acl():
    """In the kernel's format: the owner, one user, the file's group, the mask and others."""
    entries = [(1, 6, -1), (2, 6, os.getuid()), (4, random.choice([0, 4]), -1), (16, 6, -1), (32, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except OSError as error:
        # Such a file system has no attributes to lose.
        if error.errno != errno.ENOTSUP:
            raise


def facts(path):
    status = path.stat()
    return (status.st_mode, status.st_uid, status.st_gid, status.st_nlink, sorted(os.listdir(path.parent)),
            {name: os.getxattr(path, name) for name in os.listxattr(path)})


def make_file(folder, traits):
    """Returns the file, and the path to give to the command."""
    folder.mkdir()
    path = folder / "a.mlir"
    path.write_text(OLD)
    path.chmod(random.choice([0o600, 0o640, 0o664, 0o755]))
    if "acl" in traits:
        set_attribute(path, ACCESS, random_acl())
    if "attribute" in traits:
        set_attribute(path, "user.note", random.randbytes(random.choice([0, 40])))
    if "default acl" in traits:
        set_attribute(folder, DEFAULT, random_acl())
    if "hard link" in traits:
        os.link(path, folder / "other")
    if "symbolic link" not in traits:
        return path, path
    (folder / "link").symlink_to(path.name)
    return path, folder / "link"


TRAITS = ["acl", "attribute", "default acl", "hard link", "symbolic link"]
for command in COMMANDS:
    cases = [[trait] for trait in TRAITS] + [random.sample(TRAITS, 3) for _ in range(2)]
    for number, traits in enumerate(cases):
        path, name = make_file(Path(f"{command[0]}-{number}"), traits)
        before, inode = facts(path), path.stat().st_ino
        # The fixed text is longer than the old. The others fail in the middle of the old text too.
        failed = write(command, name, len(OLD) if "--fix" in command else random.choice([10, len(OLD)]))
        assert failed.returncode == 2 and "cannot write" in failed.stderr, (traits, failed)
        assert (path.read_text(), facts(path)) == (OLD, before), (command, traits)

        assert write(command, name).returncode == 0
        assert path.read_text() != OLD and facts(path) == before, (command, traits, facts(path), before)
        assert (path.stat().st_ino == inode) == ("hard link" in traits), "it is replaced in one step where it can be"

translate = COMMANDS[1]
expected = write(translate, "-").stdout

# A new file is made as any program makes one, and a failure leaves none.
folder = Path("new")
folder.mkdir()
set_attribute(folder, DEFAULT, random_acl())
(folder / "dangling").symlink_to("made")
assert write(translate, folder / "dangling", 10).returncode == 2 and os.listdir(folder) == ["dangling"]
assert write(translate, folder / "dangling").returncode == 0 and (folder / "made").read_text() == expected
(folder / "plain").write_text("")
assert facts(folder / "made") == facts(folder / "plain")

(folder / "loop").symlink_to("loop")
assert "symbolic links" in write(translate, folder / "loop").stderr

# Whoever holds the descriptor gets the text.
with open(folder / "held", "w+") as held:
    assert write(translate, "/proc/self/fd/1", stdout=held).returncode == 0 and held.read() == expected

# An editor's "Translate to File" is written in the same way, and only if it has no error.
with Client() as client:
    path, name = make_file(Path("editor").absolute(), ["acl", "attribute", "symbolic link"])
    before = facts(path)
    assert "error" in client.open("(").ask("mlirLlvm/export", saveAs=name.as_uri()) and path.read_text() == OLD
    document = client.open("llvm.func @f()\n")
    text = document.ask("mlirLlvm/export", saveAs=name.as_uri())["text"]
    assert "@f()" in text and (path.read_text(), facts(path)) == (text, before)
    for uri, reason in (path.parent.as_uri(), "not a regular file"), ("untitled:1", "URI of a file"):
        try:
            document.ask("mlirLlvm/export", saveAs=uri)
            raise AssertionError(f"{uri} was accepted")
        except RequestError as error:
            assert reason in str(error), error
