# RUN: %python %s
"""A guess at a feature, a CPU or a triple is never one that means something else."""
from lsp import Client

X86, ARM64 = "x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"


def feature(flag):
    return f'target_features = #llvm.target_features<["{flag}"]>'


with Client() as client:
    for triple, attribute, wanted in [
        (X86, feature("+sse4"), "sse4.1 sse4.2"),
        (X86, feature("+sse4_2"), "sse4.2"),
        (X86, feature("+amx"), "amx-tile amx-avx512 amx-bf16"),
        (X86, feature("+vnni"), "avxvnni avx512vnni"),
        (X86, feature("+pclmulqdq"), "pclmul"),
        (X86, feature("+vax2"), "avx2"),
        (X86, feature("+abm"), ""),
        (X86, feature("+mpx"), ""),
        (X86, feature("+sve"), ""),
        (X86, feature("+no-avx512f"), "-avx512f"),
        (ARM64, feature("+nosve"), "-sve"),
        (ARM64, feature("+nosimd"), "-neon"),
        (ARM64, feature("-nosve"), ""),
        ("armv7-unknown-linux-gnueabihf", feature("+nocrc"), "-crc"),
        ("armv7-unknown-linux-gnueabihf", feature("+movt"), ""),
        (X86, 'target_cpu = "znver"', "znver1 znver2 znver3"),
        # The nearest, `pentium4`, has only 32 bits.
        (X86, 'target_cpu = "pentuim4"', ""),
        ("riscv-unknown-linux-gnu", "no_inline", "riscv32 riscv64 riscv32be"),
    ]:
        document = client.open(f'module attributes {{llvm.target_triple = "{triple}"}} {{\n'
                               f"  llvm.func @f() attributes {{{attribute}}}\n}}\n")
        [warning] = document.diagnostics()
        context = {"diagnostics": [], "only": ["quickfix"]}
        actions = document.ask("textDocument/codeAction", range=warning["range"], context=context)
        guesses = [action["title"].split("'")[1] for action in actions if action["title"].startswith("Change")]
        assert guesses == wanted.split(), (attribute, guesses)
        assert not any(action.get("isPreferred") for action in actions), attribute
