# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""The operands, scopes, memory, warps and faults of inline PTX."""

import struct

import launch
import live
from inline_ptx import asm, module_of, options_for, words_after
from lsp import Client

OUT = "ptr addrspace(1) %out"
SHARED = "@tile = internal addrspace(3) global [32 x i32] undef, align 16"


def on_out(text):
    return asm("void", "{ .reg .b32 r<5>; .reg .b64 w<2>; .reg .b16 h<2>; .reg .pred p;" + text + "}", "l,r",
               OUT, "i32 %tid")


def after(body, layout, threads=1):
    words = struct.calcsize(layout) // 8
    return list(struct.unpack(layout, struct.pack(f"{words}Q", *words_after(module_of(body, SHARED), words, threads))))


def fault(body, threads=1):
    (found,) = launch.faults(module_of(body, SHARED), *options_for(4, threads))
    assert "llvm.inline_asm" in found[1], found
    return found[0], found[2]


# Tied operands pass as they are, and a register or the carry may last from one statement to the next.
RECORD = "{ptr addrspace(1), float, <2 x half>}"
assert after(f"""
%all = {asm(RECORD, "// wait for regs: $0,$1,$2", "=l,=f,=r,0,1,2", OUT, "float 1.5",
            "<2 x half> <half 2.0, half poison>")}
%p = extractvalue {RECORD} %all, 0
%f = extractvalue {RECORD} %all, 1
%pair = extractvalue {RECORD} %all, 2
%h = extractelement <2 x half> %pair, i32 0
{asm("void", ".reg .b32 kept<2>; add.cc.u32 kept1, $0, 8;", "n", "i32 -1")}
{asm("void", "addc.u32 kept1, kept1, 0; st.global.f32 [$0], $1; st.b16 [$0 + $3], $2; st.u16 [$0+6], kept1;",
     "l,f,h,n", "ptr addrspace(1) %p", "float %f", "half %h", "i32 4")}""", "feH") == [1.5, 2, 8]

# An inner scope hides a register and a label.
assert after(on_out("""mov.u32 r0, 0; mov.u32 r1, 3;
again${:uid}: { .reg .b32 r1; mov.u32 r1, 10; bra again${:uid}; trap; again${:uid}: add.u32 r0, r0, r1; }
sub.u32 r1, r1, 1; /* ; */ setp.eq.u32 p, r1, 0; @!p bra.uni again${:uid};
st.u32 [$0], r0; exit; trap;"""), "q") == [30]

assert after(on_out("""createpolicy.fractional.L2::evict_last.b64 w0, 1.0;
st.global.L1::evict_first.L2::cache_hint.v4.b32 [$0], {1, 2, -3, 4}, w0; ld.global.nc.L2::128B.s8 r0, [$0 + 8];
ld.global.gpu.acquire.v2.b32 {r1, _}, [$0]; add.u64 w1, $0, 24; st.volatile.v2.u32 [w1 + -8], {r0, r1};
"""), "6i") == [1, 2, -3, 4, -3, 1]

assert after(on_out("""red.global.add.v2.f32 [$0], {1.0, 0.5}; mov.b32 r0, 0x40003C00;
atom.global.gpu.acq_rel.add.noftz.f16x2 r1, [$0 + 8], r0; mov.b16 h0, 0x3F80; red.add.noftz.bf16 [$0 + 14], h0;
atom.inc.u32 r1, [$0 + 16], 4; neg.s32 r2, $1; red.min.s32 [$0 + 20], r2; red.max.u32 [$0 + 24], r2;
add.u32 r2, $1, 1; atom.cas.b32 _, [$0 + 28], 0, 9; fence.acq_rel.gpu; membar.gl;
"""), "2f2e5i", 32) == [32, 16, 32, 64, 0x4200 << 16, 2, -31, -1, 9]

# An address in shared memory fits in 32 bits.
EXCHANGE = """mov.u64 w0, tile; cvta.shared.u64 w0, w0; cvta.to.shared.u64 w0, w0; cvt.u32.u64 r0, w0;
mov.u32 r4, %tid.x; mad.lo.u32 r1, r4, 4, r0; st.shared.u32 [r1], r4; {} xor.b32 r1, r1, 4; ld.shared::cta.u32 r2, [r1];
mad.wide.u32 w1, r4, 4, $0; st.global.u32 [w1], r2;"""
assert after(on_out(EXCHANGE.format("bar.sync 0;")), "32i", 32) == [lane ^ 1 for lane in range(32)]
assert fault(on_out(EXCHANGE.format("")), 2)[0] == "data-race"

