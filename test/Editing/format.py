# RUN: %python %s %root/test

import random
import re
import subprocess
import sys
from pathlib import Path

from lsp import CURSOR, Client, RequestError, apply_edits, read

MESSY = """\
   // Größe 😀 \t
  #map = affine_map<(d0) -> (d0)>
module {
func.func @f(%a: i1,
             %b: i32) {  \n\
      \n\
// Above an op.
            scf.if %a {
 "test.op"() {text = #unknown.attr<a  \n\
       b>} : () -> ()
      // At the end.
} else {
}
cf.br ^next
        ^next:
\treturn
        }
   }
  // -----
  llvm.func @g() { llvm.return }  """

TIDY = """\
// Größe 😀
#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%a: i1,
               %b: i32) {

    // Above an op.
    scf.if %a {
      "test.op"() {text = #unknown.attr<a  \n\
       b>} : () -> ()
      // At the end.
    } else {
    }
    cf.br ^next
  ^next:
    return
  }
}
// -----
llvm.func @g() { llvm.return }"""

SWITCHES = """\
func.func @f(%a: i32, %i: index) {
  scf.index_switch %i
  case 1 {
    scf.yield
  }
  default {
  }
  llvm.switch %a : i32, ^one [
    0: ^one,
    // A comment.
    10: ^two
  ]
^one:
  cf.switch %a : i32, [default: ^two,
                       1: ^two]
^two:
  return
}
"""


def formatted(text, lines=None, **options):
    document = client.open(text)
    params = {"options": {"tabSize": 2, "insertSpaces": True, **options}}
    if lines:
        params["range"] = dict(zip(("start", "end"), ({"line": line, "character": 0} for line in lines)))
    edits = document.ask("textDocument/rangeFormatting" if lines else "textDocument/formatting", **params)
    return apply_edits(text, edits)


def parsed(text):
    command = ["mlir-opt", "--allow-unregistered-dialect", "--split-input-file", "--mlir-print-op-generic"]
    return subprocess.check_output(command, input=text.encode())


with Client() as client:
    assert formatted(MESSY) == TIDY, formatted(MESSY)
    assert formatted(TIDY) == TIDY
    assert parsed(MESSY) == parsed(TIDY)
    assert formatted(MESSY.replace("\n", "\r\n")) == TIDY.replace("\n", "\r\n")
    assert "\n\t\tscf.if %a {\n" in formatted(MESSY, insertSpaces=False)
    assert "\n        scf.if %a {\n" in formatted(MESSY, tabSize=4)

    # A range takes whole lines, and no others.
    messy, tidy = MESSY.split("\n"), TIDY.split("\n")
    assert formatted(MESSY, (6, 8)).split("\n") == messy[:6] + tidy[6:8] + messy[8:]
    assert formatted(MESSY, (4, 5)).split("\n") == messy[:4] + [messy[4].rstrip()] + messy[5:]

    # A function that is not closed is left as it is, but not its neighbours.
    broken = "llvm.func @f() {\n      %0 = llvm.add\nllvm.func @g() {\n%sllvm.return\n}\n"
    assert formatted(broken.replace("%s", "")) == broken.replace("%s", "  ")

    def reason():
        return client.wait(lambda message: message.get("method") == "window/showMessage")["params"]["message"]

    assert "line 1 has a bracket that is never closed" in reason()
    for text, why in (("\nmodule {\nllvm.func @f()\n", "line 2 has a '{' that is never closed"),
                      ("llvm.func @f()\n  }\n", "line 2 has a '}' that closes nothing"),
                      ("llvm.func @f() {\n  }\n  llvm.return\n}\n", "line 1 starts an op with a '}' too many")):
        assert formatted(text) == text and why in reason(), text

    draw = random.Random(1)
    for _ in range(20):
        text = re.sub("(?m)^ *(?=.)", lambda _: " " * draw.randrange(9), SWITCHES)
        assert formatted(text) == SWITCHES, (text, formatted(text))

    try:
        formatted(MESSY, tabSize=0)
        assert False
    except RequestError as error:
        assert "tabSize" in str(error)

    for path in Path(sys.argv[1]).rglob("*.mlir"):
        text = read(path).replace(CURSOR, "")
        once = formatted(text)
        assert re.sub("(?m)^[ \t]+|[ \t]+(?=\r?$)", "", once) == re.sub("(?m)^[ \t]+|[ \t]+(?=\r?$)", "", text), path
        assert formatted(once) == once, path
