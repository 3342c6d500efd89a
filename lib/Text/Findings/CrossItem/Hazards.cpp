#include "Findings/CrossItem/Hazards.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using Function = PointerGraph::Function;

namespace {

/// A use of a pointer somewhere under a call.
struct CalleeUse {
  Function function;
  const PointerUse *use;
  /// The index of the call that led to this use.
  uint32_t caller;
  /// The touch's offset is from the pointer that the outermost call was given.
  MemoryAccess touch;
  /// These hold for the use, and for each call on the way to it.
  Certainty certainty;
  bool isFirst;
  /// No call on the way to it has added an unknown offset.
  bool startsExactly;
};

/// Returns the call itself, and then the uses under it, nearest first. It
/// follows only a few calls, which also ends a recursion.
SmallVector<CalleeUse> usesUnder(const PointerGraph &graph, Function caller,
                                 const PointerUse &call,
                                 ArrayRef<ConstantArgument> constants = {}) {
  constexpr size_t kMostCalls = 24;
  SmallVector<CalleeUse> uses = {
      {caller, &call, kNoIndex, {}, Certainty::Always, true, true}};
  // The list grows during the loop.
  for (uint32_t i = 0, calls = 0; i < uses.size() && calls < kMostCalls; ++i) {
    CalleeUse pass = uses[i];
    if (pass.use->kind != PointerUse::Pass)
      continue;
    uint32_t field = pass.use->field;
    std::optional<Function> callee = graph.calleeOf(pass.function, *pass.use);
    const PointerSummary *summary = callee ? callee->summary : nullptr;
    if (!summary || summary->isReplaceable ||
        (field != kGlobals && summary->sources[field].isCopied))
      continue;
    ++calls;
    for (const PointerUse &use : field == kGlobals
                                     ? summary->globalUses
                                     : summary->sources[field].uses) {
      MemoryAccess touch = use.reach.touch;
      touch.offset = pass.touch.offset + touch.offset;
      if (ArgumentTerm term = use.reach.term; term.argument != kNoIndex) {
        const ConstantArgument *given = std::ranges::find(
            constants, term.argument, &ConstantArgument::index);
        if (i != 0 || given == constants.end() || given->value < term.least)
          continue;
        touch.offset = touch.offset + ByteOffset{given->value * term.stride};
      }
      uses.push_back({*callee, &use, i, touch,
                      std::min(pass.certainty, use.reach.certainty),
                      pass.isFirst && use.isFirst,
                      pass.touch.offset.exact().has_value()});
    }
  }
  return uses;
}

/// Whether the two are sure to touch the same byte, and one to write it, when
/// the pointer of `one` is `distance` bytes after the other's.
bool collide(const CalleeUse &one, const CalleeUse &other, int64_t distance) {
  uint32_t indices = one.use->reach.indices;
  auto isComparable = [&](const CalleeUse &each) {
    return each.certainty >= Certainty::ForLargeCounts && each.touch.size > 0 &&
           each.startsExactly && each.use->reach.indices == indices &&
           (indices ? each.function.summary == one.function.summary
                    : each.touch.offset.step == 0);
  };
  int64_t apart = one.touch.offset.fixed + distance - other.touch.offset.fixed;
  return ((one.touch.effects | other.touch.effects) & effect::kWrites) &&
         isComparable(one) && isComparable(other) && -one.touch.size < apart &&
         apart < other.touch.size;
}

/// Whether the pointer is certainly freed once the call has returned. `realloc`
/// reads it as well, and keeps it if it fails.
bool releases(const CalleeUse &use) {
  return use.touch.effects == effect::kFrees && use.touch.offset.exact() == 0 &&
         use.certainty >= Certainty::UnlessNull;
}

/// Returns the rule that `use` makes the hazard's call break, if any.
std::optional<Code> faultOf(const Hazard &hazard, const CalleeUse &use,
                            ArrayRef<CalleeUse> ofTwin) {
  auto collides = [&](const CalleeUse &other) {
    return collide(use, other, hazard.pointee.offset.fixed);
  };
  if (llvm::any_of(ofTwin, collides))
    return Code::NoaliasBroken;
  if (hazard.forbidden == effect::kFrees && releases(use))
    return Code::UseAfterFree;
  if (effectsOf(*use.use) & hazard.forbidden)
    return Code::MemoryEffectsBroken;
  Pointee pointee = hazard.pointee;
  pointee.isUnset &= use.isFirst;
  Certainty needed =
      pointee.kind == Pointee::Null ? Certainty::Always : Certainty::UnlessNull;
  return use.touch.effects && use.certainty >= needed
             ? judge(pointee, use.touch)
             : std::nullopt;
}

/// A hazard that has turned out to be a fault.
struct Fault {
  Code code;
  /// The calls, outermost first, and then the use at fault.
  SmallVector<CalleeUse> path;
};

std::optional<Fault> faultOf(const PointerGraph &graph, Function caller,
                             const Hazard &hazard) {
  PointerUse twin = hazard.pass;
  twin.field = hazard.twin;
  SmallVector<CalleeUse> ofTwin;
  if (hazard.twin != kNoIndex)
    ofTwin = usesUnder(graph, caller, twin);
  SmallVector<CalleeUse> uses =
      usesUnder(graph, caller, hazard.pass, hazard.constants);
  for (uint32_t index = 1; index < uses.size(); ++index)
    if (std::optional<Code> code = faultOf(hazard, uses[index], ofTwin)) {
      Fault fault = {*code, {}};
      for (uint32_t at = index; at != kNoIndex; at = uses[at].caller)
        fault.path.insert(fault.path.begin(), uses[at]);
      return fault;
    }
  return std::nullopt;
}

StringRef verbOf(const CalleeUse &at) {
  return MemoryAccess{
      static_cast<Effects>(at.touch.effects | effectsOf(*at.use))}
      .verb();
}

/// The finding's ranges are still those of the caller's slice.
Finding describe(const Hazard &hazard, const Fault &fault) {
  std::string subject =
      "the call to @" + fault.path[1].function.summary->function;
  if (hazard.twin == kNoIndex && !hazard.forbidden)
    return describeFault(fault.code, hazard.pointee, fault.path.back().touch,
                         hazard.text, hazard.pass.op, subject);
  if (hazard.forbidden == effect::kFrees) {
    Finding finding = {
        fault.code, hazard.pass.op,
        llvm::formatv("{0} frees {1}, which is used or freed again afterwards, "
                      "when its bytes may be another object's; free it only "
                      "once, after its last use",
                      subject, hazard.text.name)
            .str()};
    return finding.note(hazard.text.declaration, "the later use");
  }
  Finding finding = {
      fault.code, hazard.pass.op,
      hazard.forbidden
          ? llvm::formatv("{0} {1} memory that the caller's 'memory_effects' "
                          "rules out, so calls of the caller may be merged, "
                          "moved or deleted; widen the attribute",
                          subject, verbOf(fault.path.back()))
                .str()
          : subject + " gets the same memory twice, once as 'llvm.noalias', "
                      "and writes it, so its result depends on the optimiser; "
                      "pass a copy, or remove the attribute"};
  return finding.note(hazard.text.declaration, "the attribute");
}

/// Adds notes for the loop and the GEPs that lead to a use, and for the use.
void explain(const CalleeUse &at, const Twine &action,
             std::vector<Note> &notes) {
  ptrdiff_t start = std::ssize(notes);
  auto prepend = [&](Range range, const Twine &text) {
    if (std::optional<Range> placed = at.function.place(range))
      notes.insert(notes.begin() + start, {*placed, text.str()});
  };
  const PointerSummary &summary = *at.function.summary;
  prepend(at.use->op, "@" + summary.function + " " + action + " here");
  for (uint32_t i = at.use->lastStep; i != kNoIndex;
       i = summary.steps[i].previous)
    if (summary.steps[i].kind == PointerStep::Derive)
      prepend(summary.steps[i].op, kStepNote);
  if (!at.use->reach.loop.empty())
    prepend(at.use->reach.loop, kLoopNote);
}

} // namespace

