// Comments that speak about diagnostics: MLIR's `expected-*`, and our `ignore`.
#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

/// Valid until the document changes.
class Directives {
public:
  explicit Directives(const Document &document) : document(document) {}

  /// `// mlir-llvm-lsp: ignore CODE` on its line, or alone on the line above.
  bool isIgnored(const Finding &finding);
  /// An `expected-error`, `-warning` or `-note` comment matches it.
  bool isExpected(const Finding &finding);
  /// One for each such comment that none of `diagnostics` matches.
  std::vector<Finding> unmetExpectations(ArrayRef<Diagnostic> diagnostics);
  /// The lines, in order, on which an `expected-error` comment waits for an
  /// error that is not among `diagnostics`.
  std::vector<uint32_t> linesOfUnmetErrors(ArrayRef<Diagnostic> diagnostics);

private:
  struct Directive {
    /// "ignore", "error", "warning", "note" or "remark".
    StringRef kind;
    /// An `ignore` comment, or the text that the message must hold.
    StringRef text;
    bool isRegex = false;
    Range comment = {};

    bool matches(StringRef message) const;
    bool expects(const Finding &finding) const;
  };

  SmallVector<Directive> at(Offset offset);
  SmallVector<std::pair<uint32_t, Directive>>
  unmetBy(ArrayRef<Diagnostic> diagnostics);
  void read(const Node &node);
  void readExpectation(StringRef comment, Range range, uint32_t line);
  Range runOfExpectationsAt(uint32_t line);

  const Document &document;
  llvm::DenseSet<const Node *> nodesRead;
  Range lastRun;
  llvm::DenseMap<uint32_t, SmallVector<Directive, 1>> byLine;
};

bool hasIgnoreComment(const Item &item);
/// `ignore-unknown`, in offsets into the document.
SmallVector<Finding, 0> unknownIgnoredCodes(const Node &node);

/// The edit that puts a comment on a line of its own above `offset`.
TextEdit commentAbove(const Document &document, Offset offset,
                      const Twine &comment);

/// The comment that silences `code`.
std::string ignoreComment(Code code);

} // namespace llvmlsp
