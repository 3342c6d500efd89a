#include "CheckLines/Update/Anchors.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

bool continuesSymbol(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '$' || c == '.';
}

/// Returns the text before `name`, if the check has that as a whole word.
std::optional<StringRef> textBeforeName(const LinePattern &check,
                                        StringRef name) {
  for (const LinePattern::Piece &piece : check.pieces) {
    StringRef text = piece.text;
    if (piece.kind != LinePattern::Piece::Text || name.empty())
      continue;
    for (size_t at = text.find(name); at != StringRef::npos;
         at = text.find(name, at + 1))
      if ((at == 0 || !continuesSymbol(text[at - 1])) &&
          text.substr(at + name.size()).take_while(continuesSymbol).empty())
        return text.take_front(at);
  }
  return std::nullopt;
}

struct AnchorSearch {
  ArrayRef<LinePattern> checks;
  ArrayRef<CheckSubject> subjects;
  StringRef test;
  std::vector<Offset> splitMarkers;
  const SubjectPairing &pairing;
  const Printout &printout;
  const Variables &variables;

  /// A pass may leave a function, and put its lowered form into a new module.
  bool hasTwin(uint32_t subject) const {
    uint32_t chunk = printout.lines[pairing.linesOf[subject].begin].chunk;
    return llvm::count_if(printout.subjects, [&](const CheckSubject &other) {
             return other.chunk == chunk &&
                    other.name == subjects[subject].name;
           }) > 1;
  }

  /// People write checks inside a function, above it, or below it.
  SmallVector<uint32_t, 2> neighboursOf(const LinePattern &check) const {
    Offset offset = check.directive.prefix.begin;
    uint32_t chunk =
        llvm::upper_bound(splitMarkers, offset) - splitMarkers.begin();
    uint32_t next = llvm::partition_point(subjects,
                                          [&](const CheckSubject &subject) {
                                            return subject.range.end <= offset;
                                          }) -
                    subjects.begin();
    SmallVector<uint32_t, 2> found;
    auto add = [&](uint32_t subject) {
      if (subject < subjects.size() && subjects[subject].chunk == chunk &&
          !pairing.linesOf[subject].empty() &&
          (!hasTwin(subject) || check.find(headerOf(subject), variables)))
        found.push_back(subject);
    };
    add(next);
    if (next == subjects.size() || !subjects[next].range.contains(offset))
      add(next - 1);
    // A check on the line after a function goes with that function.
    if (found.size() == 2 &&
        test.slice(subjects[next - 1].range.end, offset).count('\n') == 1)
      std::swap(found[0], found[1]);
    return found;
  }

  Range headerOf(uint32_t subject) const {
    return printout.lines[pairing.linesOf[subject].begin].range;
  }

  bool namesHeader(const LinePattern &check, uint32_t subject) const {
    std::optional<StringRef> before =
        textBeforeName(check, subjects[subject].name);
    if (!before)
      return false;
    if (before->ends_with("@") &&
        (before->contains("func ") || before->contains("define ")))
      return true;
    return check.directive.kind == CheckDirective::Label &&
           (check.find(headerOf(subject), variables) ||
            !check.find(Range::sized(0, printout.text.size()), variables));
  }

  std::vector<CheckAnchor> findByName() const {
    std::vector<CheckAnchor> anchors;
    for (auto [index, check] : llvm::enumerate(checks)) {
      if (check.directive.kind != CheckDirective::Label &&
          check.directive.kind != CheckDirective::Plain)
        continue;
      for (uint32_t subject : neighboursOf(check))
        if ((anchors.empty() || anchors.back().subject < subject) &&
            namesHeader(check, subject)) {
          anchors.push_back({static_cast<uint32_t>(index), subject});
          break;
        }
    }
    return anchors;
  }

  /// A label that matches nothing between the anchors around it belongs to the
  /// function there that it names, or else to the one beside it, which has been
  /// renamed or copied.
  std::optional<uint32_t> findByPlace(const LinePattern &label,
                                      const CheckAnchor *before,
                                      const CheckAnchor *after) const {
    Range between = {before ? headerOf(before->subject).end : 0,
                     after ? headerOf(after->subject).begin
                           : static_cast<Offset>(printout.text.size())};
    if (label.find(between, variables))
      return std::nullopt;
    for (uint32_t subject = before ? before->subject + 1 : 0;
         subject < (after ? after->subject : subjects.size()); ++subject)
      if (!pairing.linesOf[subject].empty() && !hasTwin(subject) &&
          subjects[subject].hasBody && namesHeader(label, subject))
        return subject;
    for (uint32_t subject : neighboursOf(label))
      if ((!before || before->subject < subject) &&
          (!after || subject < after->subject))
        return subject;
    return std::nullopt;
  }
};

} // namespace

std::vector<CheckAnchor>
findAnchors(ArrayRef<LinePattern> checks, ArrayRef<CheckSubject> subjects,
            StringRef test, const SubjectPairing &pairing,
            const Printout &printout, const Variables &variables) {
  AnchorSearch search = {checks,  subjects, test,     findSplitMarkers(test),
                         pairing, printout, variables};
  std::vector<CheckAnchor> named = search.findByName(), anchors;
  ArrayRef<CheckAnchor> rest = named;
  for (uint32_t index = 0; index < checks.size(); ++index) {
    if (!rest.empty() && rest.front().check == index) {
      anchors.push_back(rest.consume_front());
    } else if (checks[index].directive.kind == CheckDirective::Label) {
      if (std::optional<uint32_t> subject = search.findByPlace(
              checks[index], anchors.empty() ? nullptr : &anchors.back(),
              rest.empty() ? nullptr : &rest.front()))
        anchors.push_back({index, *subject});
    }
  }
  return anchors;
}

} // namespace llvmlsp
