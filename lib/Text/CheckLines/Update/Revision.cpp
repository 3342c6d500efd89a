// Walks the checks and the output together, as FileCheck will, and writes a
// check wherever one is stale or is missing.
#include "CheckLines/Update/Revision.h"

#include "CheckLines/Update/Layout.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace llvmlsp {
namespace {

/// What one walk finds out for the next, since it is too late to act on it.
struct WalkFindings {
  /// The lines that need a check, each with the subject that it is needed for.
  std::map<uint32_t, uint32_t> wantedLines;
  /// The lines whose checks need a variable for each operand.
  std::set<uint32_t> followedLines;
  std::set<size_t> failingNots;

  size_t size() const { return wantedLines.size() + failingNots.size(); }
};

/// The names that a new variable must not have.
class TakenNames {
public:
  explicit TakenNames(const CheckSurvey &survey)
      : ofSubject(survey.subjects.size()) {
    for (StringRef definition : survey.options.definitions)
      everywhere.insert(definition.split('=').first.ltrim('#'));
    llvm::StringMap<uint32_t> definer;
    for (auto [check, owner] : llvm::zip(survey.checks, survey.owners))
      for (const VariableMention &mention : check.directive.variables) {
        StringRef name = mention.name.in(survey.test);
        ofSubject[owner].insert(name);
        if (mention.isDefinition)
          definer[name] = owner;
        if (mention.isNumeric || name.starts_with("$") ||
            definer.lookup(name) != owner)
          everywhere.insert(name);
      }
  }

  bool contains(StringRef name, uint32_t subject, uint32_t chunk) const {
    return everywhere.contains(name) || ofSubject[subject].contains(name) ||
           ofChunk.contains({chunk, name.str()});
  }
  void add(StringRef name, uint32_t subject, uint32_t chunk) {
    if (name.starts_with("$"))
      ofChunk.emplace(chunk, name);
    else
      ofSubject[subject].insert(name);
  }

private:
  llvm::StringSet<> everywhere;
  std::vector<llvm::StringSet<>> ofSubject;
  std::set<std::pair<uint32_t, std::string>> ofChunk;
};

class RevisionWalk {
public:
  RevisionWalk(CheckSurvey &survey, const PatternStyle &style,
               ArrayRef<SubjectOrders> orders, WalkFindings &findings)
      : survey(survey), printout(survey.printout), style(style), orders(orders),
        findings(findings), wanted(findings.wantedLines), taken(survey),
        variables(survey.arena, printout, survey.options) {}

  CheckRevision run() {
    for (index = 0; index < survey.checks.size(); ++index)
      visit();
    addWantedBefore(printout.lines.size());
    testNots(printout.text.size());
    return std::move(revision);
  }

private:
  using enum CheckDirective::Kind;

  const CheckDirective &directiveAt(size_t check) const {
    return survey.checks[check].directive;
  }
  uint32_t ownerOfLine(uint32_t line) const {
    return survey.pairing.ownerOf[line];
  }
  /// Returns the first line on which nothing has been matched yet.
  uint32_t nextLine() const {
    return hasMoved ? printout.lineAt(reach) + 1 : 0;
  }

  //===-- The test's own checks -------------------------------------------===//

  void visit() {
    const CheckDirective &check = directiveAt(index);
    const Placement &placement = survey.placements[index];
    uint32_t owner = survey.owners[index];
    if (check.kind == Not)
      return visitNot();
    if (!placement.isPlaced() ||
        (placement.kind == Placement::Rewritten && !orders[owner].isOpen)) {
      if (placement.kind == Placement::Dropped && orders[owner].isOpen)
        drop();
      else if (check.kind == Label && survey.options.scopesVariables)
        variables.forgetLocals();
      return;
    }

    uint32_t line = printout.lineAt(placement.range.begin);
    if (check.kind != Dag || !isInGroup) {
      uint32_t first = check.kind == Dag ? firstLineOfGroup() : line;
      addWantedBefore(first);
      if ((check.kind == Next || check.kind == Empty) && orders[owner].isOpen)
        while (hasMatched && nextLine() < line)
          addLine(nextLine(), owner);
    }
    if (placement.kind == Placement::Rewritten || labelMatchesTooEarly())
      rewrite(line);
    else
      keep(line);
    wanted.erase(line);
    if (check.kind == Dag && isLastOfGroup())
      addWantedInGroup();
  }

