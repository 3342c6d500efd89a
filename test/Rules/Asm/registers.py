# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""What the rules on registers say of real idioms, and of the faults next to them, on each target."""
import json
import subprocess
from pathlib import Path

UNDECLARED, INPUT, UNSET = "asm-register-undeclared", "asm-input-written", "asm-output-unset"
EARLY = "asm-early-clobber"

# Each case is a template, its constraints, and the code and the marked text of its finding, if it has one.
X86_64 = [
    ("movq $1, %rbx; leaq 1(%rbx), $0", "=r,r", UNDECLARED, "movq"),
    ("mulq $2", "={rax},0,r", UNDECLARED, "mulq"),
    ("mulq $2", "={rax},0,r,~{edx}"),
    # The allocator gives the first operands these very registers.
    ("movq $1, %rax; movq %rax, $0", "=r,r", UNDECLARED, "movq"),
    ("xorl %edi, %edi; movq $1, $0", "=r,r", UNDECLARED, "xorl"),
    ("addq $$1000, $0", "=r,0"),
    ("cpuid", "={ax},0,~{cx},~{dx}", UNDECLARED, "cpuid"),
    ("cpuid", "={ax},={bx},={cx},={dx},0"),
    ("xchgq %rbx, $1; cpuid; xchgq %rbx, $1", "={ax},=&r,={cx},={dx},0"),
    ("pushq %rbx; cpuid; movq %rbx, $1; popq %rbx", "={ax},={si},={cx},={dx},0"),
    ("movq %rbx, %rsi; cpuid; xchgq %rbx, %rsi", "={ax},={si},={cx},={dx},0"),
    ("syscall", "={ax},{ax},{di},~{memory}", UNDECLARED, "syscall"),
    ("syscall; negq $0", "={ax},{di},~{rcx},~{r11},~{memory}"),
    ("rep; nop", ""),
    ("rep; bsfq $1, $0", "=r,r"),
    ("rep movsb", "={di},={si},0,1,{cx},~{memory}", INPUT, "rep"),
    ("rep; stosb", "={di},={cx},0,1,{ax},~{memory}"),
    ("vzeroupper", ""),
    ("emms", ""),
    ("pxor %xmm3, %xmm3", "", UNDECLARED, "pxor"),
    ("vmovdqu %ymm2, %ymm3", "~{ymm3}"),
    ("movb $$1, %ah", "~{rax}"),
    ("addq $1, $0; stc", "=r,0"),
    ("subq $$128, %rsp; pushfq; popq $0; addq $$128, %rsp", "=r"),
    ("rolq $$3, %rdi; rolq $$13, %rdi; rolq $$61, %rdi; rolq $$51, %rdi; xchgq %rbx, %rbx", ""),
    ("leaq 0(%rsi), %rsi; movq %rdi, %rdi; orq $0, $0", "r"),
    ("movq $0, %rdi; jmp *$1", "r,r"),
    ("movl $$1, %ebx; ud2", ""),
    (".byte 0x53; movl $$1, %ebx; .byte 0x5b", ""),
    ("fxsave64 ($0); pxor %xmm3, %xmm3; fxrstor64 ($0)", "r,~{memory}"),
    ("shlq $$1, $1; movq $1, $0", "=r,r", INPUT, "shlq"),
    ("1: decq $0; jnz 1b", "r", INPUT, "decq"),
    ("1: decq $0; jnz 1b", "=r,0"),
    ("bswapq $1; movq $1, $0; bswapq $1", "=&r,r"),
    ("addq $$8, $1; movq $1, $0; subq $$8, $1", "=&r,r"),
    ("cqto; idivq $2", "={ax},0,r,~{dx}"),
    ("cqto", "={dx},{ax}"),
    ("incq $0", "{cx},~{cx}"),
    ("addq $1, $0", "=r,r", UNSET, "addq"),
    ("movq $0, $1", "=r,r", UNSET, "movq"),
    ("1: addq $1, $0; jnc 1b", "=&r,r", UNSET, "addq"),
    ("divq $3", "={ax},={dx},0,r", UNSET, "divq"),
    ("xorq $0, $0; addq $1, $0", "=&r,r"),
    ("cmpq $2, $1; sbbq $0, $0", "=r,r,r"),
    ("orq $$-1, $0", "=r"),
    ("testq $1, $1; cmovzq $1, $0; cmovnzq $2, $0", "=&r,r,r"),
    ("testq $1, $1; setz ${0:b}; andq $$1, $0", "=r,r"),
    ("testq $1, $1; jz 1f; movq $1, $0; 1: jz 2f; addq $1, $0; 2:", "=&r,r"),
    ("sqrtsd $1, $0", "=x,x"),
    ("pcmpeqd $0, $0", "=x"),
    ("pinsrq $$0, $1, $0", "=x,r"),
    ("bsfq $1, $0", "=r,r"),
    ("", "=r"),
    ("movq $1, %rax; addq $$1, %rax", "=r,r", UNSET, "=r"),
    ("rdtsc", "=r,~{rax},~{rdx}", UNSET, "=r"),
    ("movq $2, $0", "=r,=&r,r"),
    ("cmpq $1, $2", "={@ccz},r,r"),
    ("movq $1, $0; addq $1, $0", "=r,r"),
    ("movl ${1:k}, ${0:k}; addq $1, $0", "=r,r", EARLY, "=r"),
    ("movq $1, $0; addq $1, $0; addq $1, $0", "=r,r", EARLY, "=r"),
    ("1: loop 1b", "{cx}", INPUT, "loop"),
    ("shlq $$1, $1; addq $$3, $1; movq $1, $0", "=r,r", INPUT, "shlq"),
    ("shlq $$1, $1; movq $1, $0; shrq $$1, $1", "=&r,r"),
    ("incq $0; incq $0", "r", INPUT, "incq"),
]
CASES = {
    "x86_64-unknown-linux-gnu": X86_64,
    "i686-unknown-linux-gnu": [
        ("xchg %ebx, %edx; int $$128; xchg %ebx, %edx", "={ax},{ax},{dx},~{memory}"),
        ("push %ebp; mov $2, %ebp; int $$128; pop %ebp", "={ax},{ax},r,{bx},{cx},{dx},~{memory}"),
        ("call 1f; 1: popl $0", "=r"),
        ("movl $1, %esi; movl %esi, $0", "=r,r", UNDECLARED, "movl"),
    ],
    "aarch64-unknown-linux-gnu": [
        ("mov w9, ${1:w}; add $0, x9, #1", "=r,r", UNDECLARED, "mov"),
        ("mov w9, ${1:w}; add $0, x9, #1", "=r,r,~{x9}"),
        ("bl elsewhere", "", UNDECLARED, "bl"),
        ("ld1 {v0.16b, v1.16b}, [$0]", "r,~{v0},~{memory}", UNDECLARED, "ld1"),
        ("stp x19, x20, [sp, #-16]!; mov x19, #1; ldp x19, x20, [sp], #16", "~{memory}"),
        ("svc 0", "={x0},{x8},0,~{memory}"),
        ("cmp $1, $2; cset $0, eq", "=r,r,r"),
        ("ldr $0, [$1], #8", "=&r,r,~{memory}", INPUT, "ldr"),
        ("add $0, $0, $1", "=r,r", UNSET, "add"),
        ("str xzr, [$0], #8; str xzr, [$0], #8", "r,~{memory}", INPUT, "str"),
        ("str xzr, [$0], #8; str xzr, [$0], #-8", "r,~{memory}"),
        ("mov $0, $1; add $0, $0, $1", "=r,r"),
        ("movk $0, #1; movk $0, #2, lsl #16", "=r"),
        ("1: ldaxr $0, [$2]; stlxr ${1:w}, $3, [$2]; cbnz ${1:w}, 1b", "=&r,=&r,r,r,~{memory}"),
    ],
    "armv7-unknown-linux-gnueabihf": [
        ("mov r4, $1; mov $0, r4", "=r,r", UNDECLARED, "mov"),
        ("push {r4, r7}; mov r7, $1; svc 0; pop {r4, r7}", "={r0},r,~{memory}"),
        ("mov $1, r7; mov r7, $2; svc 0; mov r7, $1", "={r0},=&r,r,~{memory}"),
        ("ldm $0, {r4, r5}", "r,~{r4},~{memory}", UNDECLARED, "ldm"),
        ("mov r0, r0", ""),
        ("1: subs $0, $0, #1; bne 1b", "r", INPUT, "subs"),
        (".inst 0xe52d4004; mov r4, #1; .inst 0xe49d4004", ""),
    ],
    "riscv64-unknown-linux-gnu": [
        ("li t0, 1; add $0, $1, t0", "=r,r", UNDECLARED, "li"),
        ("addi $1, $1, 1; mv $0, $1", "=r,r", INPUT, "addi"),
        ("add $0, $0, $1", "=r,r", UNSET, "add"),
        ("ecall", "={x10},{x17},0,~{memory}"),
        ("csrw sscratch, t0; li t0, 1; csrr t0, sscratch", ""),
    ],
    "powerpc64le-unknown-linux-gnu": [
        ("li 9, 1; add $0, $1, 9", "=r,r", UNDECLARED, "li"),
        ("mr 1, $1; mr 12, $0; mtctr 12; bctrl", "r,r,~{memory}"),
        ("or 31, 31, 31; ori 30, 30, 0", ""),
        ("sc; bns+ 1f; neg $0, $0; 1:", "={r3},{r0},~{cr0},~{memory}"),
    ],
    "s390x-unknown-linux-gnu": [
        ("lghi %r7, 1", "", UNDECLARED, "lghi"),
        ("stmg %r6, %r8, 48(%r15); lghi %r7, 1; lmg %r6, %r8, 48(%r15)", "~{memory}"),
        ("ipm $0", "=r"),
    ],
    "amdgcn-amd-amdhsa": [
        ("v_mov_b32 v7, $1\\0Av_mov_b32 $0, v7", "=v,v", UNDECLARED, "v_mov_b32"),
        ("v_mov_b32 v7, $1\\0Av_mov_b32 $0, v7", "=v,v,~{v7}"),
        ("v_add_f32 $0, $0, $1", "=v,v", UNSET, "v_add_f32"),
        ("s_mov_b32 m0, 0\\0As_cmp_eq_u32 m0, 0", ""),
    ],
    "nvptx64-nvidia-cuda": [
        ("add.s32 $1, $1, 1; mov.b32 $0, $1;", "=r,r", INPUT, "add.s32"),
        ("add.s32 $1, $1, 1; mov.b32 $0, $1; sub.s32 $1, $1, 1;", "=&r,r"),
        ("bar.sync $0;", "r"),
        ("mad.lo.s32 $0, $1, $1, $0;", "=r,r", UNSET, "mad.lo.s32"),
        ("mad.lo.s32 $0, $1, $1, $0;", "=r,r,0"),
        ("xor.b32 $0, $0, $0;", "=r"),
        ("{ .reg .pred p; setp.eq.s32 p, $1, 0; @p mov.b32 $0, 1; @p add.s32 $0, $0, 1; }", "=r,r"),
    ],
}


