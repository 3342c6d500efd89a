#include "Findings/CrossItem/CrossItemCheck.h"

#include <map>
#include <set>

namespace llvmlsp {
namespace {

/// `wrapped` is the text that a new module would have to enclose.
Finding uncheckedAsm(Range range, const std::optional<Insertion> &slot,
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
      finding.offer(title, {slot->of(entry)});
    else if (wrapped)
      finding.offer(title,
                    {TextEdit::insert(wrapped->begin,
                                      "module attributes {" + entry + "} {\n"),
                     TextEdit::insert(wrapped->end, "\n}")});
  }
  return finding;
}

/// Returns the text of a chunk's ops, if nothing that must stay outside a
/// module is among them. It runs on every keystroke, so it gives up on a long
/// chunk.
std::optional<Range> rangeOfAllOps(const Node &member) {
  constexpr unsigned kMostSteps = 4000;
  unsigned steps = 0;
  const Scope *chunk = member.scope->chunk;
  const Node *node = &member;
  while (node->previous() && node->previous()->scope->chunk == chunk &&
         ++steps < kMostSteps)
    node = node->previous();

  std::optional<Range> range;
  bool isInterrupted = false;
  for (; node && node->scope->chunk == chunk; node = node->next()) {
    if (++steps > kMostSteps)
      return std::nullopt;
    Item::Kind kind = node->item.kind;
    if (kind != Item::Op && kind != Item::Open && kind != Item::Close) {
      isInterrupted = range.has_value();
      continue;
    }
    if (isInterrupted)
      return std::nullopt;
    Range code = node->item.code.shifted(node->offset());
    range = Range{range.value_or(code).begin, code.end};
  }
  return range;
}

const Probe *firstUnchecked(const Result &result) {
  for (const Probe &probe : result.report.probes)
    if (probe.uncheckedAsm)
      return &probe;
  return nullptr;
}

class UncheckedAsmCheck : public CrossItemCheck {
public:
  void add(const Result &result) override {
    if (!firstUnchecked(result))
      return;
    Chunk &chunk = chunks[chunkOf[&result] = result.node->scope->chunk];
    chunk.results.insert(&result);
    chunk.contenders.insert(&result);
  }

  void remove(const Result &result) override {
    auto entry = chunkOf.find(&result);
    if (entry == chunkOf.end())
      return;
    Chunk &chunk = chunks[entry->second];
    chunk.results.erase(&result);
    chunk.contenders.erase(&result);
    if (chunk.first == &result) {
      chunk.first = nullptr;
      chunk.contenders = chunk.results;
    }
    if (chunk.results.empty())
      chunks.erase(entry->second);
    chunkOf.erase(entry);
  }

  void collect(std::vector<Finding> &findings) override {
    for (auto &[scope, chunk] : chunks) {
      for (const Result *each : std::exchange(chunk.contenders, {}))
        if (!chunk.first || each->node->offset() < chunk.first->node->offset())
          chunk.first = each;

      const Result &result = *chunk.first;
      const Probe &probe = *firstUnchecked(result);
      std::optional<Finding> hint = result.place(
          uncheckedAsm(*probe.uncheckedAsm, probe.tripleSlot, std::nullopt));
      if (hint && probe.needsModule)
        hint = uncheckedAsm(hint->range, std::nullopt,
                            rangeOfAllOps(*result.node));
      if (hint)
        findings.push_back(std::move(*hint));
    }
  }

private:
  struct Chunk {
    std::set<const Result *> results;
    const Result *first = nullptr;
    /// The results that have not been compared with `first`.
    std::set<const Result *> contenders;
  };

  std::map<const Scope *, Chunk> chunks;
  std::map<const Result *, const Scope *> chunkOf;
};

} // namespace

std::unique_ptr<CrossItemCheck> createUncheckedAsmCheck() {
  return std::make_unique<UncheckedAsmCheck>();
}

} // namespace llvmlsp