  void drop() {
    const CheckDirective &check = directiveAt(index);
    uint32_t owner = survey.owners[index];
    revision.changes.push_back(removeCheck(survey.test, check, owner));
    revision.remarks.emplace_back(
        owner, ("removed '" + check.name.in(survey.test) + ": " +
                check.pattern.in(survey.test) + "', since " + reasonToDrop())
                   .str());
  }

  StringRef reasonToDrop() const {
    const LinePattern &check = survey.checks[index];
    if (check.hasUndefinedVariable(variables))
      return "no check defines a variable that it uses";
    if (check.directive.kind == Not)
      return "the output now has what it forbids";
    if (!check.find(Range::sized(0, printout.text.size()), variables))
      return check.directive.kind == Empty
                 ? "the output has no empty line there"
                 : "nothing in the output matches it";
    return check.directive.kind == Label
               ? "the output has it in another order"
               : "the output has it only in another place";
  }

  /// Returns whether it is ours to keep FileCheck from taking another line for
  /// this check.
  bool mayBeMisled() const {
    return orders[survey.owners[index]].isOpen &&
           !survey.placements[index].isProven;
  }

  /// A label such as `@f` also matches `@f2`, or a call that a new function
  /// has.
  bool labelMatchesTooEarly() const {
    if (directiveAt(index).kind != Label ||
        (!mayBeMisled() && ownerOfNewCheck == kAbsent))
      return false;
    Offset own = survey.placements[index].range.begin;
    std::optional<LinePattern::Match> match =
        survey.checks[index].find({endOfLabel, own}, variables);
    if (!match || printout.lineAt(match->range.begin) == printout.lineAt(own))
      return false;
    return match->range.begin < reach ||
           (index + 1 < survey.checks.size() &&
            llvm::is_contained({Next, Same}, directiveAt(index + 1).kind));
  }

  void keep(uint32_t line) {
    const LinePattern &check = survey.checks[index];
    const Placement &placement = survey.placements[index];
    uint32_t owner = survey.owners[index];
    CheckDirective::Kind kind = check.directive.kind;
    if (mayBeMisled() && kind == Plain)
      while (std::optional<uint32_t> earlier =
                 findEarlierLine(check, line, variables))
        addLine(*earlier, owner);
    if (orders[owner].isOpen && placement.count != check.directive.count) {
      std::string name = check.directive.prefix.in(survey.test).str();
      if (placement.count > 1)
        name += "-COUNT-" + std::to_string(placement.count);
      if (check.directive.isLiteral)
        name += "{LITERAL}";
      revision.changes.push_back(
          replaceCheck(survey.test, check.directive, name,
                       check.directive.pattern.in(survey.test), owner));
    }
    testNots(startOfMatch());
    if (!check.directive.variables.empty())
      for (Range rest = placement.range;
           std::optional<LinePattern::Match> match =
               check.find(rest, variables);) {
        variables = match->variables;
        if (kind != Count || match->range.end <= rest.begin)
          break;
        rest.begin = match->range.end;
      }
    check.clearCache();
    advance(kind, placement.range.end);
    ownerOfNewCheck = kAbsent;
  }

  /// Returns whether the stale check uses a variable whose value `line` lacks.
  bool losesUse(uint32_t line) const {
    return llvm::any_of(
        survey.checks[index].pieces, [&](const LinePattern::Piece &piece) {
          if (piece.kind != LinePattern::Piece::Use)
            return false;
          const Variables::Binding *old = variables.find(piece.variable);
          return !old || llvm::none_of(printout.lines[line].names,
                                       [&](const PrintedName &name) {
                                         return name.entity == old->entity;
                                       });
        });
  }

