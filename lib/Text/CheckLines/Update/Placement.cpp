// A beam search. Each state has decided the checks so far, and the cheapest
// states go on to the next check.
#include "CheckLines/Update/Placement.h"

#include "CheckLines/Update/Likeness.h"

#include <deque>
#include <set>

namespace llvmlsp {
namespace {

constexpr size_t kBeamWidth = 48;
/// States that differ only in their variables must not crowd out the others.
constexpr size_t kMostStatesAtOnePlace = 3;
/// A check that is kept costs nothing if FileCheck finds it as things are.
constexpr unsigned kCostOfNewLine = 10, kMostCostOfGap = 70;
constexpr unsigned kCostOfLaterMatch = 40, kMostLaterMatches = 2;
/// A rewritten check costs more the less its line is like it.
constexpr unsigned kCostOfRewrite = 100, kCostOfUnlikeness = 100;
constexpr unsigned kCostOfDrop = 185;
/// The first check that matches beyond its home pays this, and the rest follow
/// it. One such match alone is taken for an accident.
constexpr unsigned kCostOfCrossing = kCostOfDrop + 5;
/// Checks that may be for several functions are taken to be for few of them.
constexpr unsigned kCostOfFunction = 40;
constexpr size_t kMostLinesTried = 3;

bool spellsHeader(StringRef text) {
  return text.contains("func ") || text.contains("define ") ||
         text.contains("declare ");
}

struct BeamState {
  const BeamState *previous = nullptr;
  Placement placement = {};
  Variables variables;
  /// Where the next check is searched from. Within a group of `CHECK-DAG`s it
  /// stays at the group's start, and `reach` is the end of the last match.
  Offset cursor = 0, reach = 0;
  /// Where the function after the last label's starts.
  Offset endOfLabelled = kAbsent;
  unsigned cost = 0;
  bool hasMatched = false;
  /// A rewritten check takes the rest of the line, up to the next `CHECK-SAME`.
  bool takesRestOfLine = false;
  /// A label has been dropped, so the checks after it have lost their function.
  bool isOrphaned = false;
};

class Beam {
public:
  Beam(const CheckSection &section, const Printout &printout,
       const FileCheckOptions &options, bool repairs)
      : section(section), printout(printout), options(options),
        repairs(repairs) {}

  PlacedSection run(const Variables &variables) {
    BeamState start = {.variables = variables,
                       .cursor = section.output.begin,
                       .reach = section.output.begin};
    std::vector<const BeamState *> beam = {&start};
    for (index = 0; index < section.checks.size(); ++index) {
      likeness.reset();
      for (const BeamState *state : beam)
        expand(*state);
      beam = takeCheapest();
      check().clearCache();
    }
    PlacedSection placed = {{}, beam[0]->variables, beam[0]->cost == 0};
    for (const BeamState *state = beam[0]; state->previous;
         state = state->previous)
      placed.placements.push_back(state->placement);
    std::ranges::reverse(placed.placements);
    divideLines(placed.placements);
    return placed;
  }

private:
  using enum CheckDirective::Kind;

  const LinePattern &check() const { return section.checks[index]; }
  CheckDirective::Kind kind() const { return check().directive.kind; }
  bool isAnchor() const { return section.isAnchored && index == 0; }
  const PrintedLine &lineAround(Offset offset) const {
    return printout.lines[printout.lineAt(offset)];
  }
  Offset limit() const {
    if (isAnchor())
      return lineAround(section.output.begin).range.end;
    return section.output.end;
  }

  std::vector<const BeamState *> takeCheapest() {
    llvm::stable_sort(successors, [](const BeamState &a, const BeamState &b) {
      return std::tie(a.cost, a.reach) < std::tie(b.cost, b.reach);
    });
    std::map<std::pair<Offset, Offset>, std::set<uint64_t>> variablesAt;
    std::vector<const BeamState *> beam;
    for (BeamState &state : successors) {
      std::set<uint64_t> &seen = variablesAt[{state.cursor, state.reach}];
      if (beam.size() < kBeamWidth && seen.size() < kMostStatesAtOnePlace &&
          seen.insert(state.variables.hash()).second)
        beam.push_back(&states.emplace_back(std::move(state)));
    }
    successors.clear();
    return beam;
  }

