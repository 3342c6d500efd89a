# RUN: %python %s
"""Which of its addresses each PTX instruction reads, and which it writes."""
from lsp import Client

# Each has what is done through $0 and through $1.
INSTRUCTIONS = {
    "mbarrier.test_wait.parity.shared.b64 p, [$0], 1;": ("r", ""),
    "mbarrier.try_wait.acquire.cta.shared::cta.b64 p, [$0], s;": ("r", ""),
    "mbarrier.init.shared.b64 [$0], 1;": ("w", ""),
    "mbarrier.inval.shared.b64 [$0];": ("w", ""),
    "mbarrier.arrive.expect_tx.shared.b64 _, [$0], 16;": ("rw", ""),
    "cp.async.mbarrier.arrive.shared.b64 [$0];": ("rw", ""),
    "cp.async.cg.shared.global [$0], [$1], 16;": ("w", "r"),
    "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$1], 16, [m];": ("w", "r"),
    "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [$1], [$0], 16;": ("r", "rw"),
    "cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$1, {x}], [m];": ("w", ""),
    "cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [$1, {x}], [$0];": ("r", ""),
    "cp.async.bulk.prefetch.L2.global [$1], 16;": ("", ""),
    "prefetch.global.L2 [$1];": ("", ""),
    "st.async.shared::cluster.mbarrier::complete_tx::bytes.u32 [$0], v, [m];": ("w", ""),
    "multimem.ld_reduce.global.add.u32 v, [$1];": ("", "r"),
    "multimem.st.global.u32 [$1], v;": ("", "w"),
    "wmma.load.a.sync.aligned.row.m16n16k16.shared.f16 {a, b}, [$0];": ("r", ""),
    "wmma.store.d.sync.aligned.row.m16n16k16.global.f32 [$1], {a, b};": ("", "w"),
    "atom.shared.add.u32 v, [$0], 1;": ("rw", ""),
}
BROKEN = {"r": ("writeonly", "writeonly-read"), "w": ("readonly", "readonly-written")}

with Client("--triple=nvptx64-nvidia-cuda") as client:
    for operand in (0, 1):
        for effect, (promise, code) in BROKEN.items():
            marks = [f" {{llvm.{promise}}}" if each == operand else "" for each in (0, 1)]
            document = client.open("".join(
                f"llvm.func @f{n}(%s: !llvm.ptr<3>{marks[0]}, %g: !llvm.ptr<1>{marks[1]}) {{ llvm.inline_asm "
                f'has_side_effects "{text}", "r,l,~{{memory}}" %s, %g : (!llvm.ptr<3>, !llvm.ptr<1>) -> () '
                "llvm.return }\n" for n, text in enumerate(INSTRUCTIONS)))
            found = [(each["range"]["start"]["line"], each["code"]) for each in document.diagnostics()]
            assert found == [(n, code) for n, effects in enumerate(INSTRUCTIONS.values())
                             if effect in effects[operand]], (operand, effect, found)
            document.close()
