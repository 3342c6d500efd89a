// This file reports readonly-written, nocapture-escapes, writeonly-read and
// readnone-accessed.

#include "Findings/CrossItem/PointerPromises.h"

#include "Findings/Codes.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace effect;
using Function = PointerGraph::Function;

namespace {

/// The middle of a longer path is left out.
constexpr size_t kMostNotes = 12;
/// Each caller in a chain is explained anew, so the search must not go on to
/// the end of a long one.
constexpr uint32_t kMostStops = 100;

constexpr struct {
  Code code;
  llvm::StringLiteral consequence;
} kRules[] = {
    {Code::ReadonlyWritten, "callers may be optimised to miss the write"},
    {Code::NocaptureEscapes,
     "callers may be optimised as if nothing else could point to that memory"},
    {Code::WriteonlyRead, "callers may lose the stores that it should see"},
    {Code::ReadnoneAccessed,
     "callers may be optimised as if the memory were not touched"},
};

/// Returns the wording for what an op does to `{0}`.
const char *actionOf(PointerUse::Kind kind) {
  constexpr const char *actions[] = {"reads through {0}",
                                     "writes through {0}",
                                     "stores {0} where it outlives the call",
                                     "throws {0}",
                                     "returns {0}",
                                     "passes {0} on"};
  return actions[kind];
}

StringRef describe(PointerStep::Kind kind) {
  constexpr StringRef texts[] = {
      "this value is derived from it", "it becomes a block argument here",
      "it is kept in a local slot here", "it is loaded from the slot here"};
  return texts[kind];
}

/// A source that the pointer reaches, with the call through which it got there.
struct Stop {
  Function function;
  uint32_t source;
  uint32_t previous = kNoIndex;
  const PointerUse *call = nullptr;
  /// The owners in this function that outlive the call of the offender.
  Owners lasting = ~Owners{0};
};

/// A breadth-first search over sources that remembers the path to each.
class Route {
public:
  explicit Route(Stop start) { add(start); }

  std::vector<Stop> stops;

  void add(Stop stop) {
    if (seen.insert({stop.function.summary, stop.source, stop.lasting}).second)
      stops.push_back(stop);
  }

  ArrayRef<PointerUse> usesAt(uint32_t index) const {
    return stops[index].function.summary->sources[stops[index].source].uses;
  }

  /// Adds the results of a call in which the pointer comes back.
  void addResults(uint32_t index, const PointerUse &pass,
                  PointerOutcome inCallee) {
    Stop from = stops[index];
    for (uint32_t result : resultSources(
             from.function.summary->calls[pass.call], inCallee.returned))
      add({from.function, result, index, &pass, from.lasting});
  }

  /// Adds notes for the path to `use`, which is one of those at a stop.
  void explain(uint32_t index, const PointerUse &use,
               std::vector<Note> &notes) const {
    size_t start = notes.size();
    for (const PointerUse *at = &use;;) {
      const Stop &stop = stops[index];
      ArrayRef<PointerStep> steps = stop.function.summary->steps;
      for (uint32_t i = at->lastStep; i != kNoIndex; i = steps[i].previous)
        addNote(notes, stop.function, steps[i].op, describe(steps[i].kind));
      if (!stop.call)
        break;
      at = stop.call;
      index = stop.previous;
      bool isResult = stop.source >= stop.function.summary->parameterCount;
      addNote(notes, stops[index].function, at->op,
              isResult
                  ? "this call returns it"
                  : "it is passed on to @" + stop.function.summary->function);
    }
    std::reverse(notes.begin() + static_cast<ptrdiff_t>(start), notes.end());
  }

