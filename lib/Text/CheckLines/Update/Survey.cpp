#include "CheckLines/Update/Survey.h"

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

Offset CheckSurvey::limitOf(const LinePattern &check, uint32_t anchored) const {
  Offset offset = check.directive.prefix.begin;
  uint32_t subject = subjectBeside(check);
  if (!subjects[subject].range.contains(offset))
    subject = anchored != kAbsent && offset < subjects[anchored].range.begin
                  ? anchored
                  : kAbsent;
  if (subject == kAbsent || pairing.linesOf[subject].empty())
    return printout.text.size();
  uint32_t line = pairing.linesOf[subject].end;
  for (uint32_t chunk = printout.lines[line - 1].chunk;
       line < printout.lines.size() && printout.lines[line].chunk == chunk;
       ++line)
    if (printout.lines[line].startsFunction &&
        pairing.linesOf[pairing.ownerOf[line]].contains(line))
      break;
  return printout.lines[line - 1].range.end;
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
      for (const LinePattern &check : section.checks)
        section.limits.push_back(
            limitOf(check, next > 0 ? anchors[next - 1].subject : kAbsent));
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
    if (placement.isPlaced())
      owners.push_back(pairing.ownerOf[printout.lineAt(placement.range.begin)]);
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
