#include "Log/FirstFindings.h"

#include "Findings/Diagnostics.h"
#include "Log/CodeLines.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

/// Maps the finding from the module's offsets to the dump's. Returns false if
/// the finding lies elsewhere.
static bool moveInto(const LogReader &reader, Offset begin, Finding &finding) {
  Range ir = Range::sized(begin, reader.ir().size());
  auto move = [&](Range &range) {
    bool isInside = ir.contains(range);
    range = range.shifted(reader.irBegin() - ir.begin);
    return isInside;
  };
  if (!move(finding.op))
    finding.op = {};
  size_t notes = finding.notes.size();
  llvm::erase_if(finding.notes, [&](Note &note) { return !move(note.range); });
  llvm::erase_if(finding.fixes, [&](Fix &fix) {
    return !llvm::all_of(fix.edits,
                         [&](TextEdit &edit) { return move(edit.range); });
  });
  // A fragment numbers its `distinct` attributes afresh, so they seem to clash.
  bool seemsToClash =
      finding.notes.size() < notes &&
      (finding.code == Code::Syntax || finding.code == Code::LlvmVerifier);
  return move(finding.range) && !seemsToClash;
}

/// Returns whether the error may come of what the printer has left out, or has
/// printed in a form that MLIR does not parse.
static bool comesOfPrinting(const LogReader &reader, const Document &module,
                            const Diagnostic &diagnostic) {
  const Finding &finding = diagnostic.finding;
  if (finding.code == Code::Syntax && reader.dump().hasPrettyLocations)
    return true;
  const Node *node = module.nodeAt(finding.range.begin);
  if (!node || diagnostic.severity != Severity::Error)
    return false;
  // The parent of a fragment's op is not printed.
  if (reader.dump().update.isFragment && finding.code == Code::Verifier &&
      finding.range.begin ==
          module.lineStart(module.lineAt(finding.range.begin)) &&
      StringRef(finding.message).contains("expects parent op"))
    return true;
  constexpr llvm::StringLiteral kElided = "dense_resource<__elided__>";
  StringRef item = node->item.text;
  if (finding.code != Code::Translation && finding.code != Code::LlvmVerifier)
    return StringRef(module.text(
                         module.lineRange(module.lineAt(finding.range.begin))))
        .contains(kElided);
  // A large resource may be left out too, and a fragment never has any.
  return item.contains(kElided) || (item.contains("dense_resource<") &&
                                    !reader.ir().contains("dialect_resources"));
}

/// Leaves out the names of values, which passes change, and the advice after a
/// semicolon, which depends on the code around the fault.
FirstFindings::Kind FirstFindings::kindOf(const Diagnostic &diagnostic) {
  llvm::hash_code hash = 0;
  StringRef fault = StringRef(diagnostic.finding.message).split("; ").first;
  for (StringRef word : llvm::split(fault, ' '))
    hash = llvm::hash_combine(hash, word.split('%').first);
  return {diagnostic.finding.code, hash};
}

void FirstFindings::replace(ArrayRef<Diagnostic> former) {
  replaced.emplace();
  for (const Diagnostic &diagnostic : former) {
    Kind kind = kindOf(diagnostic);
    ++(*replaced)[kind];
    counts[kind] -= counts[kind] > 0;
  }
}

void FirstFindings::excuse(ArrayRef<Diagnostic> all) {
  std::map<Kind, size_t> seen;
  for (const Diagnostic &diagnostic : all)
    if (Kind kind = kindOf(diagnostic); ++seen[kind] > reported[kind].count)
      excused.insert(kind);
}

std::vector<Diagnostic> FirstFindings::select(const LogReader &reader,
                                              const Document &module,
                                              Offset begin,
                                              std::vector<Diagnostic> all,
                                              StringRef pass) {
  std::erase_if(all, [&](const Diagnostic &diagnostic) {
    return comesOfPrinting(reader, module, diagnostic);
  });
  if (!replaced)
    counts.clear();
  struct Candidate {
    Diagnostic *diagnostic;
    uint64_t shape;
  };
  CodeLines shapes("");
  std::map<Kind, std::vector<Candidate>> byKind;
  for (Diagnostic &diagnostic : all) {
    const Finding &finding = diagnostic.finding;
    byKind[kindOf(diagnostic)].push_back(
        {&diagnostic, shapes.shapeOf(module.text(module.lineRange(
                          module.lineAt(finding.range.begin))))});
  }

  std::vector<Diagnostic> first;
  for (auto &[kind, candidates] : byKind) {
    auto &[known, shapeCounts] = reported[kind];
    std::map<uint64_t, size_t> matched;
    std::ranges::stable_partition(candidates, [&](const Candidate &candidate) {
      return ++matched[candidate.shape] > shapeCounts[candidate.shape];
    });
    // The remark on a dialect is given once, however many functions use it.
    size_t &count = counts[kind];
    count = kind.first == Code::UnknownDialect ? 1 : count + candidates.size();
    size_t accountedFor = replaced ? (*replaced)[kind] : 0;
    for (auto [diagnostic, shape] : candidates) {
      if (known >= count || accountedFor >= candidates.size() ||
          !moveInto(reader, begin, diagnostic->finding))
        continue;
      ++accountedFor;
      ++known;
      ++shapeCounts[shape];
      if (diagnostic->severity <= Severity::Warning && !pass.empty() &&
          !excused.contains(kind)) {
        diagnostic->introducedBy = pass;
        diagnostic->finding.message += " (introduced by " + pass.str() + ")";
      }
      first.push_back(std::move(*diagnostic));
    }
  }
  replaced.reset();
  excused.clear();
  sortByPlace(first);
  return first;
}

} // namespace llvmlsp