  static void addNote(std::vector<Note> &notes, Function function, Range range,
                      const Twine &text) {
    if (std::optional<Range> placed = function.place(range))
      notes.push_back({*placed, text.str()});
  }

private:
  llvm::SmallDenseSet<std::tuple<const PointerSummary *, uint32_t, Owners>>
      seen;
};

/// Returns the owners in a callee that stand for one of the caller's `lasting`
/// ones.
Owners lastingInCallee(Function caller, const PointerUse &pass,
                       Owners lasting) {
  Owners found = owner::kProgram;
  for (auto [bit, owners] :
       llvm::enumerate(caller.summary->calls[pass.call].owners))
    if (owners & lasting)
      found |= 1U << bit;
  return found;
}

/// Finds the nearest op under a call that has one of the `forbidden` effects,
/// and adds notes for the path there.
PointerUse::Kind explainCall(const PointerGraph &graph, Function caller,
                             const PointerUse &pass, Effects forbidden,
                             std::vector<Note> &notes) {
  Route route({.function = *graph.calleeOf(caller, pass),
               .source = pass.field,
               .lasting = lastingInCallee(caller, pass, ~Owners{0})});
  for (uint32_t i = 0; i < route.stops.size() && i < kMostStops; ++i) {
    Function function = route.stops[i].function;
    Owners lasting = route.stops[i].lasting;
    if (function.summary->sources[route.stops[i].source].isCopied)
      break;
    for (const PointerUse &use : route.usesAt(i)) {
      if (use.kind == PointerUse::Pass) {
        PointerOutcome outcome = graph.outcomeInCallee(function, use);
        route.addResults(i, use, outcome);
        if (outcome.effects & forbidden)
          route.add({*graph.calleeOf(function, use), use.field, i, &use,
                     lastingInCallee(function, use, lasting)});
      } else if (forbidden == kEscapes ? use.keepers & lasting
                                       : effectsOf(use) & forbidden) {
        route.explain(i, use, notes);
        Route::addNote(notes, function, use.op,
                       "@" + function.summary->function + " " +
                           llvm::formatv(actionOf(use.kind), "it") + " here");
        return use.kind;
      }
    }
  }
  // The op is too far away, or the effect is the copy for a `byval` argument,
  // which no op makes.
  Effects seen = graph.outcomeInCallee(caller, pass).effects & forbidden;
  if (seen & kEscapes)
    return PointerUse::Store;
  return seen & kWrites ? PointerUse::Write : PointerUse::Read;
}

std::optional<Fix> fixFor(Function function, const Promise &promise,
                          Effects effects) {
  Fix fix = {"Remove " + attributeOf(promise.kind).str(), promise.removal};
  if (fix.edits.empty())
    return std::nullopt;
  if (promise.kind == Promise::ReadNone)
    for (Promise::Kind weaker : {Promise::WriteOnly, Promise::ReadOnly})
      if (proves(effects, weaker))
        fix = {"Change to " + attributeOf(weaker).str(),
               {{promise.range, attributeOf(weaker).str()}}};
  return function.place(std::move(fix));
}

void reportBroken(const PointerGraph &graph, Function function,
                  const PointerArgument &argument, const Promise &promise,
                  Effects total, std::vector<Finding> &findings) {
  Effects forbidden = forbiddenBy(promise.kind);
  StringRef attribute = attributeOf(promise.kind);
  llvm::SmallDenseSet<Offset> reported;
  Route route({function, argument.source});
  for (uint32_t i = 0; i < route.stops.size(); ++i)
    for (const PointerUse &use : route.usesAt(i)) {
      bool isCall = use.kind == PointerUse::Pass;
      PointerOutcome outcome = isCall ? graph.outcomeInCallee(function, use)
                                      : PointerOutcome{effectsOf(use)};
      if (isCall)
        route.addResults(i, use, outcome);
      std::optional<Range> range =
          outcome.effects & forbidden ? function.place(use.op) : std::nullopt;
      if (!range || !reported.insert(use.op.begin).second)
        continue;

      Finding &finding =
          findings.emplace_back(Finding{kRules[promise.kind].code, *range});
      std::vector<Note> &notes = finding.notes;
      Route::addNote(notes, function, promise.range,
                     argument.name + " is marked '" + attribute + "' here");
      route.explain(i, use, notes);
      std::string culprit = "this";
      PointerUse::Kind kind = use.kind;
      if (isCall) {
        culprit =
            "the call to @" + graph.calleeOf(function, use)->summary->function;
        kind = explainCall(graph, function, use, forbidden, notes);
      }
      if (notes.size() > kMostNotes)
        notes.erase(notes.begin() + kMostNotes / 2,
                    notes.end() - kMostNotes / 2);

      finding.message = llvm::formatv(
          "{0} {1}, despite '{2}': {3}; change the body, or {4} the attribute",
          culprit, llvm::formatv(actionOf(kind), argument.name), attribute,
          kRules[promise.kind].consequence,
          promise.kind == Promise::ReadNone ? "weaken" : "remove");
      finding.op = function.place(function.summary->op).value_or(*range);
      // The body may be the mistake, so the fix is never certain.
      if (std::optional<Fix> fix = fixFor(function, promise, total))
        finding.fixes.push_back(std::move(*fix));
    }
}

} // namespace

void reportBrokenPromises(PointerGraph &graph, Function offender,
                          std::vector<Finding> &findings) {
  for (const PointerArgument &argument : offender.summary->arguments) {
    Effects total = graph.outcomeOf(offender, argument.source)->total();
    for (const Promise &promise : argument.promises)
      if (total & forbiddenBy(promise.kind))
        reportBroken(graph, offender, argument, promise, total, findings);
  }
}

} // namespace llvmlsp
