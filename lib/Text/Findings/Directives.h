// Comments that control diagnostics: MLIR's `expected-*`, and our `ignore`.
#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

/// The directives of a document. An instance is valid until the document
/// changes.
class Directives {
public:
  explicit Directives(const Document &document) : document(document) {}

  /// Whether `// mlir-llvm-lsp: ignore CODE` is on the finding's line, or alone
  /// on the line above.
  bool isIgnored(const Finding &finding);
  /// Whether an `expected-error`, `-warning` or `-note` comment matches the
  /// finding.
  bool isExpected(const Finding &finding);
  /// Returns a finding for each `expected-*` comment that none of `diagnostics`
  /// matches.
  std::vector<Finding> unmetExpectations(ArrayRef<Diagnostic> diagnostics);
  /// Returns the lines, in order, on which an `expected-error` comment expects
  /// an error that is not among `diagnostics`.
  std::vector<uint32_t> linesOfUnmetErrors(ArrayRef<Diagnostic> diagnostics);

private:
  struct Directive {
    /// The kind is "ignore", "error", "warning", "note" or "remark".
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
/// Returns the node's `ignore-unknown` findings, in offsets into the document.
SmallVector<Finding, 0> unknownIgnoredCodes(const Node &node);

/// Returns the edit that puts a comment on a line of its own above `offset`.
TextEdit commentAbove(const Document &document, Offset offset,
                      const Twine &comment);

/// Returns the comment that silences `code`.
std::string ignoreComment(Code code);

} // namespace llvmlsp
