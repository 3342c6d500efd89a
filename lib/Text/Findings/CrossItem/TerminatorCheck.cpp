#include "Findings/CrossItem/CrossItemCheck.h"

#include "llvm/ADT/DenseSet.h"

namespace llvmlsp {
namespace {

bool isLastInScope(const Node &node) {
  for (const Node *next = node.next(); next && next->scope == node.scope;
       next = next->next())
    if (next->item.kind == Item::Op || next->item.kind == Item::Open)
      return false;
  return true;
}

class TerminatorCheck : public CrossItemCheck {
public:
  void add(const Result &result) override {
    if (result.report.unlessLast)
      terminators.insert(&result);
  }

  void remove(const Result &result) override { terminators.erase(&result); }

  void collect(std::vector<Finding> &findings) override {
    for (const Result *result : terminators)
      if (std::optional<Finding> finding =
              result->place(*result->report.unlessLast);
          finding && !isLastInScope(*result->node))
        findings.push_back(std::move(*finding));
  }

private:
  llvm::DenseSet<const Result *> terminators;
};

} // namespace

std::unique_ptr<CrossItemCheck> createTerminatorCheck() {
  return std::make_unique<TerminatorCheck>();
}

} // namespace llvmlsp
