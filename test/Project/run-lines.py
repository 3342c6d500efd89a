# RUN: rm -rf %t && mkdir -p %t && %python %s %t %lit
"""The project's tool gets the passes that lit itself gives it, or we say why not."""

import random
import subprocess
import sys
from pathlib import Path

folder, lit = Path(sys.argv[1]), sys.argv[2]
# lit would take these for this file's own, if they were spelt out.
RUN, DEFINE, REDEFINE, END = "// RUN" + ":", "// DEFINE" + ":", "// REDEFINE" + ":", "// END" + "."
CODE = "func.func @f(%a: index) -> index { return %a : index }\n"
NARROW = "convert-func-to-llvm{index-bitwidth=32}"


def translate(text, where):
    (where / "test.mlir").write_text(text)
    return subprocess.run(["mlir-llvm-lsp", "translate", "--allow-tools", "test.mlir"], cwd=where, text=True,
                          capture_output=True)


def make_script(rng):
    """Returns random ways to call the tool with some passes."""
    passes = rng.sample(["--cse", "-canonicalize", "--inline='max-iterations=2 inlining-threshold=3'",
                         '--canonicalize="top-down=true max-iterations=1"', r"--inline=max-iterations=1\ a=b",
                         "--canonicalize=max-iterations=%(line+2)", r'--cse="a=\"b c\""'], rng.randint(1, 3))
    lines, words = [], []
    for number, word in enumerate(passes):
        if rng.random() < 0.4:
            name = f"%{{pass{number}}}"
            if rng.random() < 0.5:
                lines.append(f"{DEFINE} {name} = --wrong")
            keyword = REDEFINE if lines and name in lines[-1] else DEFINE
            lines += [f"{keyword} {name} = \\", f"{keyword}   {word}"] if rng.random() < 0.3 else [
                f"{keyword} {name}={word}"]
            word = name
        words.append(word)
    words.insert(rng.randint(0, len(words)), rng.choice(["%s", "< %s", "<%s"]))
    words.insert(0, rng.choice(["", "", "env A=b ", "echo 'a|b' && ", "true; "]) + "./tool")
    if rng.random() < 0.3:
        lines.append(f"{DEFINE} %{{all}} = {' '.join(words)}")
        words = ["%{all}"]
    words.append(rng.choice(["", "| cat", "|cat -v", "2>&1 | cat -v", "> %t", "&& echo --cse"]))
    lines.append(RUN + "".join(rng.choice([" ", " ", f" \\\n{RUN}   "]) + word for word in words if word))
    return "\n".join(lines + [f"{REDEFINE} %{{pass0}} = --late"] * ("%{pass0}" in "".join(lines))
                     + [END, f"{RUN} ./tool %s --never", CODE])


# The mock notes its arguments, one to a line, unless it is only asked for its passes.
mock = folder / "mock"
mock.mkdir()
(mock / "tool").write_text(f"""#!/bin/sh
case "$1" in
  --help) echo '  Passes:'; printf '    --%s - \\n' cse canonicalize inline wrong late never;;
  --allow-unregistered-dialect) ;;
  *) printf '%s\\n' "$@" '.' >> '{mock}/log';;
esac
""")
(mock / "tool").chmod(0o755)
(mock / ".mlir-llvm-lsp.yaml").write_text("tool: ./tool\n")
(mock / "lit.cfg").write_text("import lit.formats\n"
                              "config.test_format = lit.formats.ShTest()\nconfig.suffixes = ['.t']\n")


def logged_passes():
    calls = (mock / "log").read_text().split("\n.\n")[:-1]
    (mock / "log").unlink()
    return [[word.lstrip("-") for word in call.split("\n")
             if word.startswith("-") and not word.startswith(("--mlir-", "--allow-"))] for call in calls]


scripts = [make_script(random.Random(seed)) for seed in range(30)]
for number, script in enumerate(scripts):
    (mock / f"{number:02}.t").write_text(script)
subprocess.run([lit, "-j1", "--order=lexical", "-sv", mock], check=True)
for script, wanted in zip(scripts, logged_passes(), strict=True):
    done = translate(script, mock)
    assert logged_passes() == [wanted], (script, wanted, done.stderr)

real = folder / "real"
real.mkdir()
(real / ".mlir-llvm-lsp.yaml").write_text("tool: mlir-opt\n")
for line in [f"mlir-opt %s -p 'builtin.module({NARROW})' | FileCheck %s",
             f"mlir-opt %s -p='builtin.module({NARROW})'",
             "mlir-opt --pass-pipeline 'builtin.module(func.func(convert-vector-to-scf{lower-tensors=true}),"
             f"{NARROW})' %s",
             f"mlir-opt %s -p 'builtin.module(one-shot-bufferize{{dump-alias-sets=false}},{NARROW})'",
             f"cat %s | %mlir_opt --cse -split-input-file | mlir-opt -p 'builtin.module({NARROW})' -o %t",
             f"not mlir-opt %s --cse\n{RUN} mlir-opt %S/other.mlir --cse\n"
             f"{RUN} mlir-opt %s -p 'builtin.module({NARROW})'"]:
    done = translate(f"{RUN} {line}\n{CODE}", real)
    assert "define i32 @f(i32" in done.stdout and "RUN line" not in done.stderr, (line, done.stderr)

for line, reason in [("mlir-opt %s %{lower}", "on line 1: the test does not say what '%{lower}' stands for"),
                     ("mlir-opt %s $PASSES", "what '$PASSES' stands for"),
                     ("%opt %s --cse", "what '%opt' stands for"),
                     ("mlir-opt %s %if gpu %{ --cse %}", "'%if'"),
                     ("mlir-opt %s -p 'cse", "a quote is never closed"),
                     ("mlir-opt %s --cse |", "a command is missing"),
                     ("mlir-opt %s --cse \\", "no line continues it"),
                     ("sed s/a/b/ %s | mlir-opt --cse", "reads the output of 'sed'"),
                     ("mlir-opt %t.mlir --cse", "another file"),
                     (f"true\n{DEFINE} %{{a}} = %{{a}} %{{a}}\n{RUN} mlir-opt %s %{{a}}", "refers to itself"),
                     ("mlir-opt %s -p 'builtin.module(nvvm-attach-target{l=x})'", "'l=x' may name a file"),
                     ("mlir-opt %s -p 'builtin.module(snapshot-op-locations{filename=x})'", "may name a file")]:
    done = translate(f"{RUN} {line}\n{CODE}", real)
    assert done.returncode == 1 and "cannot follow the RUN line" in done.stderr and reason in done.stderr, (line, done)

done = translate(f"{RUN} mlir-opt %s --shop-target=x --snapshot-op-locations=filename=x --cse\n{CODE}", real)
assert "without '--shop-target=x --snapshot-op-locations=filename=x'" in done.stderr and "@f(i64" in done.stdout, done
assert not (real / "x").exists()

# Each part of a divided test has the passes of the line that reads it.
done = translate(f"""{RUN} split-file %s %t
{RUN} mlir-opt %t/wide.mlir --convert-func-to-llvm
{RUN} mlir-opt %t/narrow.mlir -p 'builtin.module({NARROW})'
//--- narrow.mlir\n{CODE}//--- wide.mlir\n{CODE}""", real)
assert 0 < done.stdout.index("@f(i32") < done.stdout.index("//--- wide.mlir") < done.stdout.index("@f(i64"), done
