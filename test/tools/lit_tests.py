"""Runs `test` on files that a test has written."""

import json
import shutil
import subprocess
from pathlib import Path


def fresh_folder(path):
    shutil.rmtree(path, ignore_errors=True)
    Path(path).mkdir(parents=True)
    return Path(path)


def run_tests(*arguments, **options):
    """Returns the JSON, with the exit status as `status`."""
    ended = subprocess.run(["mlir-llvm-lsp", "test", "--format=json", *arguments], capture_output=True, **options)
    return {**json.loads(ended.stdout), "status": ended.returncode}
