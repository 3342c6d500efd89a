# RUN: %python %s
"""A wrong mnemonic or clobber gets the nearest names that fit, none of which is preferred."""
from lsp import Client


def guesses(triple, text, constraints="=r,0"):
    document = client.open(f"""module attributes {{llvm.target_triple = "{triple}"}} {{ llvm.func @f(%a: i64) {{
      %v = llvm.inline_asm has_side_effects "{text}", "{constraints}" %a : (i64) -> i64
      llvm.return }} }}""")
    found = []
    for diagnostic in document.diagnostics():
        actions = document.ask("textDocument/codeAction", range=diagnostic["range"], context={"diagnostics": []})
        own = [each for each in actions if each["title"].startswith("Change to") and diagnostic in each["diagnostics"]]
        assert not any(each.get("isPreferred") for each in own), own
        found.append(" ".join(each["title"].split("'")[1] for each in own))
    document.close()
    return found


with Client() as client:
    for arguments, expected in [
        (("x86_64", "addd $1, $0"), ["add addq"]),
        (("x86_64", "1: jnzz 1b"), ["jnz"]),
        (("x86_64", "cmovzz $1, $0"), ["cmovz"]),
        (("x86_64", "MVOQ $1, $0"), ["MOVQ"]),
        (("x86_64", "mvoq $1, $0\\0Amvoq $1, $0; lock xadq $0, ($1)"), ["movq", "movq", "xaddq xadd"]),
        (("aarch64", "dbm ish"), ["dmb"]),
        (("aarch64", "ldrr $0, [$1]"), ["ldr ldar ldtr"]),
        (("aarch64", "mull $0, $1, $1"), ["mul"]),
        (("aarch64", "ad $0, $1, $1"), ["adc add and"]),
        (("x86_64", "", "=r,0,~{rxa},~{mem},~{CC},~{flag},~{xmm99}"), ["rax", "memory", "cc", "flags", ""]),
    ]:
        found = guesses(*arguments)
        assert found == expected, (arguments, found)
