"""Runs LLVM IR and C in the interpreter, and natively."""

import json
import subprocess
from pathlib import Path
from typing import Any

INPUTS = Path(__file__).resolve().parents[1] / "Run/Inputs"


def output_of(*command: Any, stdin: str = "", timeout: float = 300) -> str:
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, errors="replace", timeout=timeout)
    assert done.returncode == 0, f"{' '.join(map(str, command))} ends with {done.returncode}:\n{done.stderr[:1500]}"
    return done.stdout


def compiled(source: Path, *flags: str) -> str:
    """Returns the LLVM IR of C or C++."""
    return output_of("clang", "-w", "-S", "-emit-llvm", "-o-", *flags, source)


def for_target(triple: str) -> list[str]:
    """Returns clang's flags for a target whose C library is not here."""
    return [f"--target={triple}", "-nostdlibinc", "-fsigned-char", f"-I{INPUTS / 'include'}"]


def natively(source: Path, folder: Path, *flags: str, timeout: float = 300) -> str:
    output_of("clang++" if source.suffix == ".cpp" else "clang", "-w", *flags, source, "-lm", "-o", folder / "native")
    return output_of(folder / "native", timeout=timeout)


def imported(ir: str, file: Path) -> Path:
    output_of("mlir-translate", "--import-llvm", "-o", file, stdin=ir)
    return file


def run(file: Path, *flags: str) -> dict[str, Any]:
    """Returns the report of `run`."""
    done = subprocess.run(["mlir-llvm-lsp", "run", "--format=json", *flags, file], capture_output=True, text=True)
    assert done.stdout.startswith("{"), f"{file}: {done.stderr}"
    return json.loads(done.stdout)


def account_of(report: dict[str, Any]) -> str:
    """Says how a run has ended, with the op of each diagnostic and note."""
    rows = [report.get("status", "not run")]
    for each in report["diagnostics"]:
        lines = Path(each["file"]).read_text().splitlines()
        rows += [f"{part['message']}\n    {lines[part['range']['start']['line'] - 1].strip()[:200]}"
                 for part in [each, *each["notes"]]]
    return "\n".join(rows)


def printed_by(file: Path, *flags: str) -> str:
    """Returns the output of a run that must end well."""
    report = run(file, *flags)
    assert report.get("status") in ("returned", "exited"), f"{file}: {account_of(report)}"
    return report["stdout"]