  void expand(const BeamState &previous) {
    BeamState state = previous;
    state.previous = &previous;
    state.placement = {};
    if (kind() != Same && std::exchange(state.takesRestOfLine, false))
      state.cursor = state.reach = lineAround(state.reach).range.end;
    if (kind() != Dag)
      state.cursor = state.reach;
    if (kind() == Not)
      return successors.push_back(std::move(state));

    size_t before = successors.size();
    keep(state);
    bool isKept = successors.size() > before;
    if (repairs && !(isAnchor() && isKept))
      rewrite(state);
    if (repairs ? !isAnchor() : !isKept) {
      state.placement.kind = repairs ? Placement::Dropped : Placement::Unplaced;
      state.cost += kCostOfDrop;
      state.isOrphaned |= kind() == Label;
      successors.push_back(std::move(state));
    }
  }

  Range homeFor(const BeamState &state) const {
    const CheckHome &home = section.homes[index];
    if (kind() == Label || (home.followsLabel && isForHeader(check())))
      return section.output;
    return home.followsLabel ? Range{0, state.endOfLabelled} : home.output;
  }

  /// Returns where the first function after the line of `offset` starts.
  Offset nextFunctionFrom(Offset offset) const {
    for (const PrintedLine &line :
         llvm::drop_begin(printout.lines, printout.lineAt(offset) + 1))
      if (line.startsFunction)
        return line.range.begin;
    return kAbsent;
  }

  void add(BeamState state, Placement placement, unsigned cost) {
    if (repairs) {
      Offset start = placement.range.begin, end = homeFor(state).end;
      bool namesFunction = lineAround(start).startsFunction &&
                           placement.range.in(printout.text).contains('@');
      if (state.reach <= end && end < start && !namesFunction) {
        if (kind() == Next && cost > 0)
          return;
        cost += kCostOfCrossing;
      }
      const CheckHome &home = section.homes[index];
      if (namesFunction || isAnchor() || isForHeader(check()))
        state.endOfLabelled = lineAround(start).startsFunction
                                  ? nextFunctionFrom(start)
                                  : kAbsent;
      else if (home.spansFunctions && !home.followsLabel && state.hasMatched &&
               nextFunctionFrom(state.reach) <= start)
        cost += kCostOfFunction;
    }
    state.reach = std::max(state.reach, placement.range.end);
    if (kind() != Dag) {
      state.cursor = state.reach;
      state.hasMatched = true;
      state.takesRestOfLine = placement.kind == Placement::Rewritten;
    }
    if (kind() == Label) {
      state.isOrphaned = false;
      if (options.scopesVariables)
        state.variables.forgetLocals();
    }
    state.placement = std::move(placement);
    state.cost += cost;
    successors.push_back(std::move(state));
  }

  void addMatch(BeamState state, const LinePattern::Match &match, unsigned cost,
                unsigned count = 1) {
    state.variables = match.variables;
    add(std::move(state), {Placement::Kept, match.range, count}, cost);
  }

  /// Returns the match of another `CHECK-DAG` of the group that `range`
  /// overlaps.
  std::optional<Range> overlapInGroup(const BeamState &state,
                                      Range range) const {
    const BeamState *other = state.previous;
    for (size_t i = index; kind() == Dag && !options.allowsDagOverlap &&
                           i > 0 && section.checks[i - 1].directive.kind == Dag;
         --i, other = other->previous) {
      Range taken = other->placement.range;
      if (other->placement.isPlaced() && taken.begin < range.end &&
          range.begin < taken.end)
        return taken;
    }
    return std::nullopt;
  }

