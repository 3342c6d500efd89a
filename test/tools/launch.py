"""Runs a module's text with `mlir-llvm-lsp run`, in the current folder."""

import json
import subprocess
from pathlib import Path


def attempt(text, *options):
    Path("module.mlir").write_text(text)
    return subprocess.run(["mlir-llvm-lsp", "run", "module.mlir", *options], capture_output=True, text=True)


def report(text, *options):
    done = attempt(text, "--format=json", *options)
    assert done.stdout, (text, options, done.stderr)
    return json.loads(done.stdout)


def results(text, *options):
    found = report(text, *options)
    assert found["status"] == "returned" and not found["diagnostics"], (text, options, found)
    return found["results"]


def faults(text, *options):
    """Returns each diagnostic's code, the text of its line, and its message."""
    return [(each["code"], text.splitlines()[each["range"]["start"]["line"] - 1].strip(), each["message"])
            for each in report(text, *options)["diagnostics"]]


def refusal(text, *options):
    done = attempt(text, *options)
    assert done.returncode and not done.stdout, (text, options, done.stdout)
    return done.stderr
