# REQUIRES: numpy
# RUN: %numpy %s
"""Kernels that Triton compiled give NumPy's answers with no finding, and a fault that is planted in one is found.

usage: triton.py [--all] [--each-barrier] [REGEX]

Faults are planted in a sample of the dumps, or with --all in each. REGEX chooses dumps by name, such as `sort-gfx942`.
"""

import argparse
import dataclasses
import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "Inputs/triton"))
from launches import LAUNCHES, read_dumps  # noqa: E402

DUMPS = read_dumps()
BARRIER = re.compile(r"(?m)^ *(nvvm\.barrier0|rocdl\.barrier|rocdl\.s\.barrier)\b.*\n")
COPY_WAIT = re.compile(r"(?m)^ *nvvm\.cp\.async\.wait\.group\b.*\n")
PRODUCT_WAIT = re.compile(r"wgmma\.wait_group\.sync\.aligned \d+;")
THREAD_ID = re.compile(r"(?m)^( *)%(\w+) = ((nvvm\.read\.ptx\.sreg\.tid|rocdl\.workitem\.id)\.x : i32).*")
# Triton 3.6 compiles this wrongly: two of its mma ops add to different parts of the result, from the same rows of one
# matrix and the same columns of the other. With a tile of twice the depth, it is `persistent_matmul`, which is right.
MISCOMPILED = ("shallow_matmul", "sm_80")
EACH_BARRIER_SAMPLE = [("compact", "gfx942"), ("last_block_sums", "sm_80"), ("integer_sums", "sm_80")]


def invoke(folder, command, texts, launch, *options):
    files = [folder / f"{index}.mlir" for index in range(len(texts))]
    for file, text in zip(files, texts):
        file.write_text(text)
    return subprocess.run(["mlir-llvm-lsp", *command, *files, *launch.options(folder), *options],
                          capture_output=True, text=True)


def verdict_on(text, launch):
    """Returns `right`, `wrong` or the codes of the findings, and their messages."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        done = invoke(folder, ["run"], [text], launch, "--format=json", f"--save={folder}")
        report = json.loads(done.stdout or "{}")
        if found := report.get("diagnostics"):
            return (" ".join(sorted({each["code"] for each in found})),
                    "; ".join(f"line {each['range']['start']['line']}: {each['message']}" for each in found))
        if report.get("status") != "returned":
            return "not run", done.stderr
        return "right" if launch.is_right(launch.saved_in(folder)) else "wrong", ""


def expect(wanted, text, launch):
    verdict, messages = verdict_on(text, launch)
    return None if verdict == wanted else f"{verdict}, not {wanted}. {messages}"


def as_compiled(name, target):
    return expect("wrong" if (name, target) == MISCOMPILED else "right", DUMPS[name, target], LAUNCHES[name])


def without_barriers(name, target):
    return expect("data-race", BARRIER.sub("", DUMPS[name, target]), LAUNCHES[name])


def without_waits_for_copies(name, target):
    return expect("data-race", COPY_WAIT.sub("", DUMPS[name, target]), LAUNCHES[name])


def without_waits_for_products(name, target):
    return expect("data-race", PRODUCT_WAIT.sub("", DUMPS[name, target]), LAUNCHES[name])


def with_short_output(name, target):
    output, *others = LAUNCHES[name].arguments
    launch = dataclasses.replace(LAUNCHES[name], arguments=[output.ravel()[:-1], *others])
    return expect("access-out-of-bounds", DUMPS[name, target], launch)


def against_nvidia(name, target):
    launch = LAUNCHES[name]
    with tempfile.TemporaryDirectory() as folder:
        done = invoke(Path(folder), ["diff", "--run"], [DUMPS[name, "sm_80"], DUMPS[name, target]], launch,
                      f"--tolerance={2 * launch.tolerance}")
    wanted = 1 if (name, "sm_80") == MISCOMPILED else 0
    return None if done.returncode == wanted else f"status {done.returncode}. {done.stdout}{done.stderr}"


def with_warps_reversed(text):
    warps, lanes = (int(re.search(rf'"ttg.{key}" = (\d+)', text)[1]) for key in ("num-warps", "threads-per-warp"))
    return THREAD_ID.sub(rf"\1%real.\2 = \3\n\1%flip.\2 = llvm.mlir.constant({(warps - 1) * lanes} : i32) : i32\n"
                         r"\1%\2 = llvm.xor %real.\2, %flip.\2 : i32", text)


def without_each_barrier(name, target):
    """Either the barrier is spare, or there is a race. Which warp has its turn first must not matter."""
    text = DUMPS[name, target]
    # A wgmma depends on the real numbers of its warps.
    orders = [str] if "wgmma" in text else [str, with_warps_reversed]
    failures = []
    for barrier in BARRIER.finditer(text):
        rest = text[:barrier.start()] + "\n" + text[barrier.end():]
        verdicts = {verdict_on(order(rest), LAUNCHES[name])[0] for order in orders}
        if verdicts not in ({"right"}, {"data-race"}):
            failures.append(f"line {text.count(chr(10), 0, barrier.end())}: {' or '.join(sorted(verdicts))}")
    return "; ".join(failures)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--each-barrier", action="store_true")
    parser.add_argument("regex", nargs="?", default="")
    given = parser.parse_args()
    assert set(DUMPS) == {(name, target) for name, launch in LAUNCHES.items() for target in launch.targets}, \
        "run scripts/compile-kernels"
    chosen = [key for key in DUMPS if re.search(given.regex, "-".join(key))]

    def having(pattern):
        return [key for key in chosen if pattern.search(DUMPS[key])]

    def sample(keys, step):
        return keys if given.all else keys[::step]

    checks = {
        as_compiled: chosen,
        without_barriers: sample(having(BARRIER), 7),
        without_waits_for_copies: sample(having(COPY_WAIT), 5),
        without_waits_for_products: sample(having(PRODUCT_WAIT), 3),
        with_short_output: sample(chosen, 11),
        against_nvidia: sample([key for key in chosen if key[1] == "gfx942" and (key[0], "sm_80") in DUMPS], 8),
        without_each_barrier: [key for key in chosen if key in EACH_BARRIER_SAMPLE],
    }
    if given.each_barrier:
        checks = {without_each_barrier: [key for key in having(BARRIER) if key != MISCOMPILED]}
    failed = False
    with ThreadPoolExecutor(2) as pool:
        for check, keys in checks.items():
            failures = [f"  {'-'.join(key)}: {failure}"
                        for key, failure in zip(keys, pool.map(check, *zip(*keys))) if failure]
            print(f"{check.__name__}: {len(keys) - len(failures)} of {len(keys)}", *failures, sep="\n", flush=True)
            failed |= bool(failures)
    return failed


if __name__ == "__main__":
    sys.exit(main())
