#include "Findings/Diagnostics.h"

#include "Findings/Directives.h"
#include "Findings/SafeFixes.h"

#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

/// Joins the parts of a fix. Returns nothing if one of the reports lacks its
/// part.
static std::optional<Fix> joined(const Fix &part, ArrayRef<Finding> reports) {
  Fix whole = {part.title, {}, part.isCertain};
  for (const Finding &report : reports) {
    auto own = std::ranges::find(report.fixes, part.title, &Fix::title);
    if (own == report.fixes.end())
      return std::nullopt;
    llvm::append_range(whole.edits, own->edits);
  }
  return whole;
}

/// `reports` are one finding, as each of the users of an alias reports it.
static std::vector<Fix> fixesOf(const Document &document,
                                ArrayRef<Finding> reports) {
  std::vector<Fix> fixes;
  for (const Fix &fix : reports.front().fixes) {
    SmallVector<Range> ops;
    for (const Finding &report : reports)
      if (fix.isPart || llvm::is_contained(report.fixes, fix))
        ops.push_back(report.op);
    std::optional<Fix> whole = fix.isPart ? joined(fix, reports) : fix;
    if (std::optional<Fix> safe =
            whole ? makeSafe(document, *whole, ops) : std::nullopt)
      fixes.push_back(std::move(*safe));
  }
  return fixes;
}

std::vector<Diagnostic> toDiagnostics(const Document &document,
                                      std::vector<Finding> findings,
                                      ArrayRef<std::string> disabled,
                                      std::optional<Range> withFixes) {
  // Every user of an alias may say the same thing about it.
  auto key = [](const Finding &f) {
    return std::tie(f.range, f.code, f.message);
  };
  auto notesKey = [](const Finding &f) {
    return std::pair(f.notes.empty() ? Range() : f.notes.front().range, f.op);
  };
  llvm::sort(findings, [&](const Finding &a, const Finding &b) {
    return key(a) != key(b) ? key(a) < key(b) : notesKey(a) < notesKey(b);
  });

  Directives directives(document);
  std::vector<Diagnostic> all;
  llvm::StringSet<> remarks;
  for (auto first = findings.begin(), next = first; first != findings.end();
       first = next) {
    Finding &finding = *first;
    next = std::find_if(first, findings.end(), [&](const Finding &other) {
      return key(other) != key(finding);
    });
    // These are reported only once for each dialect or tool.
    if ((finding.code == Code::UnknownDialect ||
         finding.code == Code::ToolFailed) &&
        !remarks.insert(finding.message).second)
      continue;
    finding.fixes = withFixes && withFixes->touches(finding.range)
                        ? fixesOf(document, ArrayRef(&*first, next - first))
                        : std::vector<Fix>();
    if (llvm::is_contained(disabled, spellingOf(finding.code)) ||
        directives.isIgnored(finding))
      continue;
    Severity severity = directives.isExpected(finding)
                            ? Severity::Hint
                            : severityOf(finding.code);
    all.push_back({std::move(finding), severity});
  }
  return all;
}

void sortByPlace(std::vector<Diagnostic> &diagnostics) {
  std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic &each) {
    return each.finding.range;
  });
}

} // namespace llvmlsp