WARP = {"shfl.sync.down.b32 r0|p, $1, 3, 31, -1; @!p mov.u32 r0, 99;": lambda lane: lane + 3 if lane < 29 else 99,
        "setp.lt.u32 p, $1, 4; vote.sync.ballot.b32 r0, !p, -1;": lambda lane: 0xFFFFFFF0,
        "shr.u32 r0, $1, 4; match.any.sync.b32 r0, r0, -1;": lambda lane: 0xFFFF << lane // 16 * 16,
        "sub.u32 r0, $1, 5; redux.sync.min.s32 r0, r0, -1;": lambda lane: 2 ** 32 - 5,
        "elect.sync _|p, -1; bar.red.popc.u32 r0, 1, 32, p;": lambda lane: 1,
        "bar.warp.sync -1; activemask.b32 r0; mov.u32 r1, %lanemask_lt; xor.b32 r0, r0, r1;":
        lambda lane: 2 ** 32 - 2 ** lane}
assert after("\n".join(on_out(f"{text} mad.wide.u32 w0, $1, 4, $0; st.u32 [w0 + {128 * index}], r0;")
                       for index, text in enumerate(WARP)), f"{32 * len(WARP)}I", 32) == [
    model(lane) for model in WARP.values() for lane in range(32)]

# The loop in which upstream's lowering waits for an mbarrier.
assert after(on_out("""setp.eq.u32 p, $1, 0; @p mbarrier.init.shared.b64 [tile], 1; bar.sync 0;
@!p st.u32 [$0], 7; @!p mbarrier.arrive.shared.b64 _, [tile];
WAIT: mbarrier.try_wait.parity.shared.b64 p, [tile], 0; @p bra.uni DONE; bra.uni WAIT;
DONE: ld.u32 r0, [$0]; red.add.u32 [$0 + 4], r0;"""), "2i", 2) == [7, 14]

assert "align" in fault(on_out("ld.global.v2.b32 {r0, r1}, [$0 + 4];"))[0]
assert "bounds" in fault(on_out("mov.b64 w0, $0; st.global.b32 [w0 + 32], 0;"))[0]
assert fault(on_out("trap;"))[0] == "aborted"
for text in ["setp.ne.u32 p, $1, 0; @p mov.u32 r0, 1;", "div.u32 r0, 1, $1;"]:
    assert "un" in fault(on_out(text + "setp.eq.u32 p, r0, 1; @p trap;"))[0], text

REFUSED = {"frobnicate.b32 r0, r1;": "the PTX instruction 'frobnicate.b32' cannot be run",
           "add.odd.u32 r0, r1, r2;": "'.odd' is not implemented for it",
           "add.u32 r0, r1;": "it has too few operands",
           "add.u32 r0, r1, r5;": "'r5' is not a known register or variable",
           "add.u32 r0, r1, (1 << 2);": "its operands cannot be read",
           "ld.v4.b32 {r0, r1}, [$0];": "it needs a list of 4 registers",
           "bra nowhere;": "its label is not in this statement"}
for text, message in REFUSED.items():
    code, said = fault(on_out(text))
    assert code == "run-unsupported" and message in said and text.split()[0] in said, said
skipped = "".join("@p " + text for text in REFUSED)
assert after(on_out(f"setp.ne.u32 p, $1, 0; {skipped} st.u32 [$0], 1;"), "q") == [1]

# The editor shows the values of a statement and of the ops around it.
with Client() as client:
    document = client.open("""llvm.func @k() attributes {nvvm.kernel} {
  %tid = nvvm.read.ptx.sreg.tid.x : i32
  %same = llvm.inline_asm "// nothing", "=r,0" %tid : (i32) -> i32
  %chosen = llvm.inline_asm "{ .reg .pred p; setp.eq.u32 p, $1, 3; mov.u32 $0, 1; @p mov.u32 $0, 20; }", "=r,r" %same
    : (i32) -> i32
  %sum = llvm.add %chosen, %tid : i32
  llvm.return
}
""")
    live.run(document, "@k", launch={"block": [4], "watchedThread": [3]})
    assert live.labels(document) == ["%tid = 3", "%same = 3", "%chosen = 20", "%sum = 23"], live.labels(document)
