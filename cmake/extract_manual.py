"""extract_manual.py TBLGEN INCLUDE-DIR OUTPUT: writes the tables in lib/Text/Syntax/Manual.cpp.

It holds the documentation, the format and the fields of each op, type and attribute in MLIR's installed .td files.
"""

import json
import re
import subprocess
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Iterator, NamedTuple

Record = dict[str, Any]


class Field(NamedTuple):
    name: str
    kind: str
    detail: str = ""


class Page(NamedTuple):
    summary: str = ""
    description: str = ""
    cases: str = ""
    format: str = ""
    fields: tuple[Field, ...] = ()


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


def prose(record: Record, field: str) -> str:
    first, _, rest = (record.get(field) or "").partition("\n")
    return (first.strip() + "\n" + textwrap.dedent(rest)).strip()


def cases(records: Record, enum: Record | None) -> str:
    every = (records[case["def"]] for case in records[enum["def"]]["enumerants"]) if enum else ()
    # `inbounds_flag` is only a part of `inbounds`.
    return " ".join(case["str"] for case in every if not case["str"].endswith("_flag"))


def attribute_name(records: Record, definition: Record) -> str:
    return f"#{records[definition['dialect']['def']]['name']}.{definition['mnemonic']}"


def field_of(records: Record, name: str, constraint: Record) -> Field:
    """Says how the value of one of an op's attributes is written in a dictionary."""
    while constraint.get("baseAttr") and not constraint.get("mnemonic") and "enumerants" not in constraint:
        constraint = records[constraint["baseAttr"]["def"]]
    storage = (constraint["storageType"] or "").strip().rpartition("::")[2]
    number = constraint["valueType"]["def"].lower() if constraint.get("valueType") else ""
    if constraint.get("mnemonic"):
        return Field(name, "Defined", attribute_name(records, constraint))
    if "IntEnumAttr" in constraint["!superclasses"]:
        every = (records[case["def"]] for case in constraint["enumerants"])
        return Field(name, "Cases", " ".join([number, *(f"{case['str']}={case['value']}" for case in every)]))
    if storage in ("IntegerAttr", "FloatAttr") and re.fullmatch(r"index|([su]?i|f)\d+", number):
        return Field(name, "Number", number)
    if array := re.fullmatch(r"Dense([IF]\d+|Bool)ArrayAttr", storage):
        return Field(name, "Array", array[1].lower().replace("bool", "i1"))
    return Field(name, "Unit" if storage == "UnitAttr" else "Other")


def fields_of_op(records: Record, op: Record) -> Iterator[Field]:
    for argument, name in op["arguments"]["args"]:
        constraint = records[argument["def"]]
        if "OpVariable" in constraint["!superclasses"]:
            constraint = records[constraint["constraint"]["def"]]
        if name and "Attr" in constraint["!superclasses"]:
            yield field_of(records, name, constraint)
        elif name and "Property" in constraint["!superclasses"]:
            yield Field(name, "Other")


def fields_of_attribute(records: Record, attribute: Record) -> Iterator[Field]:
    siblings = (records[key] for key in records["!instanceof"]["AttrDef"])
    by_class = {each["cppClassName"]: each for each in siblings if each["mnemonic"]}
    for parameter, name in attribute["parameters"]["args"]:
        cpp_type = parameter if isinstance(parameter, str) else records[parameter["def"]].get("cppType") or ""
        definition = by_class.get(cpp_type.rpartition("::")[2])
        yield Field(name, "Defined", attribute_name(records, definition)) if definition else Field(name, "Other")


def pages_of(tblgen: str, include: Path, file: Path) -> dict[str, Page]:
    records = json.loads(subprocess.check_output([tblgen, "--dump-json", f"-I{include}", f"-I{file.parent}", file]))
    pages = {}
    for kind, (sigil, dialect_field, name_field) in KINDS.items():
        for key in records["!instanceof"].get(kind, []):
            record = records[key]
            if record[name_field]:
                dialect = records[record[dialect_field]["def"]]["name"]
                fields = {"Op": fields_of_op, "AttrDef": fields_of_attribute}.get(kind)
                pages[f"{sigil}{dialect}.{record[name_field]}"] = Page(
                    " ".join(prose(record, "summary").split()), prose(record, "description"),
                    cases(records, record.get("enum")), " ".join(prose(record, "assemblyFormat").split()),
                    tuple(fields(records, record)) if fields else ())
    if "GEPNoWrapFlags" in records:
        pages["GEPNoWrapFlags"] = Page(cases=cases(records, {"def": "GEPNoWrapFlags"}))
    return pages


def literal(text: str) -> str:
    return f'R"page({text})page"sv'


def tables(pages: dict[str, Page]) -> str:
    fields: list[str] = []
    rows = []
    for name, page in sorted(pages.items()):
        texts = ", ".join(map(literal, (name, page.summary, page.description, page.cases, page.format)))
        rows.append(f"{{{texts}, {{kFields + {len(fields)}, size_t{{{len(page.fields)}}}}}}},")
        for field in page.fields:
            fields.append(f"{{{literal(field.name)}, ManualField::{field.kind}, {literal(field.detail)}}},")
    return "\n".join(["constexpr ManualField kFields[] = {", *fields, "};",
                      "constexpr ManualPage kPages[] = {", *rows, "};", ""])


def main(tblgen: str, include: Path, output: Path) -> None:
    pages: dict[str, Page] = {}
    with ProcessPoolExecutor() as pool:
        for found in pool.map(partial(pages_of, tblgen, include), sorted(set(root_files(include)))):
            pages.update(found)
    if not pages:
        sys.exit(f"error: no op definitions under {include}/mlir")
    output.write_text(tables(pages), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