  void keep(const BeamState &state) {
    if (!state.hasMatched &&
        (kind() == Next || kind() == Same || kind() == Empty))
      return;
    if (kind() == Empty)
      return keepEmpty(state);
    if (kind() == Count)
      return keepCount(state);
    uint32_t line = printout.lineAt(state.cursor);
    Range rest = {state.cursor, limit()};
    if (kind() == Same)
      rest.end = printout.lines[line].range.end;

    for (unsigned passed = 0; passed <= kMostLaterMatches;) {
      std::optional<LinePattern::Match> match =
          check().find(rest, state.variables);
      if (!match)
        return;
      if (std::optional<Range> taken = overlapInGroup(state, match->range)) {
        rest.begin = taken->end;
        continue;
      }
      uint32_t found = printout.lineAt(match->range.begin);
      unsigned gap = kind() == Next && found > line ? found - line - 1 : 0;
      unsigned cost = passed * kCostOfLaterMatch +
                      std::min(gap * kCostOfNewLine, kMostCostOfGap);
      if ((kind() != Next || found > line) && (repairs || cost == 0))
        addMatch(state, *match, cost);
      if (!repairs || kind() == Dag || kind() == Same || kind() == Label)
        return;
      rest.begin = printout.lines[found].range.end + 1;
      ++passed;
    }
  }

  void keepEmpty(const BeamState &state) {
    uint32_t next = printout.lineAt(state.cursor) + 1;
    if (next < printout.lines.size() && printout.lines[next].range.empty())
      add(state, {Placement::Kept, printout.lines[next].range}, 0);
  }

  void keepCount(const BeamState &state) {
    std::optional<LinePattern::Match> all;
    unsigned count = 0;
    for (; count < check().directive.count; ++count) {
      std::optional<LinePattern::Match> match =
          check().find({all ? all->range.end : state.cursor, limit()},
                       all ? all->variables : state.variables);
      if (!match)
        break;
      if (all)
        match->range.begin = all->range.begin;
      all = match;
      bool isComplete = count + 1 == check().directive.count;
      // Each match that is given up costs a little, so the most are kept.
      constexpr unsigned kMostGivenUp = 40;
      if (isComplete || repairs)
        addMatch(state, *all,
                 isComplete ? 0
                            : kCostOfRewrite / 2 +
                                  std::min(check().directive.count - count,
                                           kMostGivenUp),
                 count + 1);
    }
  }

  void rewrite(const BeamState &state) {
    if (isAnchor())
      return rewriteFor(state, printout.lineAt(section.output.begin));
    if (kind() == Empty || (state.isOrphaned && kind() != Label))
      return;
    if (kind() == Same) {
      if (state.hasMatched && state.cursor < lineAround(state.cursor).code.end)
        rewriteFor(state, printout.lineAt(state.cursor));
      return;
    }

    uint32_t first = printout.lineAt(state.cursor);
    first += state.cursor > printout.lines[first].code.begin;
    SmallVector<std::pair<float, uint32_t>> ranked;
    constexpr uint32_t kMostLinesAhead = 200;
    for (uint32_t line = first;
         line < printout.lines.size() && line < first + kMostLinesAhead &&
         printout.lines[line].range.end <= limit();
         ++line)
      if (mayRewriteFor(state, line))
        ranked.push_back({-likenessTo(line, state), line});
    if (ranked.empty())
      return;
    uint32_t nearest = ranked.front().second;
    llvm::sort(ranked);
    if (kind() == Next)
      rewriteFor(state, nearest);
    for (auto [unlikeness, line] : ArrayRef(ranked).take_front(kMostLinesTried))
      if (unlikeness < 0)
        rewriteFor(state, line);
  }

  bool mayRewriteFor(const BeamState &state, uint32_t index) {
    const PrintedLine &line = printout.lines[index];
    if (line.isBoilerplate || overlapInGroup(state, line.code) ||
        !homeFor(state).contains(line.code))
      return false;
    // A check of an op does not become a check of a header.
    constexpr float kLeastLikenessToHeader = 0.65F;
    if (!isForHeader(check()))
      return !(line.startsFunction ||
               spellsHeader(line.code.in(printout.text))) ||
             likenessTo(index, state) >= kLeastLikenessToHeader;
    // A label is for something that has a name of its own.
    return kind() != Label || line.startsFunction ||
           (line.names.empty() && line.code.in(printout.text).contains(" @"));
  }

