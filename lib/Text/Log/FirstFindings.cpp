#include "Log/FirstFindings.h"

#include "Findings/Diagnostics.h"
#include "Log/CodeLines.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

/// From the module's offsets to the dump's. False if it lies elsewhere.
static bool moveInto(const LogReader &reader, Finding &finding) {
  const ModuleState::Update &update = reader.dump().update;
  Range ir =
      Range::sized(update.begin, reader.text().size() - reader.irBegin());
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

/// Without the names of values, which passes change.
static uint64_t kindOf(StringRef message) {
  llvm::hash_code hash = 0;
  for (StringRef word : llvm::split(message, ' '))
    hash = llvm::hash_combine(hash, word.split('%').first);
  return hash;
}

std::vector<Diagnostic> FirstFindings::select(const LogReader &reader,
                                              const Document &module,
                                              std::vector<Diagnostic> all) {
  struct Candidate {
    Diagnostic *diagnostic;
    uint64_t shape;
  };
  CodeLines shapes("");
  std::map<std::pair<Code, uint64_t>, std::vector<Candidate>> byKind;
  for (Diagnostic &diagnostic : all) {
    const Finding &finding = diagnostic.finding;
    byKind[{finding.code, kindOf(finding.message)}].push_back(
        {&diagnostic, shapes.shapeOf(module.text(module.lineRange(
                          module.lineAt(finding.range.begin))))});
  }

  std::vector<Diagnostic> first;
  for (auto &[kind, candidates] : byKind) {
    std::multiset<uint64_t> &known = reported[kind], unseen = known;
    std::ranges::stable_partition(candidates, [&](const Candidate &candidate) {
      return unseen.extract(candidate.shape).empty();
    });
    for (auto [diagnostic, shape] : candidates)
      if (known.size() < candidates.size() &&
          moveInto(reader, diagnostic->finding)) {
        known.insert(shape);
        first.push_back(std::move(*diagnostic));
      }
  }

  const std::string &pass = reader.dump().changedBy;
  for (Diagnostic &diagnostic : first)
    if (diagnostic.severity <= Severity::Warning && !pass.empty()) {
      diagnostic.introducedBy = pass;
      diagnostic.finding.message += " (introduced by " + pass + ")";
    }
  sortByPlace(first);
  return first;
}

} // namespace llvmlsp
