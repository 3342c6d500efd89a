#pragma once

#include "Document/Slice.h"
#include "Findings/Report.h"

#include <map>

namespace llvmlsp {

/// Collects the rules' findings, each under the current item.
class Reporter {
public:
  explicit Reporter(const Slice &slice) : slice(slice) {}

  const Slice &slice;

  /// Sets the current item. Findings on a frame or a symbol are dropped, since
  /// their own slices report them.
  void enter(size_t segment) { current = segment; }
  size_t segmentIndex() const { return current; }
  const Segment &segment() const { return slice.segments[current]; }
  bool inSubject() const { return segment().role == Segment::Subject; }
  ItemReport &item() { return items[current]; }

  /// The result is valid until the next report.
  Finding &report(Code code, Range range, const Twine &message);
  /// Reports the failure that ends the check of the slice, on the subject that
  /// holds `range`. Outside the subjects, the verdict is unclear.
  Finding &fail(Code code, Range range, const Twine &message);
  void markUnclear() { verdict = Report::Unclear; }
  bool isUnclear() const { return verdict == Report::Unclear; }
  /// Ends the check without a finding, for a fault that another item reports.
  void markBlocked() { verdict = std::max(verdict, Report::Faulty); }

  bool hasFindings() const {
    return llvm::any_of(items, [](const auto &entry) {
      return !entry.second.findings.empty();
    });
  }

  /// Drops all the findings and facts.
  void clear() {
    items.clear();
    current = 0;
    verdict = Report::Sound;
  }
  Report finish() &&;

private:
  std::map<size_t, ItemReport> items;
  size_t current = 0;
  Report::Verdict verdict = Report::Sound;
};

/// Returns the token of the slice's subjects that is nearest to `offset`, which
/// lies outside them. Returns nothing for a slice without subjects.
std::optional<Range> nearestSubjectToken(const Slice &slice, Offset offset);

} // namespace llvmlsp
