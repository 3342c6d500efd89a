# RUN: rm -rf %t && mkdir %t && cd %t && %python %s 8
"""Random locations: each op's source is what MLIR parses, and what mlir-translate puts in its `!dbg`."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

from lsp import Client

FILES = ["a.c", "lib/b.py", "größe.f90"]
for name in FILES:
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).touch()


def run(*command, text):
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, (done.stderr, text)
    return done.stdout


def sources_by_check(text):
    """Maps the amount of each shift that is too wide to its source."""
    report = json.loads(run("mlir-llvm-lsp", "check", "--format=json", "-", text=text))
    return {amount_in(each): chain_of(each["source"]) for each in report["diagnostics"]
            if each["code"] == "shift-too-wide"}


def amount_in(diagnostic):
    return int(re.search(r"\d{4,}", diagnostic["message"])[0])


def chain_of(source):
    return [(place["file"], place["line"], place["column"]) for place in source]


class Writer:
    """Writes locations, some of whose parts are aliases."""

    def __init__(self, seed):
        self.random, self.aliases, self.count = random.Random(seed), [], 1000

    def number(self):
        self.count += 1
        return self.count

    def place(self, name):
        line, column = self.random.randint(1, 99), self.random.randint(1, 99)
        return f'"{name}":' + self.random.choice([
            f"{line}:{column}", f"{line}", f"{line}:0", f"{line:#x} : 0{column}", f"{line}:{column} to :{column + 3}",
            f"{line}:{column} to {line + 1}:2"])

    def alias(self, location):
        self.aliases.append(f"#loc{len(self.aliases)} = loc({location})\n")
        return f"#loc{len(self.aliases) - 1}"

    def any_location(self, depth=3):
        def inner():
            return self.any_location(depth - 1)
        return self.random.choice([
            lambda: self.place(self.random.choice(FILES)),
            lambda: self.random.choice([self.place(FILES[0]), "unknown", '"only a name"']),
            lambda: f'"{self.random.choice(["x", "fused", "a.c"])}"({inner()})',
            lambda: f"callsite({inner()} at {inner()})",
            lambda: f"callsite({inner()} at {inner()})",
            lambda: "fused" + self.random.choice(["", '<"a.c">', '<[loc("a.c":999:9)]>'])
                    + f"[{', '.join(inner() for _ in range(self.random.randint(0, 3)))}]",
            lambda: self.alias(inner()),
        ][:None if depth else 2])()

    def shift(self, location):
        number = self.number()
        return (f"%c{number} = llvm.mlir.constant({number} : i32) : i32\n"
                f"%s{number} = llvm.shl %x, %c{number} {{test.id = {number}}} : i32 {location}\n"
                f"llvm.store %s{number}, %p : i32, !llvm.ptr\n")


def parsed_chain(tokens, takes_all):
    """Reads a location as MLIR prints it: without aliases, and in one spelling."""
    first = tokens.pop(0)
    if first == "callsite":
        assert tokens.pop(0) == "("
        callee = parsed_chain(tokens, takes_all)
        assert tokens.pop(0) == "at"
        caller = parsed_chain(tokens, takes_all)
        assert tokens.pop(0) == ")"
        return callee + caller
    if first == "fused":
        if tokens[0] == "<":
            del tokens[:tokens.index(">") + 1]
        parts = []
        while tokens.pop(0) != "]":
            parts.append(parsed_chain(tokens, takes_all))
        return sum(parts, []) if takes_all else next(filter(None, parts), [])
    if place := re.match(r'"(.*)":(\d+):?(\d*)', first):
        name = re.sub(rb"\\(..)", lambda digits: bytes.fromhex(digits[1].decode()), place[1].encode()).decode()
        return [(name, int(place[2]), int(place[3] or 0))]
    if tokens[0] != "(":
        return []
    tokens.pop(0)
    named = parsed_chain(tokens, takes_all)
    assert tokens.pop(0) == ")"
    return named


def sources_by_parser(text, takes_all=False):
    printed = run("mlir-opt", "--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-local-scope",
                  text=text)
    found = {}
    for number, location in re.findall(r"id = (\d+) : i64}.*? loc\((.*)", printed):
        tokens = re.findall(r'"[^"]*"(?::[\d:]+(?: to [\d:]+)?)?|\w+|\S', location)
        found[int(number)] = [place for place in parsed_chain(tokens, takes_all) if place[0] != "<stdin>"]
    return found


def module_of_any_locations(writer):
    late = []

    def location():
        if writer.random.random() < 0.2:
            return ""
        if writer.random.random() < 0.6:
            return f"loc({writer.any_location()})"
        late.append(f"#late{len(late)} = loc({writer.any_location()})\n")
        return f"loc(#late{len(late) - 1})"

    def tag(name):
        number = writer.number()
        return f"/*{number}*/{name}", f"{{test.id = {number}}}"

    def ops(depth):
        text = ""
        for _ in range(writer.random.randint(1, 3)):
            text += writer.shift(location())
            if depth and writer.random.random() < 0.5:
                name, attributes = tag("scf.if")
                condition = f"%b{writer.number()}"
                text += f"{condition} = llvm.load volatile %p : !llvm.ptr -> i1\n{name} {condition} "
                text += f"{{\n{ops(depth - 1)}}} else {{\n{ops(depth - 1)}}} {attributes} {location()}\n"
        return text

    def function():
        (name, attributes), (switch, own), (end, last) = tag("llvm.func"), tag("llvm.switch"), tag("llvm.return")
        return (f"{name} @f{writer.number()}(%x: i32 {location()}, %p: !llvm.ptr {location()})\n"
                f"attributes {attributes} {{\n{ops(2)}"
                f"{switch} %x : i32, ^end(%x : i32) [\n0: ^end(%x : i32),\n1: ^end(%x : i32)\n] {own} {location()}\n"
                f"^end(%y: i32 {location()}):\n{end} {last} {location()}\n}} {location()}\n")

    name, attributes = tag("module")
    code = f"{name} attributes {attributes} {{\n{function()}{function()}}} {location()}\n"
    # Ops that span lines, and lines that hold several ops.
    gaps = [" "] * 6 + ["\n ", " // loc(\n "]
    code = re.sub(r" (?=loc\(|at |: |%c|\{test)", lambda _: writer.random.choice(gaps), code)
    code = re.sub(r"\n(?=%[cs]\d+ =|}|llvm.store)", lambda _: writer.random.choice(["\n"] * 4 + [" "]), code)
    marked = "".join(writer.aliases) + code + "".join(late)
    text, names = "", {}
    for index, part in enumerate(re.split(r"/\*(\d+)\*/", marked)):
        if index % 2:
            names[int(part)] = len(text)
        else:
            text += part
    return text, names


def compare_with_parser(client, seed):
    writer = Writer(seed)
    text, names = module_of_any_locations(writer)
    path = Path(f"{seed}.mlir").absolute()
    path.write_text(text)
    found = sources_by_check(text)
    for number, chain in sources_by_parser(text).items():
        assert number in names or found[number] == chain, (path, number, found[number], chain)

    document = client.open(text, path.as_uri())
    for number, chain in sources_by_parser(text, takes_all=True).items():
        index = names.get(number, text.find("llvm.shl %x,", text.find(f"%s{number} =")))
        position = {"line": text.count("\n", 0, index), "character": index - text.rfind("\n", 0, index) - 1}
        offered = [(each["uri"], each["range"]["start"]["line"], each["range"]["start"]["character"])
                   for each in document.ask("textDocument/definition", position=position)]
        places = [(Path(name).absolute().as_uri(), line - 1, max(column, 1) - 1) for name, line, column in chain]
        assert list(dict.fromkeys(offered)) == list(dict.fromkeys(places)), (path, number, offered, places)

    # An edit of an alias alone is published.
    for alias in writer.random.sample(re.findall(r"(?m)^#\w+ = .*", text), 3):
        document.replace(alias + "\n", f"{alias.split()[0]} = loc({writer.place('edited.c')})\n")
        expected = {number: chain for number, chain in sources_by_parser(document.text).items() if number not in names}
        document.diagnostics()
        document.published(lambda published: expected == {
            amount_in(each): chain_of(each.get("data", {"source": []})["source"])
            for each in published if each["code"] == "shift-too-wide"})
    return sum(len(chain) > 1 for chain in found.values())


def module_with_debug_information(writer):
    header = ""
    for index, name in enumerate(FILES):
        file = f'#llvm.di_file<"{name}" in "/project{index}">'
        header += f"""#file{index} = {file}
