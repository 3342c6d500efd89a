# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""However YAML spells a project file, with aliases, merge keys or nulls, it means the same."""
import random
import subprocess
from pathlib import Path

from lsp import Client

project = Path(".mlir-llvm-lsp.yaml")
CPUS = ["k8", "haswell", "znver4", "skylake", "btver2"]
NULLS = ["null", "~", "Null", "NULL", "!!null ''"]


def random_project(rng, count):
    """Returns the text, and the CPU that it gives to each file."""
    lines = ["target: &t0 {triple: x86_64-linux-gnu, cpu: &c0 nocona}", f"passPipeline: {rng.choice(NULLS)}",
             "overrides:", "  - &o0 {files: f0.mlir}"]
    targets, names, overrides = {0: "nocona"}, {0: "nocona"}, {0: "nocona"}
    for n in range(1, count):
        cpu, name = rng.choice(CPUS), rng.choice(list(names))
        one, other, override = rng.choice(list(targets)), rng.choice(list(targets)), rng.choice(list(overrides))
        text, overrides[n] = rng.choice([
            (f"target: &t{n} {{cpu: &c{n} {cpu}}}", cpu),
            (f"target: &t{n}\n      cpu: &c{n} '{cpu}'\n      features: {rng.choice(NULLS)}", cpu),
            (f"target: *t{one}", targets[one]),
            (f"target: {{cpu: *c{name}}}", names[name]),
            (f"target: &t{n} {{<<: [*t{one}, *t{other}]}}", targets[one]),
            (f"target: &t{n} {{<<: *t{one}, cpu: {cpu}}}", cpu),
            (f"target: {{cpu: {rng.choice(NULLS)}}}", "nocona"),
            (f"target: {rng.choice(NULLS)}", "nocona"),
            (f"<<: *o{override}", overrides[override]),
        ])
        lines.append(f"  - &o{n}\n    {text}\n    files: f{n}.mlir")
        for sign, anchors in ("t", targets), ("c", names):
            if f"&{sign}{n}" in text:
                anchors[n] = overrides[n]
    return "\n".join(lines) + "\n", overrides


CLEAN = "Checked 1 file: no errors, no warnings\n"


def check():
    return subprocess.run(["mlir-llvm-lsp", "check", "f0.mlir"], capture_output=True, text=True)


Path("f0.mlir").write_text("llvm.func @f()\n")
for seed in range(3):
    text, cpus = random_project(random.Random(seed), 25)
    project.write_text(text)
    assert (done := check()).returncode == 0 and done.stderr == CLEAN, (text, done)
    with Client() as client:
        for n, cpu in cpus.items():
            document = client.open("llvm.func @f()\n", Path(f"f{n}.mlir").absolute().as_uri())
            assert document.ask("mlirLlvm/target")["cpu"] == cpu, (text, n)

for null in NULLS:
    project.write_text(null + "\n")
    assert (done := check()).returncode == 0 and done.stderr == CLEAN, (null, done)

laughs = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
for text, place, message in [
    ("target: *gpu", "1:9", "has the anchor '&gpu'"),
    ("exclude: [*.mlir]", "1:11", "put it in quotes"),
    ("target: &loop {<<: *loop}", "1:20", "has the anchor '&loop'"),
    ("target: {<<: x86_64}", "1:14", "can merge only keys"),
    ("target: {triple: x86_64, cpu: 'null'}", "1:31", "'null'"),
    ("target: &t {tripel: a}\noverrides: [{files: a, target: *t}]", "1:13", "did you mean 'triple'"),
    ("target: &t {triple: x86_64, cpu: znvr4}\noverrides: [{files: a, target: *t}]", "1:34", "'znver4'"),
    (laughs, "", "more than 1 MiB"),
    ("link: " + "[" * 200_000, "1:", "nested too deeply"),
]:
    project.write_text(text)
    done = check()
    assert done.returncode == 2 and len(done.stderr.split("Checked ")[0].splitlines()) == 1, (text[:99], done)
    assert f"{project}:{place}" in done.stderr and message in done.stderr, (text[:99], done)
