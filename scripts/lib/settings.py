"""Makes the project file's schema and the extension's settings from the table of settings."""
import json
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
MANIFEST = ROOT / "vscode-extension/package.json"
SCHEMA = ROOT / "vscode-extension/schemas/project.json"
# The server never sees the extension's own settings, which are written in the manifest by hand.
OF_THE_EXTENSION = ("mlirLlvm.preview.", "mlirLlvm.codeLens.", "mlirLlvm.server.")
STRING = r'"(?:[^"\\]|\\.)*"'

Json = dict[str, Any]


class Row(NamedTuple):
    kind: str
    key: str
    option: str
    value: str
    help: str
    details: str

    @property
    def description(self) -> str:
        return f"{self.help}. {self.details}".strip()


def read_rows() -> list[Row]:
    table = (ROOT / "lib/Text/Base/Settings.def").read_text()
    rows = []
    for kind, rest in re.findall(rf"^(?:SERVER_)?SETTING\((\w+),\s*\w+((?:[\s,]|{STRING})*)\)", table, re.M):
        columns = re.findall(rf"(?:{STRING}\s*)+", rest)
        rows.append(Row(kind, *("".join(map(json.loads, re.findall(STRING, column))) for column in columns)))
    assert len(rows) == len(re.findall(r"^\w*SETTING\(", table, re.M)), "a row of Settings.def cannot be read"
    return rows


def read_codes() -> list[str]:
    return re.findall(r'^CODE\(\w+, "(.+?)"', (ROOT / "lib/Text/Findings/Codes.def").read_text(), re.M)


def editor_setting(row: Row) -> Json:
    text = {"type": "string", "default": ""}
    by_kind: dict[str, Json] = {
        "Flag": {"type": "boolean", "default": False},
        "Choice": {**text, "enum": ["", *row.value.split("|")]},
        "Version": {"type": ["integer", "null"], "minimum": 15, "default": None},
        "Codes": {"type": "array", "items": {"type": "string", "enum": read_codes()}, "uniqueItems": True,
                  "default": []},
        "Files": {"type": "array", "items": {"type": "string"}, "default": []},
        "Program": {**text, "scope": "machine-overridable"},
    }
    return {**by_kind.get(row.kind, text), "markdownDescription": row.description}


def manifest(rows: list[Row]) -> Json:
    result = json.loads(MANIFEST.read_text())
    named = {f"mlirLlvm.{row.key}": row for row in rows if row.option}
    configuration = result["contributes"]["configuration"]
    configuration["properties"] = {name: editor_setting(row) for name, row in named.items()} | {
        name: setting for name, setting in configuration["properties"].items() if name.startswith(OF_THE_EXTENSION)}
    restricted = result["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"]
    restricted[:] = [name for name in restricted if name.startswith(OF_THE_EXTENSION)] + [
        name for name, row in named.items() if row.kind in ("Pipeline", "Files", "Program")]
    return result


def reference(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


def one_or_many(value: Json) -> Json:
    return {"anyOf": [value, {"type": "array", "items": value}]}


def mapping(properties: Json) -> Json:
    return {"type": ["object", "null"], "additionalProperties": False, "properties": properties}


def schema(rows: list[Row]) -> Json:
    text = {"type": ["string", "null"]}
    definitions: Json = {}
    for row in rows:
        by_kind: dict[str, Json] = {
            "Flag": {"type": ["boolean", "null"]},
            "Choice": {"enum": ["", *row.value.split("|"), None]},
            "Version": {"type": ["integer", "null"], "minimum": 15},
            "Codes": one_or_many(reference("code")),
            "Files": one_or_many(text),
            "CommaList": one_or_many(text),
        }
        *groups, name = row.key.split(".")
        properties = definitions
        for group in groups:
            properties = properties.setdefault(group, mapping({}))["properties"]
        properties[name] = {"description": row.description, **by_kind.get(row.kind, text)}

    settings = {name: reference(name) for name in definitions}
    files = {"description": "Globs, relative to this file.", **one_or_many(text)}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": ".mlir-llvm-lsp.yaml",
        **mapping({
            "version": {"description": "The version of this format.", "enum": [1, None]},
            **settings,
            "exclude": {"description": "Globs of what check passes over in a folder.", **one_or_many(text)},
            "overrides": {
                "description": "Settings for some files. The later win.",
                "type": ["array", "null"],
                "items": {**mapping({"files": files, **settings}), "type": "object", "required": ["files"]},
            },
        }),
        "definitions": {**definitions, "code": {"enum": [*read_codes(), None]}},
    }


def main() -> None:
    rows = read_rows()
    for path, content in (MANIFEST, manifest(rows)), (SCHEMA, schema(rows)):
        text = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
        if sys.argv[1:] != ["--check"]:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path.relative_to(ROOT)} is out of date: run scripts/generate-settings")


if __name__ == "__main__":
    main()
