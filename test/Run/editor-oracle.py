# Random functions are also evaluated here. In the LLVM dialect, the editor shows exactly their values and exactly the
# ops that never ran, also after a fault. Above it, what the editor shows is true, and it shows most values.
# In a kernel it shows those of the chosen thread, and each value across that thread's warp.
# RUN: %python %s
import operator
import random
import re
from collections import defaultdict

import live
from lsp import Client
from words import signed

OPERATORS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "xor": operator.xor, "and": operator.and_}
PAIR = "!llvm.struct<(i32, i32)>"


class Fault(Exception):
    pass


class Function:
    """Each method writes some lines, and gives a function that does the same in Python."""

    def __init__(self, seed, is_llvm):
        self.random, self.is_llvm = random.Random(seed), is_llvm
        self.lines, self.names, self.unshown = [], 0, set()
        self.now, self.history, self.ran, self.ops = {}, defaultdict(list), set(), set()
        self.body = self.write()
        self.lines.append("}")

    def write(self):
        self.lines.append(f"{'llvm' if self.is_llvm else 'func'}.func @f(%a: i32, %b: i32) -> i32 {{")
        pool = ["%a", "%b"]
        return self.statements(pool, 0, 10) + [self.op(f"{'llvm.' * self.is_llvm}return {pool[-1]} : i32")]

    def fresh(self, sigil="%v"):
        self.names += 1
        return f"{sigil}{self.names}"

    def define(self, name, value):
        self.now[name] = value
        self.history[name].append(value if isinstance(value, str) else str(value).lower())

    def op(self, text, name=None, compute=None):
        line = len(self.lines)
        self.ops.add(line)
        self.lines.append(f"  {name} = {text}" if name else f"  {text}")

        def step():
            self.ran.add(line)
            if compute:
                self.define(name, compute())
        return step

    def constant(self, steps, number):
        name = self.fresh()
        self.unshown.add(name)
        text = f"llvm.mlir.constant({number} : i32) : i32" if self.is_llvm else f"arith.constant {number} : i32"
        steps.append(self.op(text, name, lambda: number))
        return name

    def binary(self, steps, kind, x, y):
        name = self.fresh()
        steps.append(self.op(f"{f'llvm.{kind}' if self.is_llvm else f'arith.{kind}i'} {x}, {y} : i32", name,
                             lambda: signed(OPERATORS[kind](self.now[x], self.now[y]))))
        return name

    def less(self, steps, x, y):
        name = self.fresh()
        steps.append(self.op(f"""{'llvm.icmp "slt"' if self.is_llvm else 'arith.cmpi slt,'} {x}, {y} : i32""", name,
                             lambda: self.now[x] < self.now[y]))
        return name

    def division(self, steps, y):
        divisor, name = self.binary(steps, "and", y, self.constant(steps, 7)), self.fresh()

        def divide():
            if not self.now[divisor]:
                raise Fault
            return signed(self.now["%a"] % 2**32 // self.now[divisor])
        steps.append(self.op(f"llvm.udiv %a, {divisor} : i32", name, divide))
        return name

    def pair(self, steps, x, y):
        empty, half, whole, name = (self.fresh() for _ in range(4))
        self.unshown.add(empty)
        steps += [
            self.op(f"llvm.mlir.poison : {PAIR}", empty, lambda: ""),
            self.op(f"llvm.insertvalue {x}, {empty}[0] : {PAIR}", half, lambda: f"{{{self.now[x]}, poison}}"),
            self.op(f"llvm.insertvalue {y}, {half}[1] : {PAIR}", whole, lambda: f"{{{self.now[x]}, {self.now[y]}}}"),
            self.op(f"llvm.extractvalue {whole}[1] : {PAIR}", name, lambda: self.now[y])]
        return name

    def alias(self, steps, x):
        name = self.fresh()
        steps.append(self.op(f"llvm.bitcast {x} : i32 to i32", name, lambda: self.now[x]))
        return name

    def choice(self, steps, pool, depth, x, y):
        condition, inner = self.less(steps, x, y), list(pool)
        then, join, name = self.fresh("^b"), self.fresh("^b"), self.fresh()
        steps.append(self.op(f"llvm.cond_br {condition}, {then}, {join}({x} : i32)" if self.is_llvm else
                             f"{name} = scf.if {condition} -> i32 {{"))
        self.lines += [f"{then}:"] * self.is_llvm
        body = self.statements(inner, depth + 1, 3)
        body.append(self.op(f"llvm.br {join}({inner[-1]} : i32)" if self.is_llvm else f"scf.yield {inner[-1]} : i32"))
        self.lines.append(f"{join}({name}: i32):" if self.is_llvm else "} else {")
        otherwise = [] if self.is_llvm else [self.op(f"scf.yield {x} : i32")]
        self.lines += ["}"] * (not self.is_llvm)

        def choose():
            for step in body if self.now[condition] else otherwise:
                step()
            self.define(name, self.now[inner[-1] if self.now[condition] else x])
        steps.append(choose)
        return name

    def loop(self, steps, pool, depth, x, y):
        zero, one = self.constant(steps, 0), self.constant(steps, 1)
        bound = self.binary(steps, "and", y, self.constant(steps, self.random.choice([3, 31])))
        index, carried, name, header = self.fresh(), self.fresh(), self.fresh(), []
        head, inside, after = (self.fresh("^b") for _ in range(3))
        if self.is_llvm:
            steps.append(self.op(f"llvm.br {head}({zero}, {x} : i32, i32)"))
            self.lines.append(f"{head}({index}: i32, {carried}: i32):")
            condition = self.less(header, index, bound)
            header.append(self.op(f"llvm.cond_br {condition}, {inside}, {after}({carried} : i32)"))
            self.lines.append(f"{inside}:")
        else:
            steps.append(self.op(f"{name} = scf.for {index} = {zero} to {bound} step {one} "
                                 f"iter_args({carried} = {x}) -> i32 : i32 {{"))
        inner = pool + [index, carried]
        body = self.statements(inner, depth + 1, 3)
        total = self.binary(body, "add", inner[-1], carried)
        body.append(self.op(f"llvm.br {head}({self.binary(body, 'add', index, one)}, {total} : i32, i32)"
                            if self.is_llvm else f"scf.yield {total} : i32"))
        self.lines.append(f"{after}({name}: i32):" if self.is_llvm else "}")

        def repeat():
            value = self.now[x]
            for count in range(self.now[bound] + self.is_llvm):
                self.define(index, count)
                self.define(carried, value)
                goes_on = count < self.now[bound]
                for step in header + body * goes_on:
                    step()
                value = self.now[total] if goes_on else value
            self.define(name, value)
        steps.append(repeat)
        return name

    def statements(self, pool, depth, count):
        steps = []
        for _ in range(count):
            x, y = self.random.choice(pool[-3:]), self.random.choice(pool)
            makers = [lambda: self.binary(steps, self.random.choice(list(OPERATORS)), x, y)] * 4
            makers.append(lambda: self.constant(steps, self.random.randrange(-9, 99)))
            if depth < 2:
                makers += [lambda: self.choice(steps, pool, depth, x, y), lambda: self.loop(steps, pool, depth, x, y)]
            if self.is_llvm:
                makers += [lambda: self.division(steps, y), lambda: self.pair(steps, x, y)]
                makers.append(lambda: self.alias(steps, x))
            pool.append(self.random.choice(makers)())
        return steps

    def evaluate(self, a, b):
        """Gives how it ends."""
        self.define("%a", a)
        self.define("%b", b)
        try:
            for step in self.body:
                step()
        except Fault:
            return "fault"
        return "returned"

    def shown_rounds(self):
        return {name: {number: value for number, value in enumerate(values, 1) if number <= 16 or number == len(values)}
                for name, values in self.history.items() if name not in self.unshown}


class Kernel(Function):
    """Its threads part at branches and loops. For NVIDIA it has inline PTX, where a function has a division."""

    def __init__(self, seed, is_amd):
        self.is_amd, self.place = is_amd, None
        super().__init__(seed, is_llvm=True)

    def write(self):
        dialect = "rocdl" if self.is_amd else "nvvm"
        self.lines.append(f"llvm.func @f(%a: i32, %b: i32) attributes {{{dialect}.kernel}} {{")
        registers = (["rocdl.workgroup.id.x", "rocdl.workitem.id.y", "rocdl.workitem.id.x"] if self.is_amd else
                     [f"nvvm.read.ptx.sreg.{each}" for each in ("ctaid.x", "tid.y", "tid.x")])
        pool, steps = ["%a", "%b"], []
        for index, register in enumerate(registers):
            pool.append(self.fresh())
            steps.append(self.op(f"{register} : i32", pool[-1], lambda index=index: self.place[index]))
        return steps + self.statements(pool, 0, 8) + [self.op("llvm.return")]

    def division(self, steps, y):
        if self.is_amd:
            return self.alias(steps, y)
        x, condition = "%v3", self.less(steps, "%v3", y)
        for _ in range(self.random.randint(1, 3)):
            code, compute = self.random.choice([
                ("mov.u32 $0, $1;", lambda x, y, holds: x),
                ("mov.u32 $0, 7;", lambda x, y, holds: 7),
                ("mov.u32 $0, $1; @$3 add.s32 $0, $1, $2;", lambda x, y, holds: signed(x + y * holds)),
                ("{ .reg .b32 t; xor.b32 t, $1, $2; add.s32 $0, t, t; }", lambda x, y, holds: signed(2 * (x ^ y)))])
            name, operands = self.fresh(), (x, y, condition)
            steps.append(self.op(
                f'llvm.inline_asm "{code}", "=&r,r,r,b" {", ".join(operands)} : (i32, i32, i1) -> i32', name,
                lambda compute=compute, operands=operands: compute(*(self.now[each] for each in operands))))
            x = name
        return x

    def evaluate_thread(self, block, thread, width, arguments):
        self.place, self.history, self.ran = (block, thread // width, thread % width), defaultdict(list), set()
        self.evaluate(*arguments)
        return self.history


def shown_and_dimmed(document, state):
    return ({hint["label"].split()[0]: live.rounds(hint) for hint in live.hints(document)},
            {line for span in state["notRun"] for line in range(span["start"]["line"], span["end"]["line"] + 1)})


endings, shown_above, dimmed_above = set(), 0, 0
with Client() as client:
    for seed in range(60):
        function = Function(seed, is_llvm=seed % 3 > 0)
        arguments = [function.random.randrange(-99, 999) for _ in range(2)]
        ending, text = function.evaluate(*arguments), "\n".join(function.lines)
        document = client.open(text)
        state = live.run(document, "@f", arguments=[str(each) for each in arguments])
        assert state["runs"][0]["status"] == ending, (state, text)
        endings.add(ending)

        shown, dimmed = shown_and_dimmed(document, state)
        true = function.shown_rounds()
        for name in shown.keys() | (true.keys() if function.is_llvm else set()):
            assert shown.get(name) == true.get(name), (name, shown.get(name), true.get(name), arguments, text)
        if function.is_llvm:
            assert dimmed == function.ops - function.ran, (dimmed, arguments, text)
        else:
            assert not dimmed & function.ran, (dimmed & function.ran, arguments, text)
            shown_above += len(shown)
            dimmed_above += len(dimmed)

    idle_lanes = 0
    for seed in range(12):
        kernel, width, threads = Kernel(seed, is_amd=seed % 3 == 0), 25, 75
        warp, text = 64 if kernel.is_amd else 32, "\n".join(kernel.lines)
        block, thread, *arguments = (kernel.random.randrange(end) for end in (3, threads, 30, 30))
        document = client.open(text)
        state = live.run(document, "@f", arguments=[str(each) for each in arguments], launch={
            "grid": [3], "block": [width, 3], "watchedBlock": [block],
            "watchedThread": [thread % width, thread // width]})
        assert state["runs"][0]["status"] == "returned", (state, text)
        first = thread // warp * warp
        lanes = [kernel.evaluate_thread(block, each, width, arguments)
                 for each in range(first, min(first + warp, threads))]
        kernel.evaluate_thread(block, thread, width, arguments)
        shown, dimmed = shown_and_dimmed(document, state)
        assert (shown, dimmed) == (kernel.shown_rounds(), kernel.ops - kernel.ran), (seed, shown, dimmed, text)
        for name in shown:
            true = [lane[name][-1] if lane[name] else None for lane in lanes]
            needle = re.search(name + "( =|: i32)", text)[0]
            assert live.lanes(document, needle) == true, (seed, name, live.lanes(document, needle), true, text)
            idle_lanes += true.count(None)
assert idle_lanes > 10
print(shown_above, dimmed_above)
assert endings == {"returned", "fault"} and shown_above > 100 and dimmed_above > 10
