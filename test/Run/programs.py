# REQUIRES: system-linux
# RUN: %python %s
"""C and C++ programs print what they print natively, with no fault."""

import difflib
import tempfile
from pathlib import Path

from running import INPUTS, compiled, imported, natively, printed_by

with tempfile.TemporaryDirectory() as folder:
    # From C++20 on, the code of std::string is in its header.
    for name, *flags in [["library.c"], ["control.c"], ["pointers.c"], ["classes.cpp", "-std=c++20"],
                         ["openmp.c", "-fopenmp"]]:
        expected = natively(INPUTS / name, Path(folder), *(each for each in flags if each != "-fopenmp"))
        for level in ["-O0", "-O2"]:
            actual = printed_by(imported(compiled(INPUTS / name, level, *flags), Path(folder, f"{name}{level}.mlir")))
            assert actual == expected, "\n".join(difflib.unified_diff(
                expected.splitlines(), actual.splitlines(), "native", name + level, n=0, lineterm=""))
