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
  /// `all` are those of `module`, which is the reader's state. The result is in
  /// offsets into the reader's text, and names the pass.
  std::vector<Diagnostic> select(const LogReader &reader,
                                 const Document &module,
                                 std::vector<Diagnostic> all);

private:
  /// For each kind of finding, the shapes of the lines that it was reported on.
  /// Passes rewrite and move lines, so only a greater number is news.
  std::map<std::pair<Code, uint64_t>, std::multiset<uint64_t>> reported;
};

} // namespace llvmlsp