bool meetsHazard(const PointerGraph &graph, Function function) {
  return llvm::any_of(function.summary->hazards, [&](const Hazard &hazard) {
    return faultOf(graph, function, hazard).has_value();
  });
}

void reportHazards(const PointerGraph &graph, Function offender,
                   std::vector<Finding> &findings) {
  llvm::SmallDenseSet<Offset> reported;
  for (const Hazard &hazard : offender.summary->hazards) {
    std::optional<Fault> fault = faultOf(graph, offender, hazard);
    std::optional<Range> call = offender.place(hazard.pass.op);
    if (!fault || !call || !reported.insert(call->begin).second)
      continue;
    Finding &finding = findings.emplace_back(describe(hazard, *fault));
    finding.range = *call;
    finding.op = offender.place(offender.summary->op).value_or(*call);
    if (!hazard.pass.reach.loop.empty())
      finding.note(hazard.pass.reach.loop, kLoopNote);
    for (const Note &note : std::exchange(finding.notes, {}))
      if (std::optional<Range> placed = offender.place(note.range))
        finding.note(*placed, note.message);

    for (const CalleeUse &pass : ArrayRef(fault->path).drop_front().drop_back())
      explain(pass, pass.use->field == kGlobals ? "calls on" : "passes it on",
              finding.notes);
    explain(fault->path.back(), verbOf(fault->path.back()) + " it",
            finding.notes);
    for (const Fix &fix : hazard.fixes)
      if (std::optional<Fix> placed = offender.place(fix))
        finding.fixes.push_back(std::move(*placed));
  }
}

} // namespace llvmlsp
