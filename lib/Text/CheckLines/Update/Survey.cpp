#include "CheckLines/Update/Survey.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

std::vector<CheckDirective> readChecksIn(StringRef test, Range part,
                                         const FileCheckOptions &options) {
  std::vector<CheckDirective> checks = readChecks(test, options);
  llvm::erase_if(checks, [&](const CheckDirective &check) {
    return !part.contains(check.prefix);
  });
  return checks;
}

CheckSurvey::CheckSurvey(StringRef test, Range checkFile,
                         ArrayRef<CheckSubject> subjects,
                         const Printout &printout,
                         const SubjectPairing &pairing,
                         const FileCheckOptions &options)
    : test(test), checkFile(checkFile), subjects(subjects), printout(printout),
      pairing(pairing), options(options) {
  std::vector<CheckDirective> directives =
      readChecksIn(test, checkFile, options);
  checks.reserve(directives.size());
  for (const CheckDirective &directive : directives)
    checks.emplace_back(test, directive, options, printout);
  if (checks.empty())
    return;
  FileCheckOptions lenient = options;
  lenient.allowsUnusedPrefixes = true;
  Matching matching = matchChecks(lenient, checkFile.in(test), printout.text);
  headers = findAnchors(checks, subjects, test, pairing, printout,
                        Variables(arena, printout, options));
  // Checks can pass on another function than the one that they name.
  if (!place(matching, headers))
    place(matching, {});
  findOwners();
}

/// Returns whether FileCheck has matched all of the section's checks, and none
/// of them in a later section.
static bool
hasMatchedSection(const CheckSection &section,
                  const llvm::DenseMap<Offset, Offset> &endOfMatch) {
  return llvm::all_of(section.checks, [&](const LinePattern &check) {
    auto match = endOfMatch.find(check.directive.pattern.begin);
    return check.directive.kind == CheckDirective::Not ||
           (match != endOfMatch.end() && match->second <= section.output.end);
  });
}

uint32_t CheckSurvey::subjectBeside(const LinePattern &check) const {
  return llvm::partition_point(subjects.drop_back(),
                               [&](const CheckSubject &subject) {
                                 return subject.range.end <=
                                        check.directive.prefix.begin;
                               }) -
         subjects.begin();
}

/// Returns how far `between` sets a check apart from a function.
static int separationBy(StringRef between) {
  if (between.contains("// -----"))
    return 2;
  SmallVector<StringRef> lines;
  between.split(lines, '\n');
  return lines.size() > 2 &&
         llvm::any_of(ArrayRef(lines).drop_front().drop_back(),
                      [](StringRef line) { return line.trim().empty(); });
}

std::pair<uint32_t, uint32_t>
CheckSurvey::subjectsOfBlock(ArrayRef<LinePattern> block,
                             const CheckSection &section) const {
  auto offsetOf = [](const LinePattern &check) {
    return check.directive.prefix.begin;
  };
  Offset begin = offsetOf(block.front()), end = offsetOf(block.back());
  uint32_t next = subjectBeside(block.front()), last = subjects.size() - 1;
  if (subjects[next].range.contains(begin))
    return {next, next};
  bool isAtTop = end < subjects[0].range.begin;
  bool isAtBottom = begin >= subjects[last].range.end;
  uint32_t previous = isAtTop || isAtBottom ? next : next - 1;
  bool startsChunk = isAtTop, endsChunk = isAtBottom;
  // It is positive if the block goes with the next subject.
  int leaning = isAtTop - isAtBottom;
  if (leaning == 0) {
    int above = separationBy(test.slice(subjects[previous].range.end, begin));
    int below = separationBy(test.slice(end, subjects[next].range.begin));
    startsChunk = above == 2;
    endsChunk = below == 2;
    leaning = above - below;
    // The first and the last check show the style of the file.
    if (leaning == 0)
      leaning = (offsetOf(checks.front()) < subjects[0].range.begin) -
                (offsetOf(checks.back()) >= subjects[last].range.end);
    // The next subject's own label is yet to come.
    if (leaning > 0 && !startsChunk &&
        outputOf(next, next).end > section.output.end)
      leaning = 0;
  }

  // The only block of a chunk, or of the file, is for all of its functions.
  uint32_t from = leaning > 0 ? next : previous,
           to = leaning < 0 ? previous : next;
  Offset before =
      block.begin() == section.checks.begin() ? 0 : offsetOf(block.begin()[-1]);
  Offset after =
      block.end() == section.checks.end() ? kAbsent : offsetOf(*block.end());
  for (uint32_t each = next;
       startsChunk && each <= last && subjects[each].range.end <= after; ++each)
    if (each == last || subjects[each + 1].chunk != subjects[each].chunk) {
      to = each;
      startsChunk = isAtTop;
    }
  for (uint32_t each = previous;
       endsChunk && each <= last && before <= subjects[each].range.begin;
       --each)
    if (each == 0 || subjects[each - 1].chunk != subjects[each].chunk) {
      from = each;
      endsChunk = isAtBottom;
    }
  return {from, to};
}