  float likenessTo(uint32_t line, const BeamState &state) {
    if (!likeness)
      likeness.emplace(check(), printout);
    float share = likeness->to(line, state.variables);
    // Of lines that are equally like the check, an `llvm.add` is preferred if
    // the check stands above an `arith.addi`. Next comes an op that computes a
    // value, since people seldom check a constant or a return.
    const PrintedLine &printed = printout.lines[line];
    StringRef head = printout.text.slice(printed.code.begin, printed.endOfHead);
    StringRef op = head.substr(head.find_last_of(". ") + 1);
    constexpr float kPreference = 0.06F;
    unsigned hints =
        2 * section.homes[index].code.contains(("." + op).str()) +
        (printed.names.size() > 1 && printed.names[0].isDefinition);
    return std::min(share * (1 + hints * kPreference), 1.0F);
  }

  void rewriteFor(BeamState state, uint32_t index) {
    const PrintedLine &line = printout.lines[index];
    Placement placement = {Placement::Rewritten, line.code};
    if (kind() == Same)
      placement.range = {state.cursor, state.cursor};
    else if (kind() != Dag)
      placement.range.end = line.endOfHead;
    unsigned cost =
        kCostOfRewrite + kCostOfUnlikeness * (1 - likenessTo(index, state));
    // A `CHECK-NEXT` has its place, so it is rather rewritten than dropped.
    if (kind() == Same)
      cost = kCostOfRewrite;
    else if (kind() == Next)
      cost =
          std::min(cost, kCostOfDrop - 1) +
          std::min((index - printout.lineAt(state.cursor) - 1) * kCostOfNewLine,
                   kMostCostOfGap);
    if (kind() != Label)
      placement.definitions = matchDefinitions(
          check(), printout, line, placement.range.begin, state.variables);
    for (auto [variable, value] : placement.definitions) {
      state.variables.bind(variable, value);
      placement.range.end = std::max<Offset>(
          placement.range.end, value.end() - printout.text.begin());
    }
    add(std::move(state), std::move(placement), cost);
  }

  /// Gives each rewritten check its line up to where the next check on that
  /// line starts. Of two that are rewritten, the second starts at its first
  /// variable, and is dropped if it has none.
  void divideLines(std::vector<Placement> &placements) const {
    Placement *open = nullptr;
    for (auto [each, placement] : llvm::zip(section.checks, placements)) {
      if (!placement.isPlaced())
        continue;
      bool isRewritten = placement.kind == Placement::Rewritten;
      if (open && each.directive.kind == Same) {
        if (isRewritten && placement.definitions.empty()) {
          placement = {Placement::Dropped};
          continue;
        }
        if (isRewritten)
          placement.range.begin =
              printout.nameEndingWith(placement.definitions[0].second)
                  ->range.begin;
        open->range.end = placement.range.begin;
      }
      open = isRewritten && each.directive.kind != Dag ? &placement : nullptr;
      if (open)
        open->range.end = lineAround(open->range.begin).code.end;
    }
    for (Placement &placement : placements) {
      if (placement.kind != Placement::Rewritten)
        continue;
      StringRef text = placement.range.in(printout.text).trim();
      placement.range =
          Range::sized(text.data() - printout.text.data(), text.size());
      if (text.empty())
        placement = {Placement::Dropped};
    }
  }

  const CheckSection &section;
  const Printout &printout;
  const FileCheckOptions &options;
  bool repairs;
  /// The check that is being decided.
  size_t index = 0;
  std::optional<Likeness> likeness;
  std::vector<BeamState> successors;
  std::deque<BeamState> states;
};

} // namespace

bool isForHeader(const LinePattern &check) {
  if (check.directive.kind == CheckDirective::Label)
    return true;
  if (check.pieces.empty() || check.directive.kind == CheckDirective::Same ||
      check.directive.kind == CheckDirective::Not)
    return false;
  return check.pieces[0].text.starts_with("@") ||
         llvm::any_of(check.pieces, [](const LinePattern::Piece &piece) {
           return spellsHeader(piece.text);
         });
}

PlacedSection replayChecks(const CheckSection &section,
                           const Printout &printout,
                           const FileCheckOptions &options,
                           const Variables &variables) {
  return Beam(section, printout, options, /*repairs=*/false).run(variables);
}

PlacedSection repairChecks(const CheckSection &section,
                           const Printout &printout,
                           const FileCheckOptions &options,
                           const Variables &variables) {
  return Beam(section, printout, options, /*repairs=*/true).run(variables);
}

} // namespace llvmlsp
