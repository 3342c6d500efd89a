#include "lib/Rules/Backend/Findings.h"

namespace llvmlsp {

Finding uncheckedAsm(Range range, const std::optional<AttributeSlot> &slot,
                     std::optional<Range> wrapped) {
  constexpr StringRef kCommonTriples[] = {
      "x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu",
      "riscv64-unknown-linux-gnu", "nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa"};
  Finding finding = {Code::AsmUnchecked, range,
                     "no backend checks this asm, since there is no target: "
                     "give the module an "
                     "'llvm.target_triple', or set a default triple"};
  for (StringRef triple : kCommonTriples) {
    std::string title = ("Set the triple to " + triple).str();
    std::string entry = ("llvm.target_triple = \"" + triple + "\"").str();
    if (slot)
      finding.offer(title, {slot->insert(entry)});
    else if (wrapped)
      finding.offer(title,
                    {TextEdit::insert(wrapped->begin,
                                      "module attributes {" + entry + "} {\n"),
                     TextEdit::insert(wrapped->end, "\n}")});
  }
  return finding;
}

} // namespace llvmlsp
