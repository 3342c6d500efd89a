# RUN: %python %s
# REQUIRES: system-linux
import contextlib
import os
import signal
import time
from pathlib import Path

from lsp import Client, Document

BODY = "".join(f"  %v{n + 1} = llvm.add %v{n}, %v0 : i32\n" for n in range(20000))
SLOW = f"llvm.func @f(%v0: i32) {{\n{BODY}  llvm.return\n}}\n"
HANG = """llvm.mlir.alias external @a : !llvm.func<ptr ()> {
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @a
"""
ASM_HANG = r"""llvm.func @f() {
  llvm.inline_asm has_side_effects ".rept 60000\0A.rept 60000\0A.set a, 1\0A.endr\0A.endr", "" : () -> ()
  llvm.return
}"""


def status_of(pid):
    """The fields after its name; none once it has ended. Not every Python has pidfd_open."""
    with contextlib.suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rsplit(") ")[-1].split()
        return None if fields[0] == "Z" else fields


def stuck_process(client, seconds=2):
    """Waits for one to use so much processor time, which only a hang needs."""
    for _ in range(3000):
        for pid in client.descendants():
            if (status := status_of(pid)) and int(status[11]) > seconds * os.sysconf("SC_CLK_TCK"):
                return pid
        time.sleep(0.05)
    raise AssertionError("nothing is stuck")


def ends(*pids):
    """Whether one of them does. Waits less than the 100 s after which the server gives up any worker."""
    deadline = time.monotonic() + 60
    while all(map(status_of, pids)):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


# Workers that are killed with a request in hand are replaced, and it is answered.
with Client() as client:
    document = client.open(SLOW)
    assert document.diagnostics() == []
    workers = client.workers()
    for pid in workers:
        os.kill(pid, signal.SIGSTOP)
    request = client.start("mlirLlvm/translate", {"textDocument": {"uri": document.uri}})
    assert document.diagnostics() == []  # The server has passed the request on by now.
    for pid in workers:
        os.kill(pid, signal.SIGKILL)
    assert "%20001 = add i32 %20000, %0" in client.result(request)["text"]

# No worker outlives the server, not even one that is stuck.
client = Client()
client.open(HANG)
stuck_process(client)
workers = client.descendants()
client.process.kill()
assert workers and all(map(ends, workers))

# Nor does the process in which a worker asks a backend.
client = Client("--triple=x86_64")
client.open(ASM_HANG)
child = stuck_process(client, seconds=1)
os.kill(child, signal.SIGSTOP)
client.process.kill()
assert ends(child)

# A cancelled request is answered as such, though its worker never answers.
with Client() as client:
    document = client.open(SLOW)
    assert document.diagnostics() == []
    workers = client.workers()
    for pid in workers:
        os.kill(pid, signal.SIGSTOP)
    request = client.start("mlirLlvm/targets", None)
    client.notify("$/cancelRequest", {"id": request})
    assert client.wait(lambda message: message.get("id") == request)["error"]["code"] == -32800
    assert ends(*workers), "its worker was not ended"
    for pid in filter(status_of, workers):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)

# A check is stopped when its text is edited or closed. Frozen, its worker cannot end by its own time limit.
for supersede in lambda document: document.replace(HANG, "llvm.func @f()"), Document.close:
    with Client() as client:
        document = client.open(HANG)
        worker = stuck_process(client)
        os.kill(worker, signal.SIGSTOP)
        supersede(document)
        assert ends(worker)
