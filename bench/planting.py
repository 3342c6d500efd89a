"""Ways to plant one fault in a function of a real module, as MLIR prints it."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

VALUE = r"%[\w.]+"
ALLOCA = re.compile(rf"({VALUE}) = llvm\.alloca ({VALUE}) x (.*?)( \{{.*\}})? : \(")
CALL = re.compile(r'llvm\.(?:call|invoke) (?:\w+ )*@"?([^\s("]+)"?\(([^)]*)\)')
FLOAT_OP = rf"llvm\.f(?:add|mul|sub) ({VALUE}), {VALUE} : f32"
# Functions of C that read their first argument as a string, and where others have their format.
STRING_READERS = {"strlen", "puts", "fputs", "strcmp", "getenv", "fopen", "printf"}
FORMAT_INDEX = {"printf": 0, "fprintf": 1, "sprintf": 1, "snprintf": 2}
# Each takes or returns another type than its key does.
OTHER_PROTOTYPE = {"strlen": "atoi", "strcmp": "atof", "fflush": "atol", "memcmp": "setbuf", "fwrite": "fseeko",
                   "strchr": "strspn", "exit": "sqrt", "fclose": "ftell", "getenv": "remove", "isatty": "fabs"}


@dataclass
class Module:
    lines: list[str]
    # The line of the module's own op, that of each symbol, and the lines of each function that has a body.
    header: int = 0
    symbols: dict[str, int] = field(default_factory=dict)
    functions: dict[str, range] = field(default_factory=dict)

    def __post_init__(self) -> None:
        name, start = "", 0
        for n, line in enumerate(self.lines):
            if found := re.match(r'  llvm\.(func|mlir\.global) [^@]*@"?([^\s("]+)', line):
                self.symbols[found[2]] = n
                name, start = found[2] if found[1] == "func" else "", n
            elif line.startswith("module "):
                self.header = n
            elif line.startswith("  }") and name:
                self.functions[name] = range(start, n + 1)

    def matches(self, body: range, pattern: str | re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        return ((n, found) for n in body if (found := re.search(pattern, self.lines[n])))

    def uses(self, body: range, value: str) -> list[int]:
        return [n for n, _ in self.matches(body, rf"{re.escape(value)}\b(?! =)")]

    def accesses(self, body: range, value: str) -> list[int]:
        """The loads and stores through it, or through a GEP of it with literal indices."""
        name = re.escape(value)
        found = [n for n, _ in self.matches(body, rf"llvm\.(load|store {VALUE},) {name}\b")]
        for _, gep in self.matches(body, rf"({VALUE}) = llvm\.getelementptr [\w|]* ?{name}\[[\d, ]*\]"):
            found += self.accesses(body, gep[1])
        return found

    def globals_in(self, body: range) -> dict[str, str]:
        address = rf'({VALUE}) = llvm\.mlir\.addressof @"?([^\s"]+)'
        return {found[1]: found[2] for _, found in self.matches(body, address)}


@dataclass
class Plant:
    """New text for some lines. Each stays one line, so that the others keep their numbers."""
    edits: dict[int, str]
    # Whether the script itself can see that the fault happens, if that line runs.
    is_certain: bool = True


Planter = Callable[[Module, range], Iterator[Plant]]


def replaced(module: Module, n: int, pattern: str, text: str) -> dict[int, str]:
    return {n: re.sub(pattern, text, module.lines[n], count=1)}


def shrink_slot(module: Module, body: range) -> Iterator[Plant]:
    for n, slot in module.matches(body, ALLOCA):
        if not re.fullmatch(r"i[18]|.*\(i8\)>", slot[3]):
            uses = module.accesses(body, slot[1])
            wide = [use for use in uses if not re.search(r"(: |-> )i[18]\b", module.lines[use])]
            yield Plant({n: module.lines[n].replace(f" x {slot[3]}", " x i8", 1)}, bool(wide))


def misalign_slot(module: Module, body: range) -> Iterator[Plant]:
    for n, slot in module.matches(body, ALLOCA):
        if re.search(r"alignment = (?!1 )", module.lines[n]):
            claims = [use for use in module.accesses(body, slot[1]) if "alignment = 1 " not in module.lines[use]]
            yield Plant(replaced(module, n, r"alignment = \d+", "alignment = 1"), bool(claims))


def blocks_on_cycles(module: Module, body: range) -> Iterator[int]:
    """The last line of each."""
    ends: dict[str, int] = {}
    label = ""
    for n in body[1:-1]:
        if found := re.match(r"  (\^\w+)[(:]", module.lines[n]):
            label = found[1]
        if re.match(r"    llvm\.(cond_)?br ", module.lines[n]):
            ends[label] = n
    successors = {label: re.findall(r"\^\w+", module.lines[n]) for label, n in ends.items()}
    for label, n in ends.items():
        reached = list(successors[label])
        for block in reached:
            reached += [each for each in successors.get(block, []) if each not in reached]
        if label in reached:
            yield n


def allocate_in_loop(module: Module, body: range) -> Iterator[Plant]:
    planted = ("%one = llvm.mlir.constant(1 : i32) : i32 %new = llvm.alloca %one x i32 : (i32) -> !llvm.ptr "
               "llvm.store volatile %one, %new : i32, !llvm.ptr")
    releases = any(module.matches(body, "stackrestore"))
    if len(body) < 1500:
        for n in blocks_on_cycles(module, body):
            yield Plant({n: planted + module.lines[n]}, not releases)


def forbid_wrapping(module: Module, body: range) -> Iterator[Plant]:
    negative = {found[1] for _, found in module.matches(body, rf"({VALUE}) = llvm\.mlir\.constant\(-\d+ : i")}
    for n, gep in module.matches(body, rf"llvm\.getelementptr (?:\w+ )?{VALUE}\[([^\]]*)\]"):
        if gep[1].startswith("-") or gep[1] in negative:
            yield Plant(replaced(module, n, r"getelementptr (\w+ )?", "getelementptr nuw "))


def return_slot(module: Module, body: range) -> Iterator[Plant]:
    for _, slot in list(module.matches(body, ALLOCA))[:3]:
        for n, _ in module.matches(body, rf"llvm\.return {VALUE} : !llvm\.ptr\b"):
            yield Plant(replaced(module, n, VALUE, slot[1]))


def end_early(module: Module, body: range) -> Iterator[Plant]:
    for end, marker in module.matches(body, rf"llvm\.intr\.lifetime\.end ({VALUE}) : !llvm\.ptr"):
        accesses = module.accesses(body, marker[1])
        for n in range(end - 1, body.start, -1):
            if "^" in module.lines[n] or "lifetime.start" in module.lines[n]:
                break
            if n in accesses or (CALL.search(module.lines[n]) and module.uses(range(n, n + 1), marker[1])):
                yield Plant({n: f"{marker[0]} {module.lines[n]}", end: ""}, n in accesses)
                break


def write_constant(module: Module, body: range) -> Iterator[Plant]:
    for value, name in module.globals_in(body).items():
        header = module.symbols.get(name, 0)
        if "mlir.global" in module.lines[header] and " constant @" not in module.lines[header]:
            if any("llvm.store" in module.lines[n] for n in module.accesses(body, value)):
                yield Plant(replaced(module, header, " @", " constant @"))


def drop_stores(module: Module, body: range) -> Iterator[Plant]:
    for _, slot in module.matches(body, ALLOCA):
        uses = [n for n in module.uses(body, slot[1]) if "llvm.intr." not in module.lines[n]]
        stores = [n for n in uses if re.search(rf"llvm\.store {VALUE}, {slot[1]}\b", module.lines[n])]
        loads = [n for n in uses if "= llvm.load %" in module.lines[n]]
        if stores and loads:
            yield Plant(dict.fromkeys(stores, ""), len(uses) == len(stores) + len(loads) and "<" not in slot[3])


def change_convention(module: Module, body: range) -> Iterator[Plant]:
    for n, call in module.matches(body, r"llvm\.(call|invoke) (fastcc )?(?=(tail )?@)"):
        yield Plant(replaced(module, n, re.escape(call[0]), f"llvm.{call[1]} " + ("" if call[2] else "fastcc ")))


def mark_tail(module: Module, body: range) -> Iterator[Plant]:
    slots = {slot[1] for _, slot in module.matches(body, ALLOCA)}
    for n, call in module.matches(body, CALL):
        if "llvm.call @" in module.lines[n] and "byval" not in module.lines[n] and slots & set(call[2].split(", ")):
            yield Plant(replaced(module, n, "llvm.call @", "llvm.call tail @"))


def declare_another(module: Module, body: range) -> Iterator[Plant]:
    for _, call in module.matches(body, CALL):
        if (other := OTHER_PROTOTYPE.get(call[1])) and other not in module.symbols:
            yield Plant({n: line.replace(f"@{call[1]}(", f"@{other}(").replace(f"@{call[1]} ", f"@{other} ")
                         for n, line in enumerate(module.lines) if f"@{call[1]}(" in line or f"@{call[1]} " in line})
            return


def strings_passed(module: Module, body: range, index_of: dict[str, int]) -> Iterator[tuple[int, int]]:
    """The line of each constant that goes to one of those functions, and that of the call."""
    addresses = module.globals_in(body)
    for n, call in module.matches(body, CALL):
        if call[1] in index_of and (name := addresses.get(call[2].split(", ")[index_of[call[1]]])):
            if '\\00")' in module.lines[module.symbols[name]]:
                yield module.symbols[name], n


def drop_terminator(module: Module, body: range) -> Iterator[Plant]:
    for header, _ in strings_passed(module, body, {**dict.fromkeys(STRING_READERS, 0), **FORMAT_INDEX}):
        yield Plant({header: module.lines[header].replace('\\00")', '.")')})


def change_format(module: Module, body: range) -> Iterator[Plant]:
    for header, _ in strings_passed(module, body, FORMAT_INDEX):
        if re.search("%[sd]", module.lines[header]):
            yield Plant(replaced(module, header, "%[sd]", "%f"))


def claim_no_memory(module: Module, body: range) -> Iterator[Plant]:
    header = module.lines[body.start]
    pointers = [*re.findall(r"(%arg\d+): !llvm\.ptr", header), *module.globals_in(body)]
    if " attributes {" in header and "memory_effects" not in header and "byval" not in header:
        kinds = "other argMem inaccessibleMem errnoMem targetMem0 targetMem1".split()
        promise = f"memory_effects = #llvm.memory_effects<{', '.join(kind + ' = none' for kind in kinds)}>, "
        writes = any("llvm.store" in module.lines[n] for each in pointers for n in module.accesses(body, each))
        yield Plant({body.start: header.replace(" attributes {", " attributes {" + promise)}, writes)


def pass_twice(module: Module, body: range) -> Iterator[Plant]:
    for n, call in module.matches(body, CALL):
        callee = module.functions.get(call[1])
        header = module.lines[callee.start] if callee else ""
        pointers = [int(index) for index in re.findall(r"%arg(\d+): !llvm\.ptr", header)]
        if callee and callee != body and len(pointers) >= 2 and "byval" not in header and "linkonce " not in header:
            def touches(index: int, op: str) -> bool:
                return callee is not None and any(module.matches(callee, rf"llvm\.{op} %arg{index} "))
            first, second = pointers[:2]
            arguments = call[2].split(", ")
            arguments[second] = arguments[first]
            if "noalias" not in header:
                header = re.sub(rf"(%arg{first}: !llvm\.ptr)( \{{)?",
                                lambda found: found[1] + " {llvm.noalias" + (", " if found[2] else "}"), header)
            yield Plant({n: module.lines[n].replace(call[2], ", ".join(arguments), 1), callee.start: header},
                        f"%arg{first}: !llvm.ptr {{llvm.noalias" in header
                        and touches(first, f"store {VALUE},") and touches(second, f"(load|store {VALUE},)"))


def narrow_address(module: Module, body: range) -> Iterator[Plant]:
    for n, _ in module.matches(body, r'inline_asm.*\.global.*", "[^"]*\bl\b'):
        yield Plant(replaced(module, n, r'(", "[^"]*?)\bl\b', r"\1r"))


def hide_load(module: Module, body: range) -> Iterator[Plant]:
    load = r"inline_asm has_side_effects.*(\b|09)(ld|atom)\.(global|shared)(?!.*(\.nc|memory))"
    for n, _ in module.matches(body, load):
        yield Plant(replaced(module, n, "has_side_effects ", ""))


def cast_shared_to_global(module: Module, body: range) -> Iterator[Plant]:
    for n, gep in module.matches(body, rf"({VALUE}) = llvm\.getelementptr.*-> !llvm\.ptr<3>"):
        yield Plant({n: f"{module.lines[n]} %cast{n} = llvm.addrspacecast {gep[1]} : !llvm.ptr<3> to !llvm.ptr<1>"})


def take_tangent(module: Module, body: range) -> Iterator[Plant]:
    """No GPU has an instruction or a library for it."""
    if "ttg.target" in module.lines[module.header]:
        for n, op in module.matches(body, FLOAT_OP):
            yield Plant({n: module.lines[n].replace(op[0], f"llvm.intr.tan({op[1]}) : (f32) -> f32")})


def copy_barrier(module: Module, body: range) -> Iterator[Plant]:
    statement = 'llvm.inline_asm has_side_effects "bar.sync 0;", "" : () -> ()'
    for n, _ in module.matches(body, r"nvvm\.barrier0\b"):
        yield Plant(replaced(module, n, r"nvvm\.barrier0", statement), is_certain=False)


def add_in_two_steps(module: Module, body: range) -> Iterator[Plant]:
    if 'target_triple = "x86_64' in module.lines[module.header]:
        asm = r'llvm.inline_asm "movq $1, $0; addq $2, $0", "=r,r,r,~{flags}" \1, \2 : (i64, i64) -> i64'
        addition = rf"llvm\.add ({VALUE}), (?!\1\b)({VALUE}) [^:]*: i64"
        for n, _ in module.matches(body, addition):
            yield Plant(replaced(module, n, addition, asm))


def use_old_name(module: Module, body: range) -> Iterator[Plant]:
    if 'ttg.target = "cuda' in module.lines[module.header]:
        call = r'llvm.call_intrinsic "llvm.nvvm.ex2.approx.f"(\1) : (f32) -> f32'
        for n, _ in module.matches(body, FLOAT_OP):
            yield Plant(replaced(module, n, FLOAT_OP, call))


def swap_byte_order(module: Module, _: range) -> Iterator[Plant]:
    header = module.lines[module.header]
    if "target_triple" in header and '"little"' in header:
        yield Plant({module.header: header.replace('"little"', '"big"').replace('layout = "e-', 'layout = "E-')})


PLANTERS: dict[str, Planter] = {
    "access-out-of-bounds": shrink_slot, "access-misaligned": misalign_slot, "alloca-in-loop": allocate_in_loop,
    "gep-poison": forbid_wrapping, "stack-address-returned": return_slot, "use-after-scope": end_early,
    "constant-written": write_constant, "uninitialised-read": drop_stores, "memory-effects-broken": claim_no_memory,
    "noalias-broken": pass_twice, "call-mismatch": change_convention, "tail-call-stack": mark_tail,
    "libc-prototype": declare_another, "string-unterminated": drop_terminator, "format-mismatch": change_format,
    "asm-operand-type": narrow_address, "asm-memory-undeclared": hide_load,
    "address-space-cast": cast_shared_to_global, "backend-unsupported": take_tangent,
    "convergent-missing": copy_barrier, "asm-early-clobber": add_in_two_steps, "intrinsic-renamed": use_old_name,
    "data-layout": swap_byte_order,
}
# A fault of these kinds is reported on its own line, so one function can hold many.
ON_THEIR_LINE = {narrow_address, hide_load, cast_shared_to_global, take_tangent, copy_barrier, change_convention,
                 mark_tail, forbid_wrapping, add_in_two_steps, use_old_name, swap_byte_order}


def choose(module: Module, planter: Planter, most: int, rng: random.Random) -> Iterator[tuple[Plant, set[int]]]:
    """Plants that do not overlap, each with the lines on which it counts as found."""
    taken: set[int] = set()
    for body in rng.sample(list(module.functions.values()), len(module.functions)):
        plants = list(planter(module, body))
        share = max(1, most // len(module.functions)) if planter in ON_THEIR_LINE else 1
        for plant in rng.sample(plants, min(share, len(plants))):
            if most > 0 and not taken & plant.edits.keys():
                most -= 1
                taken |= plant.edits.keys()
                is_local = planter in ON_THEIR_LINE or planter in (declare_another, drop_terminator)
                yield plant, set(plant.edits) if is_local else set(body)
        if most == 0:
            return
