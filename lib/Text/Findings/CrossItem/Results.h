#pragma once

#include "Findings/CrossItem/CrossItemCheck.h"

#include "llvm/ADT/DenseSet.h"

namespace llvmlsp {

/// The latest report of each item of a document, and what follows from them
/// all.
class Results {
public:
  Results(AskBackend ask, std::function<void()> changed);

  /// Adds a check that is defined outside this library. Call it before any
  /// result is set.
  template <typename Check>
  Check &addCheck(std::unique_ptr<Check> check) {
    assert(byNode.empty());
    return static_cast<Check &>(*checks.emplace_back(std::move(check)));
  }

  void set(Result result);
  void erase(const Node &node);
  /// Call it after setting some results.
  void flush();

  bool isComplete() const;
  /// Whether the toolchain crashed or hung the last time that it was tried on
  /// the node.
  bool isFatal(const Node &node) const;
  bool crashesTranslator(const Node &node) const;
  /// Returns all findings, in offsets into the document and in no particular
  /// order.
  std::vector<Finding> findings();
  /// Returns the findings of `nodes`, and all the findings of checks across
  /// items.
  std::vector<Finding> findingsOf(ArrayRef<Node *> nodes);
  ArrayRef<std::unique_ptr<CrossItemCheck>> crossItemChecks() const {
    return checks;
  }

private:
  llvm::DenseMap<const Node *, std::unique_ptr<Result>> byNode;
  llvm::DenseSet<const Result *> withFindings;
  std::vector<std::unique_ptr<CrossItemCheck>> checks;
};

} // namespace llvmlsp
