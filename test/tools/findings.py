"""findings.py FILE [SERVER-OPTION...]: prints a file's diagnostics and tries every fix.

    7: error param-attr-type «llvm.nocapture»: the message
      note 5 «@f»: related information
      fix: its title
        + each line that it changes or adds
        clean

"clean" means that the fixed chunk has no error or warning and that mlir-translate
accepts it; otherwise that line is "leaves: ...". So give each fix a chunk of its own.
"""

import difflib
import re
import subprocess
import sys

from lsp import Client, apply_edits, read, text_of

SEVERITIES = {1: "error", 2: "warning", 3: "information", 4: "hint"}
MARKER = re.compile(r"^[ \t]*// -----[ \t]*\r?\n", re.M)


def verdict(client, chunk):
    document = client.open(chunk, "file:///fixed.mlir")
    left = [d["code"] for d in document.diagnostics() if d["severity"] <= 2]
    document.close()
    translated = subprocess.run(["mlir-translate", "--mlir-to-llvmir"], input=chunk.encode(), capture_output=True)
    if translated.returncode != 0:
        left.append("mlir-translate refuses it")
    return "leaves: " + ", ".join(left) if left else "clean"


def print_fixes(document, diagnostic):
    context = {"diagnostics": [], "only": ["quickfix"]}
    for action in document.ask("textDocument/codeAction", range=diagnostic["range"], context=context):
        if action.get("diagnostics") != [diagnostic]:
            continue
        print(f"  fix: {action['title']}")
        fixed = apply_edits(document.text, action["edit"]["changes"][document.uri])
        for line in difflib.unified_diff(document.text.splitlines(), fixed.splitlines(), n=0):
            if line.startswith("+") and not line.startswith("+++"):
                print(f"    + {line[1:].strip()}")
        for before, after in zip(MARKER.split(document.text), MARKER.split(fixed)):
            if before != after:
                print(f"    {verdict(document.client, after)}")


def main(path, *options):
    with Client(*options) as client:
        document = client.open(read(path))

        def place(span, label=""):
            return f"{span['start']['line'] + 1}{label} «{text_of(document.text, span)}»"

        for diagnostic in document.diagnostics():
            label = f": {SEVERITIES[diagnostic['severity']]} {diagnostic['code']}"
            print(f"{place(diagnostic['range'], label)}: {diagnostic['message']}")
            for note in diagnostic.get("relatedInformation", []):
                print(f"  note {place(note['location']['range'])}: {note['message']}")
            print_fixes(document, diagnostic)
    print("end")


main(*sys.argv[1:])