  void rewrite(uint32_t line) {
    const CheckDirective &check = directiveAt(index);
    const Placement &placement = survey.placements[index];
    uint32_t owner = survey.owners[index];
    if (!orders[owner].isOpen)
      owner = ownerOfNewCheck;
    CheckDirective::Kind kind = check.kind;
    if (kind == Count || kind == Refused || (kind == Next && !hasMatched))
      kind = Plain;

    Range range = placement.range;
    if (placement.kind == Placement::Kept) {
      // The label takes all that no `CHECK-SAME` after it matches.
      bool isContinued =
          index + 1 < survey.checks.size() &&
          survey.placements[index + 1].isPlaced() &&
          printout.lineAt(survey.placements[index + 1].range.begin) == line;
      Range code = printout.lines[line].code;
      range = {code.begin, isContinued
                               ? survey.placements[index + 1].range.begin
                               : labelWithin(code).end};
    }
    // A label that has only named its function goes on doing only that.
    if (kind == Label && printout.lines[line].startsFunction &&
        !survey.options.matchesFullLines &&
        check.pattern.in(survey.test).find_first_of(":%>,") == StringRef::npos)
      range = nameWithin(range);
    Range head = kind == Label ? labelWithin(range) : range;
    PatternRequest request = {head, placement.definitions, kind == Label};
    if (losesUse(line))
      findings.followedLines.insert(line);
    std::string pattern = writeFor(request, kind, owner);
    StringRef prefix = check.prefix.in(survey.test);
    if (keepsIndentation())
      pattern.insert(0, indentationOfLine(line));
    revision.changes.push_back(replaceCheck(
        survey.test, check, (prefix + suffixOf(kind)).str(), pattern, owner));
    if (head.end < range.end && !survey.options.matchesFullLines)
      insert(placeBelowLine(survey.test, check.prefix.begin),
             CheckLayout::beside(survey.test, check), prefix, Same,
             writeFor({{head.end, range.end}}, Same, owner), owner);
  }

  //===-- CHECK-DAG and CHECK-NOT -----------------------------------------===//

  bool isLastOfGroup() const {
    for (size_t next = index + 1;
         next < survey.checks.size() && directiveAt(next).kind == Dag; ++next)
      if (survey.placements[next].isPlaced())
        return false;
    return true;
  }

  /// Returns where this check matches or, for a `CHECK-DAG`, the earliest of
  /// the rest of its group.
  Offset startOfMatch() const {
    Offset start = survey.placements[index].range.begin;
    for (size_t next = index;
         next < survey.checks.size() && directiveAt(next).kind == Dag; ++next)
      if (survey.placements[next].isPlaced())
        start = std::min(start, survey.placements[next].range.begin);
    return start;
  }
  uint32_t firstLineOfGroup() const { return printout.lineAt(startOfMatch()); }

  /// A line among those that a group has matched must join the group.
  void addWantedInGroup() {
    const CheckDirective &last = directiveAt(index);
    while (!wanted.empty() && wanted.begin()->first < nextLine()) {
      auto [line, owner] = *wanted.begin();
      wanted.erase(wanted.begin());
      insert(placeBelowLine(survey.test, last.prefix.begin),
             CheckLayout::beside(survey.test, last),
             last.prefix.in(survey.test), Dag,
             writeFor({printout.lines[line].code}, Dag, owner), owner);
    }
  }

  void visitNot() {
    if (findings.failingNots.contains(index))
      return drop();
    isInGroup = false;
    if (orders[survey.owners[index]].isOpen)
      pendingNots.push_back(index);
  }