/// The range includes what a pass has added around the subjects.
Range CheckSurvey::outputOf(uint32_t first, uint32_t last) const {
  Range output = Range::sized(0, printout.text.size());
  if (uint32_t line = pairing.linesOf[first].begin; line > 0) {
    while (line > 0 &&
           !pairing.linesOf[pairing.ownerOf[line - 1]].contains(line - 1))
      --line;
    output.begin = printout.lines[line].range.begin;
  }
  if (uint32_t line = pairing.linesOf[last].end; line > 0) {
    for (uint32_t chunk = printout.lines[line - 1].chunk;
         line < printout.lines.size() && printout.lines[line].chunk == chunk;
         ++line)
      if (printout.lines[line].startsFunction &&
          pairing.linesOf[pairing.ownerOf[line]].contains(line))
        break;
    output.end = printout.lines[line - 1].range.end;
  }
  return output;
}

/// Returns the first code on the line of `offset` or below it.
static StringRef codeFrom(StringRef test, Offset offset) {
  for (StringRef line :
       llvm::split(test.substr(lineStartAt(test, offset)), '\n'))
    if (StringRef code = line.split("//").first.trim(); !code.empty())
      return code;
  return "";
}

void CheckSurvey::findHomes(CheckSection &section) const {
  // The checks of a block stand in one subject, or between the same two in one
  // chunk.
  auto placeOf = [&](const LinePattern &check) {
    Range beside = subjects[subjectBeside(check)].range;
    Offset offset = check.directive.prefix.begin;
    return std::tuple(beside.begin, beside.contains(offset),
                      offset >= beside.end);
  };
  for (ArrayRef<LinePattern> rest = section.checks; !rest.empty();) {
    auto place = placeOf(rest.front());
    ArrayRef<LinePattern> block =
        rest.take_while([&](const LinePattern &check) {
          return placeOf(check) == place &&
                 !test.slice(rest.front().directive.prefix.begin,
                             check.directive.prefix.begin)
                      .contains("// -----");
        });
    rest = rest.drop_front(block.size());
    auto [first, last] = subjectsOfBlock(block, section);
    CheckHome home = {outputOf(first, last), first != last};
    home.followsLabel = (section.isAnchored && section.homes.empty()) ||
                        home.output.end <= section.output.begin ||
                        section.output.end <= home.output.begin;
    for (const LinePattern &check : block) {
      if (std::get<1>(place))
        home.code = codeFrom(test, check.directive.prefix.begin);
      section.homes.push_back(home);
      home.followsLabel |= isForHeader(check);
    }
  }
}