#unit{index} = #llvm.di_compile_unit<id = distinct[{2 * index}]<>, sourceLanguage = DW_LANG_C, file = #file{index},
    isOptimized = false, emissionKind = Full>
#function{index} = #llvm.di_subprogram<id = distinct[{2 * index + 1}]<>, compileUnit = #unit{index}, name = "f{index}",
    file = {writer.random.choice([f"#file{index}", file, file.removeprefix("#llvm.di_file")])},
    subprogramFlags = Definition, type = #llvm.di_subroutine_type<>>
#block{index} = #llvm.di_lexical_block<scope = #function{index}, file = #file{index}, line = 1>
"""

    def frame(index, needs_scope):
        location = writer.place(FILES[index])
        for _ in range(writer.random.randint(0, 2)):
            location = writer.random.choice([f'"x"({location})', writer.alias(location)])
        if needs_scope or writer.random.random() < 0.5:
            location = f"fused<#{writer.random.choice(['function', 'block'])}{index}>[{location}]"
        return location

    def calls(frames):
        if len(frames) == 1:
            return frames[0]
        middle = writer.random.randrange(1, len(frames))
        location = f"callsite({calls(frames[:middle])} at {calls(frames[middle:])})"
        return writer.random.choice([location, writer.alias(location)])

    def location():
        callees = [frame(writer.random.randrange(len(FILES)), True) for _ in range(writer.random.randint(0, 4))]
        return f"loc({calls(callees + [frame(0, False)])})"

    body = "".join(writer.shift(location()) for _ in range(12))
    own = writer.alias(f"fused<#function0>[{writer.place(FILES[0])}]")
    header += "".join(writer.aliases)
    return f"{header}llvm.func @f(%x: i32, %p: !llvm.ptr) {{\n{body}llvm.return\n}} loc({own})\n"


def compare_with_translator(seed):
    text = module_with_debug_information(Writer(seed))
    printed = run("mlir-translate", "--mlir-to-llvmir", text=text)
    nodes = {number: dict(re.findall(r'(\w+): !?"?([^,")]*)', fields))
             for number, fields in re.findall(r"(?m)^!(\d+) = (.*)", printed)}
    expected = {}
    for amount, number in re.findall(r"shl i32 %\d+, (\d+), !dbg !(\d+)", printed):
        chain = expected[int(amount)] = []
        while location := nodes.get(number):
            file = nodes[nodes[location["scope"]]["file"]]
            name = file["filename"].replace(r"\C3\B6\C3\9F", "öß")
            chain.append((f"{file['directory']}/{name}", int(location["line"]), int(location.get("column", 0))))
            number = location.get("inlinedAt")
    assert len(expected) == 12 and sources_by_check(text) == expected, (seed, text, sources_by_check(text), expected)


with Client() as client:
    seeds = range(int(sys.argv[1]))
    assert sum(compare_with_parser(client, seed) for seed in seeds) > len(seeds)
    for seed in seeds:
        compare_with_translator(seed)
