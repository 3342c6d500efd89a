"""A client's side of the runs that follow typing."""

import re

EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 1 << 30, "character": 0}}


def settled(document):
    """Waits until no run of the current text is going on, and gives that notification."""
    def is_settled(message):
        params = message.get("params")
        return (message.get("method") == "mlirLlvm/runs" and params["uri"] == document.uri
                and params["version"] == document.version and all(run["status"] != "running" for run in params["runs"]))
    return document.client.wait(is_settled)["params"]


def run(document, needle, **params):
    document.client.unclaimed.clear()
    document.ask("mlirLlvm/run", position=document.at(needle), **params)
    return settled(document)


def hints(document):
    found = [hint for hint in document.ask("textDocument/inlayHint", range=EVERYWHERE) if "tooltip" in hint]
    return sorted(found, key=lambda hint: hint["position"]["line"])


def labels(document):
    return [hint["label"] for hint in hints(document)]


def rounds(hint):
    """The values that a hint's tooltip gives, by the number of their round."""
    text = hint["tooltip"]["value"]
    if once := re.match(r"`\S+` is `(.*?)` in", text):
        return {1: once[1]}
    return {int(number.replace(",", "")): value for number, value in re.findall(r"\| ([\d,]+)[^|]*\| `(.*?)`", text)}


def lanes(document, needle):
    """The value in each lane, as the hover gives it. It is None where the op has not run."""
    text = document.ask("textDocument/hover", position=document.at(needle))["contents"]["value"]
    if same := re.search(r"is the same in all (\d+) lanes", text):
        last = re.match(r"`\S+` is `(.*?)` in", text) or re.search(r"\| `(.*?)` \|(?!\n\|)", text)
        return [last[1]] * int(same[1])
    table = text.split("across the warp:\n\n")[1].split("\n\n")[0]
    return [value or None for value in re.findall(r"`(.*?)`|–", table)]
