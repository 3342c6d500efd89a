#pragma once

#include "Findings/CrossItem/CrossItemCheck.h"
#include "Findings/LinkMismatch.h"
#include "Workspace/Libraries.h"

namespace llvmlsp {

/// Compares the declarations of a document with the files that it links. A
/// declaration is compared only when it or a library has changed.
class LinkCheck : public CrossItemCheck {
public:
  /// Calls `changed` when a library has been read.
  explicit LinkCheck(std::function<void()> changed)
      : changed(std::move(changed)) {}
  ~LinkCheck() override;

  void setLibraries(std::vector<std::shared_ptr<LinkedLibrary>> linked);

  struct Definition {
    LinkedLibrary *library;
    const SymbolInterface *symbol;
  };
  /// Returns the definition of what `node` declares at `offset`.
  std::optional<Definition> definitionAt(const Node &node, Offset offset) const;

  void add(const Result &result) override;
  void remove(const Result &result) override;
  bool isComplete() const override;
  void collect(std::vector<Finding> &findings) override;

private:
  std::optional<Definition> find(StringRef name) const;
  void compare(const Result &result);
  void compareAll();
  void collectFailures(std::vector<Finding> &findings);

  std::function<void()> changed;
  std::vector<std::shared_ptr<LinkedLibrary>> libraries;
  llvm::DenseMap<const Node *, const Result *> declaring;
  /// The first of `declaring` in the text, or null if that has to be worked
  /// out.
  const Result *first = nullptr;
  /// Each finding is paired with the name of its symbol.
  llvm::DenseMap<const Result *, std::vector<std::pair<StringRef, LinkFinding>>>
      mismatches;
  /// How many calls give each function an attribute that its declaration lacks.
  llvm::StringMap<unsigned> callsWithAttributes;
};

} // namespace llvmlsp
