"""run-speed.py [NAME...]: times `run` on the programs in bench/speed, beside memcheck and LLVM's interpreter."""

import subprocess
import sys
import tempfile
from pathlib import Path

from measure import milliseconds, print_header, print_row
from running import compiled, imported, natively, output_of

LIMIT_SECONDS = 60


def seconds_of(expected: str, *command: str | Path) -> float | str:
    runs = []
    seconds = milliseconds(lambda: runs.append(
        subprocess.run(["timeout", str(LIMIT_SECONDS), *command], capture_output=True, text=True))) / 1000
    if runs[0].returncode == 124:
        return f"over {LIMIT_SECONDS}"
    return seconds if runs[0].stdout == expected else "fails"


def main() -> None:
    print_header("Seconds at -O1", "Native", "`run`", "memcheck", "`lli -force-interpreter`")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for source in sorted(Path(__file__).with_name("speed").glob("*.c")):
            if sys.argv[1:] and source.stem not in sys.argv[1:]:
                continue
            expected = natively(source, folder, "-O1")
            module = imported(compiled(source, "-O1"), folder / "program.mlir")
            # LLVM's interpreter lacks most intrinsics, so it gets the same C with as few as there can be.
            plain = compiled(source, "-O0", "-Xclang", "-disable-O0-optnone", "-ffp-contract=off")
            output_of("opt", "-passes=sroa,early-cse,simplifycfg", "-o", folder / "program.bc", stdin=plain)
            times = [seconds_of(expected, *command) for command in [
                [folder / "native"], ["mlir-llvm-lsp", "run", f"--steps={10 ** 11}", module],
                ["valgrind", "-q", folder / "native"], ["lli", "-force-interpreter", folder / "program.bc"]]]
            print_row(source.stem, *(f"{each:.2f}" if isinstance(each, float) else each for each in times))


if __name__ == "__main__":
    main()
