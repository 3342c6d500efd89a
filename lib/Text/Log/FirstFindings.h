#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"
#include "Log/LogReader.h"

#include <map>
#include <set>

namespace llvmlsp {

/// Tells which of a dump's diagnostics no earlier dump has had.
class FirstFindings {
public:
  /// `all` are those of `module`, in which the reader's IR starts at `begin`.
  /// The result is in offsets into the reader's text, and names `pass`.
  std::vector<Diagnostic> select(const LogReader &reader,
                                 const Document &module, Offset begin,
                                 std::vector<Diagnostic> all, StringRef pass);
  /// Makes the next `select` take the diagnostics of one fragment, which has
  /// replaced code that had `former`.
  void replace(ArrayRef<Diagnostic> former);
  /// Takes all of the module's diagnostics after some fragments. A diagnostic
  /// that a fragment has caused outside itself is not blamed on the pass that
  /// first shows it.
  void excuse(ArrayRef<Diagnostic> all);

private:
  using Kind = std::pair<Code, uint64_t>;
  static Kind kindOf(const Diagnostic &diagnostic);

  /// How many of each kind the module has.
  std::map<Kind, size_t> counts;
  std::optional<std::map<Kind, size_t>> replaced;
  std::set<Kind> excused;
  /// For each kind of finding, the shapes of the lines that it was reported on.
  /// Passes rewrite and move lines, so a finding is new only if the count has
  /// grown.
  struct Reported {
    size_t count = 0;
    std::map<uint64_t, size_t> byShape;
  };
  std::map<Kind, Reported> reported;
};

} // namespace llvmlsp
