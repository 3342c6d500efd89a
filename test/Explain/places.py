# RUN: %python %s
"""Answers point at the right place: in a pass's two sides, and in a log."""
import json
import subprocess

from lsp import Client

DEAD = "".join(f"  %x{n} = llvm.add %a, %a : i32\n" for n in range(60))
TEXT = f"""llvm.func @use(i32)
llvm.func @f(%a: i32, %p: !llvm.ptr) {{
  // A comment.
  llvm.store %a, %p : i32, !llvm.ptr
  llvm.call @use(%a) : (i32) -> ()
{DEAD}  %dead = llvm.mul %a, %a : i32
  llvm.store %a, %p : i32, !llvm.ptr loc("twin")
  llvm.store %x0, %p : i32, !llvm.ptr
  llvm.br ^next(%a : i32)
^next(%b: i32):
  llvm.call @use(%b) : (i32) -> ()
  llvm.return
}} // The end.
"""

with Client() as client:
    document = client.open(TEXT)

    def history(needle):
        return document.ask("mlirLlvm/llvmPasses", position=document.at(needle))["fate"]

    def sides(found):
        change = client.request("mlirLlvm/llvmPassChange", {"dump": found["dump"]})
        return change["before"].split("\n"), change["after"].split("\n")

    found = history("%dead")
    before, after = sides(found)
    assert "%dead = mul" in before[found["line"]], found
    assert "%x0 = add" in after[found["lineAfter"] - 1] and "store" in after[found["lineAfter"]], (found, after)

    # An earlier instruction has the same text.
    found = history('loc("twin")')
    before, _ = sides(found)
    assert before[found["line"]] in before[:found["line"]] and "store i32 %x0" in before[found["line"] + 1], found

    assert "%b = phi" in history("%b: i32")["message"]
    for needle in "^next(%b", "// A comment", "@f(", "%p: !llvm.ptr)", "} // The end":
        assert history(needle)["message"].startswith("There is no op here"), needle


def run(text, *arguments):
    return subprocess.run(["mlir-llvm-lsp", *arguments, "-"], input=text, capture_output=True, check=True).stdout


MODULE = """module {
  llvm.func internal @callee() attributes {always_inline} {
    llvm.return
  }
  llvm.func @caller() {
    llvm.call @callee() : () -> ()
    llvm.return
  }
}
"""
LOG = "Größe\n" + "".join(f"// -----// IR Dump After {name} //----- //\n{MODULE}\n" for name in ("A (a)", "B (b)"))
for log in (LOG.replace("\n", each).encode() for each in ("\n", "\r\n", "\n[rank0]: ")):
    for dump in "--dump=1", "--dump=2":
        [remark] = json.loads(run(log, "explain", "-O0", "--format=json", dump).decode())["remarks"]
        start, end = remark["range"]["start"], remark["range"]["end"]
        assert log[start["offset"]:end["offset"]] == b"llvm.call @callee() : () -> ()", remark
        assert log[:start["offset"]].count(b"\n") + 1 == start["line"], remark
        assert start["offset"] - log.rfind(b"\n", 0, start["offset"]) == start["column"], remark

first = run(LOG.encode(), "passes", "--function=caller").decode().split("\n")[0]
assert first == "LLVM's passes, not the log's: -O2 on @caller as it is in dump 2", first
assert b"log" not in run(MODULE.encode(), "passes", "--function=caller")

# Every op in OpenMP's regions is traced to its own instruction, wherever it stands.
REGIONS = """llvm.func @use(i32)
llvm.func @f(%p: !llvm.ptr, %n: i32) {
  omp.parallel {
    %dead0 = llvm.mul %n, %n : i32
    %one = llvm.mlir.constant(1 : i32) : i32
    omp.wsloop {
      omp.loop_nest (%i) : i32 = (%one) to (%n) step (%one) {
        llvm.call @use(%i) : (i32) -> () loc("kept0")
        %dead1 = llvm.mul %i, %n : i32
        llvm.br ^next
      ^next:
        %dead2 = llvm.sub %i, %n : i32
        omp.yield
      }
    }
    %dead3 = llvm.xor %n, %one : i32
    omp.barrier
    llvm.store volatile %n, %p : i32, !llvm.ptr loc("kept1")
    omp.parallel {
      llvm.fence seq_cst loc("kept2")
      %dead4 = llvm.or %n, %one : i32
      omp.terminator
    }
    omp.task {
      %dead5 = llvm.and %n, %one : i32
      llvm.call @use(%n) : (i32) -> () loc("kept3")
      omp.terminator
    }
    omp.terminator
  }
  llvm.return
}
"""
for number, line in enumerate(REGIONS.split("\n"), 1):
    if "%dead" in line or "kept" in line:
        answer = run(REGIONS.encode(), "passes", f"--line={number}").decode().split("\n")[0]
        words = line.replace("llvm.", "").split()
        assert ("It is still there" if "kept" in line else f"removed '{' '.join(words[:3])} ") in answer, (line, answer)
    elif "omp." in line:
        assert run(REGIONS.encode(), "passes", f"--line={number}").startswith(b"The translator does not tell"), line
lines = [each.split(":")[0] for each in run(REGIONS.encode(), "explain").decode().splitlines() if "(from @f" in each]
assert [each.split("line ")[1] for each in lines] == ["3)", "19)", "24)"], lines