bool CheckSurvey::place(const Matching &matching,
                        ArrayRef<CheckAnchor> anchors) {
  placements.clear();
  Variables variables(arena, printout, options);
  bool isComplete = true;
  // FileCheck lists a check that has matched a wrong line as a failure.
  llvm::DenseMap<Offset, Offset> endOfMatch;
  for (const CheckMatch &match : matching.matches)
    if (llvm::none_of(matching.failures, [&](const Finding &failure) {
          return failure.range.touches(match.check);
        }))
      endOfMatch[match.check.begin + checkFile.begin] = match.output.end;

  auto startOf = [&](uint32_t subject) {
    return printout.lines[pairing.linesOf[subject].begin].range.begin;
  };
  for (size_t next = 0; next <= anchors.size(); ++next) {
    bool isLast = next == anchors.size();
    CheckSection section = {
        ArrayRef(checks).slice(placements.size(),
                               (isLast ? checks.size() : anchors[next].check) -
                                   placements.size()),
        {0, isLast ? static_cast<Offset>(printout.text.size())
                   : startOf(anchors[next].subject)}};
    if (next > 0) {
      uint32_t subject = anchors[next - 1].subject;
      section.isAnchored = true;
      section.output.begin = startOf(subject);
    }
    PlacedSection placed = replayChecks(section, printout, options, variables);
    bool isProven =
        matching.failures.empty() || hasMatchedSection(section, endOfMatch);
    isComplete &= placed.passes || !matching.failures.empty();
    if (!placed.passes && !isProven) {
      findHomes(section);
      placed = repairChecks(section, printout, options, variables);
    }
    for (Placement &placement : placed.placements)
      placement.isProven = isProven;
    variables = placed.variables;
    llvm::append_range(placements, placed.placements);
  }
  return isComplete;
}

void CheckSurvey::findOwners() {
  for (auto [check, placement] : llvm::zip(checks, placements)) {
    Offset offset = check.directive.prefix.begin;
    uint32_t beside = subjectBeside(check);
    // A label that is out of order is still for the function that it matches.
    std::optional<LinePattern::Match> misplaced;
    if (!placement.isPlaced() && check.directive.kind == CheckDirective::Label)
      misplaced = check.find(Range::sized(0, printout.text.size()),
                             Variables(arena, printout, options));
    if (placement.isPlaced() || misplaced)
      owners.push_back(pairing.ownerOf[printout.lineAt(
          (misplaced ? misplaced->range : placement.range).begin)]);
    else if (owners.empty() || check.directive.kind == CheckDirective::Label ||
             subjects[beside].range.contains(offset))
      owners.push_back(beside);
    else
      owners.push_back(owners.back());
  }
}

std::vector<bool> CheckSurvey::findCheckedSubjects() const {
  std::vector<bool> isChecked(subjects.size());
  for (const CheckAnchor &header : headers)
    isChecked[header.subject] = true;
  for (auto [check, placement, owner] : llvm::zip(checks, placements, owners)) {
    if (uint32_t beside = subjectBeside(check);
        subjects[beside].range.contains(check.directive.prefix))
      isChecked[beside] = true;
    // An alias or a declaration above a function says nothing about it.
    if (placement.isPlaced() ? printout.lineAt(placement.range.begin) >=
                                   pairing.linesOf[owner].begin
                             : placement.kind == Placement::Unplaced &&
                                   check.directive.kind != CheckDirective::Not)
      isChecked[owner] = true;
  }
  return isChecked;
}

bool CheckSurvey::hasOnlyHeaderLeft(uint32_t subject) const {
  Range lines = pairing.linesOf[subject];
  bool hasHeader = false;
  for (auto [placement, owner] : llvm::zip(placements, owners)) {
    if (owner != subject || placement.kind == Placement::Dropped)
      continue;
    uint32_t line = printout.lineAt(placement.range.begin);
    if (!placement.isPlaced() || line > lines.begin)
      return false;
    hasHeader |= line == lines.begin;
  }
  return hasHeader;
}

bool CheckSurvey::hasDroppedCheck(uint32_t subject) const {
  for (auto [placement, owner] : llvm::zip(placements, owners))
    if (owner == subject && placement.kind == Placement::Dropped)
      return true;
  return false;
}

} // namespace llvmlsp
