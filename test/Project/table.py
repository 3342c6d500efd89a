# RUN: %python %root/scripts/lib/settings.py --check
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %root
"""Each row of the table of settings is documented, and means the same from every source."""
import json
import shlex
import subprocess
import sys
from pathlib import Path

from lsp import Client, read

root = Path(sys.argv[1])
sys.path.append(str(root / "scripts/lib"))
from settings import read_rows  # noqa: E402

rows = {row.key: row for row in read_rows()}
for row in rows.values():
    assert f"`{row.key}`" in read(root / "docs/project.md"), row
    assert not row.option or f"`--{row.option}" in read(root / "docs/command-line.md"), row
    assert not row.option or f"`mlirLlvm.{row.key}`" in read(root / "docs/vscode.md"), row

project = Path(".mlir-llvm-lsp.yaml")
source = Path("a.mlir").absolute()
source.write_text("""llvm.mlir.global internal @g(0.0 : f32) : f32
llvm.func @address() -> !llvm.ptr {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %p : !llvm.ptr
}
llvm.func @zeros(%a: i32) -> i32 {
  %s = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (i32) -> i32
  llvm.return %s : i32
}
llvm.func @linked() -> f32
func.func @f(%a: f32) -> f32 {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  %g = llvm.load %p : !llvm.ptr -> f32
  %l = llvm.call @linked() : () -> f32
  %s = arith.addf %g, %l : f32
  return %s : f32
}
llvm.func @own(%a: f32) -> f32 attributes {target_features = #llvm.target_features<["+sse2"]>} {
  %s = llvm.fadd %a, %a : f32
  llvm.return %s : f32
}
""")
Path("lib.ll").write_text("define float @linked() { ret float 1.0 }\n")


def run(*arguments):
    return subprocess.run(["mlir-llvm-lsp", *arguments], capture_output=True, text=True)


def nested(settings):
    result = {}
    for key, value in settings.items():
        group, _, name = key.rpartition(".")
        (result.setdefault(group, {}) if group else result)[name] = value
    return result


def options(settings):
    return [f"--{rows[key].option}" + ("" if word is True else f"={word}")
            for key, value in settings.items() for word in (value if isinstance(value, list) else [value])]


def assembly(*arguments):
    done = run("translate", "--emit=asm", *arguments, source)
    assert done.returncode == 0, done
    return done.stdout


# Each setting is added to those before it, and must change the assembly.
STEPS = {"target.triple": "x86_64-linux-gnu", "target.features": "+avx", "relocationModel": "pic",
         "link": [str(Path("lib.ll").absolute())], "target.force": True, "target.cpu": "haswell",
         "passPipeline": "func.func(llvm-request-c-wrappers),convert-to-llvm"}
settings, seen = {}, set()
for key, value in STEPS.items():
    settings[key] = value
    expected = assembly(*options(settings))
    assert expected not in seen, key
    seen.add(expected)
    with Client(options=nested(settings)) as client:
        assert client.open(read(source), source.as_uri()).ask("mlirLlvm/export", emit="asm")["text"] == expected, key
    project.write_text(json.dumps({"version": 1, **nested(settings)}))
    assert assembly() == expected, key
    project.unlink()

# A reduced test takes the project's settings with it.
project.write_text(json.dumps(nested(settings)))
Path("bad.mlir").write_text("llvm.func @f(%a: i32 {llvm.readonly}) { llvm.return }\n")
run_line = shlex.split(run("reduce", "bad.mlir").stdout.splitlines()[0])
assert {word for word in run_line if word.startswith("--")} == set(options(settings)), run_line

# An option wins over the project file, even where it gives the default.
overruled = assembly("--force-target=false", "--relocation-model=static")
project.unlink()
del settings["target.force"]
assert overruled == assembly(*options({**settings, "relocationModel": "static"})) != expected

# Every source refuses a wrong value in the same words.
for key, value, message in [("relocationModel", "ropi", "expected 'static' or 'pic', and not 'ropi'"),
                            ("rules.disabled", ["asm-ded"], "there is no rule 'asm-ded'; did you mean 'asm-dead'?"),
                            ("target.force", "maybe", "expected 'true' or 'false', and not 'maybe'")]:
    done = run("check", *options({key: value}), source)
    assert done.returncode == 2 and (message in done.stderr or key == "target.force"), done
    with Client(options=nested({key: value})) as client:
        warning = client.wait(lambda each: each.get("method") == "window/showMessage")["params"]["message"]
        assert warning == f"mlirLlvm.{key}: {message}", warning
    project.write_text(json.dumps(nested({key: value})))
    done = run("check", source)
    assert done.returncode == 2 and message in done.stderr, done
    project.unlink()

# An editor's settings cannot name what only a trusted project file can.
with Client(options={"tool": "no-such-tool"}) as client:
    assert client.open("llvm.func @f()", source.as_uri()).codes() == []
