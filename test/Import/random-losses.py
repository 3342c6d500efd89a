# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""`import` names a property if and only if `mlir-translate` does not give it back, and on the right line."""
import random
import re
import subprocess
import sys
from pathlib import Path

# A line, with # for its number, and the properties that it may have in place of the ~. Those after | are harmless.
GLOBALS = {
    "@v# = ~ global i32 0": "externally_initialized;thread_local;thread_local(localexec);dllexport;hidden;"
                            "addrspace(3);weak_odr|unnamed_addr;dso_local",
    "@v# = global i32 0, ~": 'section "s";partition "p";align 64;code_model "large";no_sanitize_address;!custom !0|',
    "@v# = ~ alias i32, ptr @base": "dllexport;thread_local(initialexec);protected;weak|local_unnamed_addr;dso_local",
    "@v# = global ptr getelementptr ~ (i8, ptr @base, i64 1)": "|inrange(-1, 1)",
    "declare ~ void @v#()": "coldcc;dllimport;extern_weak|",
    "declare void @v#() ~": "addrspace(1);prefix i32 7;prologue i8 9;align 32|unnamed_addr",
    "declare void @v#(ptr ~)": "swifterror;swiftself;swiftasync;nest;inreg|captures(address);dead_on_return;nonnull",
}
INSTRUCTIONS = {
    "%x = alloca ~ ptr, i32 1": "swifterror;inalloca|",
    "%x = ~ call i32 @callee(i32 #)": "notail|tail",
    "%x = call i32 @callee(i32 #) ~": '[ "deopt"(i32 %a, i64 5) ];[ "one"(), "two"(ptr %p) ]|',
    "call void @llvm.x86.sse2.pause() ~": '[ "tag"(i32 %a) ]|',
    'call void asm sideeffect ~ "nop", "i"(i32 #)': "unwind;alignstack;inteldialect|",
    "%x = icmp ~ ult i32 %a, #": "|samesign",
    "%x = add ~ i32 %a, #": "|nuw;nsw",
    "%x = fptrunc ~ double %d to float": "|nnan;contract",
    "store atomic ~ i32 #, ptr %p release, align 4": "volatile|",
    "%x = atomicrmw add ptr %p, i32 # ~ monotonic": 'syncscope("agent")|',
    "%x = load i32, ptr %p, ~": "align 2|!noundef !0;!nontemporal !1;!invariant.load !0",
}
PRELUDE = ["@base = global [4 x i8] zeroinitializer", "declare i32 @callee(i32)", "!0 = !{}", "!1 = !{i32 1}"]


def run(*command, text=None):
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done
    return done


def name_of(property):
    return re.search(r"[!\w.]+", property)[0]


def check_properties(seed):
    rng = random.Random(seed)
    choices = [(template, property, is_harmless)
               for template, properties in (GLOBALS | INSTRUCTIONS).items()
               for is_harmless, group in enumerate(properties.split("|")) for property in group.split(";") if property]
    lines, cases = list(PRELUDE), []
    for number, (template, property, is_harmless) in enumerate(rng.sample(choices, len(choices) // 2), 100):
        line = template.replace("#", str(number)).replace("~", property)
        if template in INSTRUCTIONS:
            # The importer puts the blocks in another order, and leaves out the one that cannot run.
            blocks = [["first:", "br label %second"], ["second:", line, "ret void"],
                      ["dead:", "%y = alloca swifterror ptr", "br label %second"]]
            rng.shuffle(blocks)
            lines += [f"define void @v{number}(i32 %a, ptr %p, double %d) {{", "br label %first", *sum(blocks, []), "}"]
        else:
            lines.append(line)
        cases.append((number, len(lines) - lines[::-1].index(line), property, is_harmless))
    Path("in.ll").write_text("\n".join(lines) + "\n")

    imported = run("mlir-llvm-lsp", "import", "in.ll")
    back = run("mlir-translate", "--mlir-to-llvmir", text=imported.stdout).stdout
    harmful, harmless = {}, set()
    for number, line, property, is_harmless in cases:
        definition = re.search(rf"^(define .*@v{number}\b(.*\n)*?}}|(?!define).*@v{number}\b.*)", back, re.M)[0]
        if re.sub(r"%\w+|(?<=!)\d+", "", property) in re.sub(r"%\w+|(?<=!)\d+", "", definition):
            continue
        if is_harmless:
            harmless.add(name_of(property))
        else:
            harmful[line] = name_of(property)

    warnings = re.findall(r"^in\.ll:(\d+): warning: (.*)", imported.stderr, re.M)
    [note] = re.findall(r"^in\.ll: note: .*: (.*)", imported.stderr, re.M)
    assert harmful and len(imported.stderr.splitlines()) == len(warnings) + 1, (seed, imported.stderr)
    assert {int(line) for line, _ in warnings} == set(harmful), (seed, imported.stderr, harmful)
    assert all(any(name in text for at, text in warnings if int(at) == line) for line, name in harmful.items()), seed
    assert set(note.split(", ")) == harmless, (seed, note, harmless)


def check_plain_code(seed):
    """Random code without such properties loses nothing, however the translator folds and reorders it."""
    code = run("llvm-stress", f"-seed={seed}", "-size=150", "-o", "-").stdout
    for text in code, run("opt", "-S", "-passes=instsimplify,simplifycfg,mem2reg", text=code).stdout:
        assert "warning" not in (said := run("mlir-llvm-lsp", "import", "-", text=text).stderr), (seed, said)


for seed in range(int(sys.argv[1]) if sys.argv[1:] else 6):
    check_properties(seed)
    check_plain_code(seed)