def function(number, word, text, constraints):
    parts = [each for each in constraints.split(",") if each and not each.startswith("~")]
    outputs = sum(each.startswith("=") for each in parts)
    inputs = range(len(parts) - outputs)
    result = {0: "()", 1: word}.get(outputs, f"!llvm.struct<({', '.join([word] * outputs)})>")
    return (f"llvm.func @f{number}({', '.join(f'%a{n}: {word}' for n in inputs)}) {{ {'%r =' if outputs else ''} "
            f'llvm.inline_asm has_side_effects "{text}", "{constraints}" {", ".join(f"%a{n}" for n in inputs)} '
            f": ({', '.join(word for _ in inputs)}) -> {result} llvm.return }}")


wrong = []
for triple, cases in CASES.items():
    word = "i32" if triple.startswith(("i686", "arm", "amdgcn", "nvptx")) else "i64"
    lines = [function(n, word, *case[:2]) for n, case in enumerate(cases)]
    Path("all.mlir").write_text("\n".join(lines))
    cpu = ["--cpu=gfx90a"] if triple.startswith("amdgcn") else []
    done = subprocess.run(["mlir-llvm-lsp", "check", "--format=json", f"--triple={triple}", *cpu, "all.mlir"],
                          capture_output=True, text=True)
    said = [[] for _ in cases]
    for each in json.loads(done.stdout)["diagnostics"]:
        start, end = each["range"]["start"], each["range"]["end"]
        said[start["line"] - 1] += [each["code"], lines[start["line"] - 1][start["column"] - 1:end["column"] - 1]]
    wrong += [(triple, case, found) for case, found in zip(cases, said) if list(case[2:]) != found]
assert not wrong, "\n".join(map(str, wrong))
