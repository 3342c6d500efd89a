#pragma once

#include "Document/Slice.h"
#include "Findings/Report.h"

#include <map>

namespace llvmlsp {

/// Collects what the rules say, each thing under the item in hand.
class Reporter {
public:
  explicit Reporter(const Slice &slice) : slice(slice) {}

  const Slice &slice;

  /// Sets the item in hand. What is said of a frame or a symbol is dropped:
  /// their own slices say it.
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
  /// Ends the check without a word, for a fault that another item reports.
  void markBlocked() { verdict = std::max(verdict, Report::Faulty); }

  bool hasFindings() const {
    return llvm::any_of(items, [](const auto &entry) {
      return !entry.second.findings.empty();
    });
  }

  /// Forgets all that was said.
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

/// The token of the slice's subjects that is nearest to `offset`, which lies
/// outside them. Nothing for a slice without subjects.
std::optional<Range> nearestSubjectToken(const Slice &slice, Offset offset);

} // namespace llvmlsp
