"""extract_manual.py TBLGEN INCLUDE-DIR OUTPUT: writes the table in lib/IR/Queries/Manual.cpp.

It holds the summary, description and cases of each op, type and attribute in MLIR's installed .td files.
"""

import json
import re
import subprocess
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Iterator

Page = tuple[str, str, str]

# For each class of record: its sigil, and the fields that hold its dialect and its name.
KINDS = {
    "Op": ("", "opDialect", "opName"),
    "TypeDef": ("!", "dialect", "mnemonic"),
    "AttrDef": ("#", "dialect", "mnemonic"),
}


def root_files(include: Path) -> Iterator[Path]:
    """Not every .td file stands alone, but each header of ops names one that does."""
    for header in include.glob("mlir/**/*.h.inc"):
        text = header.read_text(encoding="utf-8")
        source = re.search(r"From: (\S+\.td)", text)
        if source and "GET_OP_CLASSES" in text:
            yield header.with_name(source[1])


def prose(record: dict[str, Any], field: str) -> str:
    first, _, rest = (record.get(field) or "").partition("\n")
    return (first.strip() + "\n" + textwrap.dedent(rest)).strip()


def cases(records: dict[str, Any], enum: dict[str, Any] | None) -> str:
    every = (records[case["def"]] for case in records[enum["def"]]["enumerants"]) if enum else ()
    # `inbounds_flag` is only a part of `inbounds`.
    return " ".join(case["str"] for case in every if not case["str"].endswith("_flag"))


def pages_of(tblgen: str, include: Path, file: Path) -> dict[str, Page]:
    records = json.loads(subprocess.check_output([tblgen, "--dump-json", f"-I{include}", f"-I{file.parent}", file]))
    pages = {}
    for kind, (sigil, dialect_field, name_field) in KINDS.items():
        for key in records["!instanceof"].get(kind, []):
            record = records[key]
            if record[name_field]:
                dialect = records[record[dialect_field]["def"]]["name"]
                page = " ".join(prose(record, "summary").split()), prose(record, "description")
                pages[f"{sigil}{dialect}.{record[name_field]}"] = *page, cases(records, record.get("enum"))
    if "GEPNoWrapFlags" in records:
        pages["GEPNoWrapFlags"] = "", "", cases(records, {"def": "GEPNoWrapFlags"})
    return pages


def main(tblgen: str, include: Path, output: Path) -> None:
    pages: dict[str, Page] = {}
    with ProcessPoolExecutor() as pool:
        for found in pool.map(partial(pages_of, tblgen, include), sorted(set(root_files(include)))):
            pages.update(found)
    if not pages:
        sys.exit(f"error: no op definitions under {include}/mlir")
    rows = (", ".join(f'R"page({text})page"sv' for text in (name, *pages[name])) for name in sorted(pages))
    output.write_text("".join(f"{{{row}}},\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
