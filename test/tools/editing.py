"""editing.py FEATURE FILE: prints what a feature gives, at each ‸ if it takes a place.

Ranges are shown «in their lines». The server does not see the test's own RUN and CHECK lines.
"""

import re
import sys
from pathlib import Path

from lsp import Client, RequestError, apply_edits, cursors, index_of, read, text_of

FEATURES = {}


def whole(function):
    FEATURES[function.__name__] = lambda document, _: function(document)


def at_cursors(function):
    def run(document, places):
        for place in places:
            print("at", marked(document, {"start": place, "end": place}).replace("«»", "‸"))
            function(document, place)
    FEATURES[function.__name__] = run


def marked(document, span):
    start, end = index_of(document.text, span["start"]), index_of(document.text, span["end"])
    before, after = document.text[:start].split("\n")[-1], document.text[end:].split("\n")[0]
    return f"{before}«{document.text[start:end]}»{after}".strip()


def abridged(text):
    lines = text.strip().splitlines()
    return lines[0] if len(lines) == 1 else f"{lines[0]} … {lines[-1].strip()}"


@at_cursors
def references(document, place):
    """Also checks that definition and highlights agree with them."""
    found = [each["range"] for each in document.ask("textDocument/references", position=place)]
    highlights = document.ask("textDocument/documentHighlight", position=place)
    definitions = [each["range"] for each in document.ask("textDocument/definition", position=place)]
    uses = document.ask("textDocument/references", position=place, context={"includeDeclaration": False})
    assert [each["range"] for each in highlights] == found
    assert [each["range"] for each in highlights if each["kind"] == 3] == definitions
    assert [each["range"] for each in uses] == [span for span in found if span not in definitions]
    for span in found:
        print("def" if span in definitions else "use", marked(document, span))


@at_cursors
def signature(document, place):
    found = document.ask("textDocument/signatureHelp", position=place)
    if not found:
        return print("no signature")
    [only] = found["signatures"]
    label = only["label"].encode("utf-16-le")
    for parameter in only["parameters"][found["activeParameter"]:][:1]:
        start, end = (2 * n for n in parameter["label"])
        label = label[:start] + "«".encode("utf-16-le") + label[start:end] + "»".encode("utf-16-le") + label[end:]
    print(label.decode("utf-16-le"))


@at_cursors
def calls(document, place):
    for item in document.ask("textDocument/prepareCallHierarchy", position=place) or []:
        for method, side in ("incomingCalls", "from"), ("outgoingCalls", "to"):
            for call in document.client.request(f"callHierarchy/{method}", {"item": item}):
                for span in call["fromRanges"]:
                    print(f"{side} {call[side]['name']}: {marked(document, span)}")


@at_cursors
def selection(document, place):
    [chain] = document.ask("textDocument/selectionRange", positions=[place])
    while chain:
        print(f"«{abridged(text_of(document.text, chain['range']))}»")
        chain = chain.get("parent")


@at_cursors
def complete(document, place):
    items = document.ask("textDocument/completion", position=place)["items"]
    print("replaces", *{f"«{text_of(document.text, item['textEdit']['range'])}»" for item in items} or ["nothing"])
    for item in sorted(items, key=lambda item: item["sortText"]):
        documentation = item.get("documentation", {}).get("value", "").partition("\n")[0]
        print(f"«{item['textEdit']['newText']}» {item.get('detail', '')} {documentation}".strip())


@whole
def outline(document):
    kinds = {3: "namespace", 12: "function", 13: "variable", 19: "object"}

    def show(symbols, path):
        for each in symbols:
            name, extent = (text_of(document.text, each[key]) for key in ("selectionRange", "range"))
            print(f"{kinds[each['kind']]} {path}{each['name']} ({each['detail']}) «{name}» in «{abridged(extent)}»")
            show(each.get("children", []), f"{path}{each['name']}/")
    show(document.ask("textDocument/documentSymbol"), "")


@whole
def folds(document):
    lines = document.text.split("\n")
    for fold in document.ask("textDocument/foldingRange"):
        print(fold.get("kind", "fold"), abridged("\n".join(lines[fold["startLine"]:fold["endLine"] + 1])))


def decode_tokens(document, data):
    legend = document.client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    line = start = 0
    for down, right, length, kind, is_definition in zip(*[iter(data)] * 5):
        line, start = line + down, right + (0 if down else start)
        span = {"start": {"line": line, "character": start}, "end": {"line": line, "character": start + length}}
        yield line, f"{legend[kind]}{'!' * is_definition}«{text_of(document.text, span)}»"


@whole
def tokens(document):
    """Asks line by line, and checks that against the whole. A ! marks a definition."""
    everything = list(decode_tokens(document, document.ask("textDocument/semanticTokens/full")["data"]))
    for line in range(document.text.count("\n")):
        span = {"start": {"line": line, "character": 0}, "end": {"line": line + 1, "character": 0}}
        found = list(decode_tokens(document, document.ask("textDocument/semanticTokens/range", range=span)["data"]))
        assert found == [token for token in everything if token[0] == line]
        if found:
            print(*(text for _, text in found))


@whole
def hints(document):
    end = {"line": document.text.count("\n"), "character": 0}
    found = document.ask("textDocument/inlayHint", range={"start": {"line": 0, "character": 0}, "end": end})
    edits = [{"range": dict(start=h["position"], end=h["position"]), "newText": f"«{h['label']}»"} for h in found]
    print(*(line for line in apply_edits(document.text, edits).splitlines() if "«" in line), sep="\n")


@at_cursors
def rename(document, place):
    """The new name follows the ‸ on its line, after `// to `."""
    name = document.text.split("\n")[place["line"]].partition("// to ")[2]
    try:
        prepared = document.ask("textDocument/prepareRename", position=place)
        edits = document.ask("textDocument/rename", position=place, newName=name)["changes"][document.uri]
    except RequestError as error:
        return print("refused:", error)
    print(f"renames «{text_of(document.text, prepared['range'])}»")
    for old, new in zip(document.text.splitlines(), apply_edits(document.text, edits).splitlines()):
        if old != new:
            print("now", new.partition("// to ")[0].strip())


if __name__ == "__main__":
    text, places = cursors(re.sub(r"(?m)^ *// (RUN|CHECK).*\n", "", read(sys.argv[2])))
    with Client() as client:
        FEATURES[sys.argv[1]](client.open(text, Path(sys.argv[2]).resolve().as_uri()), places)