  /// Tests the `CHECK-NOT`s since the last match against the text before `end`.
  /// One that fails gives way to a check of the line that it has found.
  void testNots(Offset end) {
    for (size_t check : std::exchange(pendingNots, {})) {
      const LinePattern &pattern = survey.checks[check];
      std::optional<LinePattern::Match> match =
          pattern.find({reach, end}, variables);
      if (match && match->range.end <= end) {
        uint32_t line = printout.lineAt(match->range.begin);
        if (line >= nextLine() && !printout.lines[line].code.empty())
          findings.wantedLines.emplace(line, survey.owners[check]);
      } else if (!pattern.hasUndefinedVariable(variables)) {
        continue;
      }
      findings.failingNots.insert(check);
    }
  }

  //===-- Patterns --------------------------------------------------------===//

  void advance(CheckDirective::Kind kind, Offset end) {
    reach = std::max(reach, end);
    hasMoved = true;
    isInGroup = kind == Dag;
    hasMatched |= kind != Dag;
    if (kind != Label)
      return;
    endOfLabel = end;
    if (survey.options.scopesVariables)
      variables.forgetLocals();
  }

  /// Returns a line before `line` that FileCheck would take for the check.
  std::optional<uint32_t> findEarlierLine(const LinePattern &check,
                                          uint32_t line,
                                          const Variables &known) const {
    if (nextLine() >= line)
      return std::nullopt;
    std::optional<LinePattern::Match> match =
        check.find({printout.lines[nextLine()].range.begin,
                    printout.lines[line - 1].range.end},
                   known);
    return match ? std::optional(printout.lineAt(match->range.begin))
                 : std::nullopt;
  }

  /// Calls `use` with the pattern as FileCheck will read it.
  template <typename Use>
  auto withPattern(StringRef pattern, Use use) const {
    std::string text = ("C:" + pattern).str();
    return use(LinePattern(text, *readCheckAt(text, {0, 1}, survey.options),
                           survey.options, printout));
  }

  WrittenPattern draft(const PatternRequest &request) const {
    uint32_t line = printout.lineAt(request.range.begin);
    return writePattern(style, request, variables, [&](StringRef name) {
      return taken.contains(name, ownerOfLine(line),
                            printout.lines[line].chunk);
    });
  }

  /// Returns the pattern, and goes past what it matches. Earlier lines that it
  /// would match get checks of their own first.
  std::string writeFor(const PatternRequest &request, CheckDirective::Kind kind,
                       uint32_t owner) {
    uint32_t line = printout.lineAt(request.range.begin);
    WrittenPattern written = draft(request);
    while (kind == Plain) {
      std::optional<uint32_t> earlier =
          withPattern(written.text, [&](const LinePattern &pattern) {
            return findEarlierLine(pattern, line, variables);
          });
      if (!earlier)
        break;
      addLine(*earlier, owner);
      written = draft(request);
    }
    testNots(request.range.begin);
    for (StringRef name : written.newNames)
      taken.add(name, ownerOfLine(line), printout.lines[line].chunk);
    bool followsValues = findings.followedLines.contains(line);
    for (const PrintedEntity *entity : written.unheld)
      if ((entity->isGlobal ||
           (followsValues && !printout.lines[entity->line].startsFunction)) &&
          !isMatched(entity->line)) {
        findings.wantedLines.emplace(entity->line, owner);
        findings.followedLines.insert(entity->line);
      }
    variables = written.variables;
    advance(kind, request.range.end);
    ownerOfNewCheck = owner;
    return std::move(written.text);
  }

  bool isMatched(uint32_t line) const {
    return llvm::any_of(survey.placements, [&](const Placement &placement) {
      return placement.isPlaced() &&
             placement.range.touches(printout.lines[line].code);
    });
  }

  /// Returns the part of a header that goes into its label: all of it, or else
  /// the part up to the bracket before its first variable.
  Range labelWithin(Range range) const {
    const PrintedLine &line = printout.lines[printout.lineAt(range.begin)];
    if (survey.options.matchesFullLines ||
        (line.names.empty() && range.end >= line.endOfHead))
      return range;
    return nameWithin(range);
  }

