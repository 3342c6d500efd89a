#include "Findings/CrossItem/Hazards.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

namespace llvmlsp {

using Function = PointerGraph::Function;

namespace {

/// A read or a write somewhere under a call.
struct Deed {
  Function function;
  const PointerUse *use;
  /// From the pointer that the call was given.
  std::optional<int64_t> offset;
  /// These hold of the use, and of each call on the way to it.
  bool isCertain, isFirst;

  bool writes() const { return use->kind == PointerUse::Write; }
  int64_t end() const { return *offset + use->reach.size; }
  bool hasExtent() const { return offset && use->reach.size != 0; }
  StringRef verb() const { return writes() ? "writes" : "reads"; }
};

/// The nearest first. It follows only a few calls, which also ends a recursion.
SmallVector<Deed> deedsUnder(const PointerGraph &graph, Function caller,
                             const PointerUse &call) {
  constexpr size_t kMostCalls = 24;
  SmallVector<Deed> deeds, passes = {{caller, &call, 0, true, true}};
  for (size_t i = 0; i < passes.size() && i < kMostCalls; ++i) {
    Deed pass = passes[i];
    uint32_t field = pass.use->field;
    std::optional<Function> callee = graph.calleeOf(pass.function, *pass.use);
    const PointerSummary *summary = callee ? callee->summary : nullptr;
    if (!summary || summary->isReplaceable ||
        (field != kGlobals && summary->sources[field].isCopied))
      continue;
    for (const PointerUse &use : field == kGlobals
                                     ? summary->globalUses
                                     : summary->sources[field].uses) {
      Deed deed = {*callee, &use, std::nullopt,
                   pass.isCertain && use.reach.isCertain,
                   pass.isFirst && use.isFirst};
      if (pass.offset && use.reach.offset)
        deed.offset = *pass.offset + *use.reach.offset;
      if (use.kind == PointerUse::Pass)
        passes.push_back(deed);
      else if (use.kind == PointerUse::Read || use.kind == PointerUse::Write)
        deeds.push_back(deed);
    }
  }
  return deeds;
}

/// Whether the two touch the same byte, when the pointer of `one` is `distance`
/// bytes after the other's.
bool collide(const Deed &one, const Deed &other, int64_t distance) {
  if (!one.writes() && !other.writes())
    return false;
  // Two loops over one buffer meet. Of two parts of one, the lengths are
  // unknown.
  if (!one.hasExtent() || !other.hasExtent())
    return distance == 0;
  return *one.offset + distance < other.end() &&
         *other.offset < one.end() + distance;
}

/// Whether `deed` makes a fault of `hazard`.
bool meets(const Hazard &hazard, const Deed &deed, ArrayRef<Deed> ofTwin) {
  switch (hazard.code) {
  case Code::AccessOutOfBounds:
    return deed.isCertain && deed.hasExtent() &&
           (hazard.offset + *deed.offset < 0 ||
            hazard.offset + deed.end() > hazard.size);
  case Code::AccessMisaligned:
    return deed.isCertain && deed.offset &&
           llvm::MinAlign(hazard.alignment, hazard.offset + *deed.offset) <
               deed.use->reach.alignment;
  case Code::ConstantWritten:
    return deed.isCertain && deed.writes();
  case Code::UninitialisedRead:
    return deed.isCertain && deed.isFirst && deed.use->reach.isValueNeeded;
  case Code::NoaliasBroken:
    return llvm::any_of(ofTwin, [&](const Deed &other) {
      return collide(deed, other, hazard.offset);
    });
  case Code::MemoryEffectsBroken:
    return effectsOf(*deed.use) & hazard.forbidden;
  default:
    return true;
  }
}

std::optional<Deed> culpritOf(const PointerGraph &graph, Function caller,
                              const Hazard &hazard) {
  SmallVector<Deed> ofTwin;
  if (PointerUse twin = hazard.pass; hazard.twin != kNoIndex) {
    twin.field = hazard.twin;
    ofTwin = deedsUnder(graph, caller, twin);
  }
  for (const Deed &deed : deedsUnder(graph, caller, hazard.pass))
    if (meets(hazard, deed, ofTwin))
      return deed;
  return std::nullopt;
}

/// What the callee does, and a note for the hazard's cause.
std::pair<std::string, StringRef> describe(const Hazard &hazard,
                                           const Deed &deed) {
  int64_t offset = hazard.offset + deed.offset.value_or(0);
  switch (hazard.code) {
  case Code::AccessOutOfBounds:
    return {
        llvm::formatv("{0} bytes {1} to {2} of an object of {3}, which is "
                      "undefined; enlarge the object, or correct the address",
                      deed.verb(), offset, offset + deed.use->reach.size - 1,
                      hazard.size),
        "the object"};
  case Code::AccessMisaligned:
    return {llvm::formatv("claims an alignment of {0} for an address that has "
                          "only {1}, so the backend may pick an instruction "
                          "that traps; raise the object's, or lower the claim",
                          deed.use->reach.alignment,
                          llvm::MinAlign(hazard.alignment, offset)),
            "the object"};
  case Code::ConstantWritten:
    return {"writes to a constant global, which traps or is optimised away; "
            "remove 'constant', or pass a copy",
            "the constant"};
  case Code::UninitialisedRead:
    return {"reads a slot that nothing can have written, so it gets an "
            "undefined value; store to it first",
            "the slot"};
  case Code::NoaliasBroken:
    return {"gets the same memory twice, once as 'llvm.noalias', and writes "
            "it, so its result depends on the optimiser; pass a copy, or "
            "remove the attribute",
            "the attribute"};
  case Code::MemoryEffectsBroken:
    return {llvm::formatv("{0} memory that the caller's 'memory_effects' rules "
                          "out, so calls of the caller may be merged, moved or "
                          "deleted; widen the attribute",
                          deed.verb()),
            "the attribute"};
  default:
    return {llvm::formatv("{0} a slot that has been released, whose bytes may "
                          "be another's by now; release it later",
                          deed.verb()),
            "it is released here"};
  }
}

Finding findingFor(const PointerGraph &graph, Function caller,
                   const Hazard &hazard, const Deed &deed, Range call) {
  auto [explanation, cause] = describe(hazard, deed);
  Finding finding = {
      hazard.code, call,
      "the call to @" + graph.calleeOf(caller, hazard.pass)->summary->function +
          " " + explanation};
  finding.op = caller.place(caller.summary->op).value_or(call);
  if (std::optional<Range> range = caller.place(hazard.cause))
    finding.note(*range, cause);
  if (std::optional<Range> range = deed.function.place(deed.use->op))
    finding.note(*range, "@" + deed.function.summary->function + " " +
                             deed.verb() + " it here");
  for (const Fix &fix : hazard.fixes)
    if (std::optional<Fix> placed = caller.place(fix))
      finding.fixes.push_back(std::move(*placed));
  return finding;
}

} // namespace

bool meetsHazard(const PointerGraph &graph, Function function) {
  return llvm::any_of(function.summary->hazards, [&](const Hazard &hazard) {
    return culpritOf(graph, function, hazard).has_value();
  });
}

void reportHazards(const PointerGraph &graph, Function offender,
                   std::vector<Finding> &findings) {
  llvm::SmallDenseSet<Offset> reported;
  for (const Hazard &hazard : offender.summary->hazards)
    if (std::optional<Deed> deed = culpritOf(graph, offender, hazard))
      if (std::optional<Range> call = offender.place(hazard.pass.op);
          call && reported.insert(call->begin).second)
        findings.push_back(findingFor(graph, offender, hazard, *deed, *call));
}

} // namespace llvmlsp