  /// Returns a header up to its symbol, and the bracket after that.
  Range nameWithin(Range range) const {
    const PrintedLine &line = printout.lines[printout.lineAt(range.begin)];
    return {range.begin,
            line.endOfHead +
                (printout.text.substr(line.endOfHead).starts_with("(") &&
                 line.endOfHead < range.end)};
  }

  bool keepsIndentation() const {
    return survey.options.hasStrictWhitespace &&
           survey.options.matchesFullLines;
  }
  std::string indentationOfLine(uint32_t index) const {
    const PrintedLine &line = printout.lines[index];
    return printout.text.slice(line.range.begin, line.code.begin).str();
  }

  //===-- New checks ------------------------------------------------------===//

  /// Adds a check for the rest of a header of which only a label has matched.
  void completeHeader() {
    uint32_t index = nextLine() - 1, owner = ownerOfLine(index);
    const PrintedLine &line = printout.lines[index];
    StringRef rest = printout.text.slice(reach, line.code.end).ltrim();
    if (!line.startsFunction || !orders[owner].isFilled || isInGroup ||
        llvm::none_of(rest, llvm::isAlnum))
      return;
    Spot spot = spotFor(index);
    Range range = Range::sized(line.code.end - rest.size(), rest.size());
    insert(spot.offset, spot.layout, spot.prefix, Same,
           "    " + writeFor({range}, Same, owner), owner);
  }

  void addWantedBefore(uint32_t end) {
    if (hasMatched && nextLine() <= end)
      completeHeader();
    while (!wanted.empty() && wanted.begin()->first < end) {
      auto [line, owner] = *wanted.begin();
      wanted.erase(wanted.begin());
      if (line >= nextLine())
        addLine(line, owner);
    }
  }

  /// Returns whether the header can have a label: no earlier line matches it.
  bool canBeLabel(const PrintedLine &line) const {
    if (!line.startsFunction || survey.options.matchesFullLines)
      return false;
    return withPattern(draft({labelWithin(line.code), {}, true}).text,
                       [&](const LinePattern &label) {
                         return !label.find({endOfLabel, line.range.begin},
                                            variables);
                       });
  }

  struct Spot {
    Offset offset;
    CheckLayout layout;
    StringRef prefix;
  };

  /// Returns where a new check for `line` goes. It must stand between the check
  /// that was visited last and the one that is being visited.
  Spot spotFor(uint32_t line) const {
    uint32_t subject = ownerOfLine(line);
    const SubjectOrders &order = orders[subject];
    StringRef test = survey.test;
    bool hasNext = index < survey.checks.size();
    Offset earliest =
        index > 0 ? placeBelowLine(test, directiveAt(index - 1).prefix.begin)
                  : survey.checkFile.begin;
    Offset latest = hasNext ? lineStartAt(test, directiveAt(index).prefix.begin)
                            : survey.checkFile.end;
    auto beside = [&](Offset offset, const CheckDirective &check) {
      return Spot{offset, CheckLayout::beside(test, check),
                  order.followsNeighbours ? check.prefix.in(test)
                                          : order.prefix};
    };
    if (!order.isFilled && index > 0 && survey.owners[index - 1] == subject)
      return beside(earliest, directiveAt(index - 1));
    if (!order.isFilled && hasNext && survey.owners[index] == subject)
      return beside(latest, directiveAt(index));
    Offset code = survey.subjects[subject].range.begin;
    return {std::clamp(placeAboveCode(test, code), earliest, latest),
            CheckLayout::above(test, code, order.prefix), order.prefix};
  }

  void addLine(uint32_t index, uint32_t owner) {
    const PrintedLine &line = printout.lines[index];
    wanted.erase(index);
    Spot spot = spotFor(index);
    bool isAdjacent = hasMatched && !isInGroup && nextLine() == index;
    if (line.code.empty()) {
      StringRef comment = line.range.in(printout.text).ltrim();
      bool isEmpty = line.range.empty();
      testNots(line.range.begin);
      advance(Next, line.range.end);
      CheckDirective::Kind kind = isEmpty ? Empty : isAdjacent ? Next : Plain;
      return insert(spot.offset, spot.layout, spot.prefix, kind,
                    isEmpty ? ""
                    : comment.empty()
                        ? "{{^ +$}}"
                        : ("{{" + comment.take_front() + ".*}}").str(),
                    owner);
    }

    std::string indentation = indentationOfLine(index);
    if (!keepsIndentation())
      indentation.erase(0, startOfNesting(index));
    auto add = [&](StringRef prefix, CheckDirective::Kind kind, Range range,
                   const std::string &blanks) {
      std::string pattern = writeFor({range, {}, kind == Label}, kind, owner);
      insert(spot.offset, spot.layout, prefix, kind, blanks + pattern, owner);
    };
    if (!orders[ownerOfLine(index)].isFilled || !canBeLabel(line))
      return add(spot.prefix, isAdjacent ? Next : Plain, line.code,
                 indentation);
    Range label = labelWithin(line.code);
    add(orders[ownerOfLine(index)].labelPrefix, Label, label, indentation);
    if (label.end < line.code.end)
      add(spot.prefix, Same, {label.end, line.code.end}, indentation + "    ");
  }

  /// Returns how much of a line's indentation its check leaves out. A block of
  /// new checks shows how its lines nest, and a check among others does not.
  size_t startOfNesting(uint32_t line) const {
    size_t depth = indentationOfLine(line).size();
    if (!orders[ownerOfLine(line)].isFilled)
      return depth;
    Range own = survey.pairing.linesOf[ownerOfLine(line)];
    return own.contains(line) ? indentationOfLine(own.begin).size() : depth;
  }

  void insert(Offset offset, const CheckLayout &layout, StringRef prefix,
              CheckDirective::Kind kind, StringRef pattern, uint32_t owner) {
    std::string start = layout.start((prefix + suffixOf(kind)).str());
    if (keepsIndentation() || pattern.empty())
      start = StringRef(start).rtrim().str();
    revision.changes.push_back(
        {LineChange::InsertAbove, offset, owner, start + pattern.str()});
  }

  CheckSurvey &survey;
  const Printout &printout;
  const PatternStyle &style;
  ArrayRef<SubjectOrders> orders;
  WalkFindings &findings;
  /// Those of the wanted lines that have no check yet.
  std::map<uint32_t, uint32_t> wanted;
  TakenNames taken;
  CheckRevision revision;

  /// The check that is being visited.
  size_t index = 0;
  Variables variables;
  /// The ends of the furthest match, and of the last label's.
  Offset reach = 0, endOfLabel = 0;
  bool hasMoved = false;
  /// A check has matched that a `CHECK-NEXT` may follow.
  bool hasMatched = false;
  bool isInGroup = false;
  /// If the last check is one that we have written, this is its subject.
  uint32_t ownerOfNewCheck = kAbsent;
  std::vector<size_t> pendingNots;
};

} // namespace

CheckRevision reviseChecks(CheckSurvey &survey, const PatternStyle &style,
                           ArrayRef<SubjectOrders> orders) {
  WalkFindings findings;
  for (auto [index, line, owner] :
       llvm::enumerate(survey.printout.lines, survey.pairing.ownerOf))
    if (orders[owner].isFilled && !line.isBoilerplate)
      findings.wantedLines.emplace(index, owner);
  for (const Placement &placement : survey.placements)
    if (placement.isPlaced())
      findings.wantedLines.erase(survey.printout.lineAt(placement.range.begin));
  for (;;) {
    size_t known = findings.size();
    CheckRevision revision =
        RevisionWalk(survey, style, orders, findings).run();
    if (findings.size() == known)
      return revision;
  }
}

} // namespace llvmlsp
