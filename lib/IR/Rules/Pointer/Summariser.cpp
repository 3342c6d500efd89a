// Makes each function's summary. The findings come from `PointerGraph`, which
// combines them.

#include "Rules/BodyCheck.h"
#include "Rules/Pointer/Arguments.h"
#include "Rules/Pointer/Reaches.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/xxhash.h"

#include <set>

namespace llvmlsp {

using namespace mlir;
using namespace effect;

namespace {

/// Past this many uses of one pointer, the others have an unknown reach.
constexpr size_t kMostReaches = 32;

enum class Body : uint8_t { Exact, Equivalent, Replaceable };

/// How the body here relates to the one that runs after linking.
Body bodyOf(Operation *op) {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
  if (!function)
    return Body::Exact;
  switch (function.getLinkage()) {
  case LLVM::Linkage::External:
  case LLVM::Linkage::Internal:
  case LLVM::Linkage::Private:
    break;
  case LLVM::Linkage::AvailableExternally:
  case LLVM::Linkage::LinkonceODR:
  case LLVM::Linkage::WeakODR:
    return Body::Equivalent;
  default:
    return Body::Replaceable;
  }
  // Its asm finds the arguments in their registers; a coroutine keeps them in
  // its frame.
  return passesThrough(function, "naked") ||
                 passesThrough(function, "presplitcoroutine")
             ? Body::Equivalent
             : Body::Exact;
}

class Summariser {
public:
  Summariser(RuleContext &context, FunctionOpInterface function,
             MemoryModel *memory)
      : context(context), function(function), memory(memory) {
    summary.function = function.getName();
    summary.range = context.source.fullRange(function);
    summary.op = context.source.nameRange(function);
    summary.isNested = function != context.outermost;
    // A nested table is identified by its place within the item, so that it is
    // the same in every slice.
    if (summary.isNested)
      table = context.source.nameRange(function->getParentOp()).end -
              context.source.nameRange(context.outermost).begin;
    summary.symbol = symbolOf(summary.function);
  }

  /// Returns nothing if callers would learn nothing from the summary.
  std::optional<PointerSummary> summarise(std::vector<FoundHazard> hazards) && {
    addParameters();
    if (!memory)
      return isDescribed ? std::optional(std::move(summary)) : std::nullopt;
    addBody();
    addGlobalUses();
    for (auto &[call, field, hazard] : hazards) {
      Reach reach = hazard.pass.reach;
      hazard.pass = bareCall(call, field);
      hazard.pass.reach = reach;
      summary.hazards.push_back(std::move(hazard));
    }
    if (origins.empty() && summary.globalUses.empty() && hazards.empty())
      return std::nullopt;
    return std::move(summary);
  }

private:
  struct Origin {
    Value value;
    FieldPath path;
    /// The effects that a promise forbids. Every use that has one is kept, with
    /// the path to it, since it may have to be reported.
    Effects watched;
  };

  uint64_t symbolOf(StringRef name) const {
    return llvm::xxh3_64bits(name) + table;
  }

  void addParameters() {
    Body body = function.isExternal() ? Body::Equivalent : bodyOf(function);
    summary.isReplaceable = body == Body::Replaceable;
    for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
      DictionaryAttr attrs = function.getArgAttrDict(index);
      for (FieldPath &path : pointerFields(type)) {
        PointerSource &source = summary.sources.emplace_back();
        source.doubts = body == Body::Exact ? 0 : kUnknown;
        source.ruledOut = ruledOutBy(attrs);
        source.isCopied = attrs && attrs.contains("llvm.byval");
        if (!function.isExternal())
          origins.push_back({function.getArgument(index), std::move(path),
                             forbiddenBy(attrs)});
        else if (attrs && attrs.contains("llvm.returned") && isPointer(type))
          source.uses.push_back({.kind = PointerUse::Return,
                                 .field = 0,
                                 .op = context.source.nameRange(function)});
        isDescribed |=
            source.ruledOut || source.isCopied || !source.uses.empty();
      }
      watchedByAny |= forbiddenBy(attrs);
    }
    summary.parameterCount = summary.sources.size();
  }

  void addBody() {
    Tracer &tracer = memory->tracer;
    reaches.emplace(*memory, context.source);
    // It is slow to read the header, and most arguments do not need that.
    SmallVector<ParameterText> texts;
    auto textOf = [&](unsigned index) -> const ParameterText & {
      if (texts.empty())
        texts = textsOf(context.source, function, /*wantsResults=*/false);
      texts.resize(function.getNumArguments());
      return texts[index];
    };
    // The list grows during the loop, as the results of calls are added.
    for (uint32_t source = 0; source < origins.size(); ++source) {
      Origin origin = origins[source];
      Trace trace = tracer.trace(origin.value, origin.path);
      std::vector<PointerUse> uses = condense(trace, origin, tracer);
      summary.sources.resize(origins.size());
      summary.sources[source].uses = std::move(uses);
      summary.sources[source].doubts |= trace.doubts;

      auto argument = dyn_cast<BlockArgument>(origin.value);
      if (!argument || !origin.path.empty())
        continue;
      if (std::optional<PointerArgument> described = describeArgument(
              context.source, function, argument.getArgNumber(), textOf,
              summary.sources[source])) {
        described->source = source;
        summary.arguments.push_back(std::move(*described));
      }
    }
  }

  /// A call of which only the callee matters, and not what comes back.
  PointerUse bareCall(CallOpInterface op, uint32_t field) {
    return {.kind = PointerUse::Pass,
            .call = indexOf({calleeOf(op)}),
            .field = field,
            .op = context.source.nameRange(op)};
  }

  void addGlobalUses() {
    llvm::SmallDenseSet<Operation *> callees;
    Effects seen = 0;
    auto isMutableGlobal = [](const Place &place) {
      return place.object->kind == Object::Global && !place.object->isConstant;
    };
    bool namesMutableGlobal = llvm::any_of(memory->ops, [&](Operation *op) {
      return isa<LLVM::AddressOfOp>(op) &&
             memory->places.ifAll({op->getResult(0)}, isMutableGlobal);
    });
    for (Operation *op : memory->ops) {
      if (std::optional<Call> call = memory->callAt(op);
          call && call->callsDefinition() &&
          callees.insert(call->callee).second)
        summary.globalUses.push_back(bareCall(call->op, kGlobals));
      if (seen == (kReads | kWrites) || !namesMutableGlobal)
        continue;
      for (const Access &access : memory->accessesOf(op))
        if (Effects effect = access.writes() ? kWrites : kReads;
            !(seen & effect) && !access.frees() &&
            memory->places.ifAll({access.pointer()}, isMutableGlobal)) {
          seen |= effect;
          summary.globalUses.push_back(
              {.kind = access.writes() ? PointerUse::Write : PointerUse::Read,
               .op = context.source.nameRange(op)});
        }
    }
  }

  /// A function of the C library has no summary, so what it is sure to do is a
  /// use of its caller's.
  SmallVector<PointerUse::Kind, 2> accessesByLibrary(const Trace::Use &use) {
    SmallVector<PointerUse::Kind, 2> kinds;
    if (use.kind == PointerUse::Pass)
      for (const Access &access : memory->accessesOf(use.op))
        if (access.pointer() == use.pointer && access.touch.size > 0)
          kinds.push_back(access.writes() ? PointerUse::Write
                                          : PointerUse::Read);
    return kinds;
  }

  std::vector<PointerUse> condense(Trace &trace, const Origin &origin,
                                   Tracer &tracer) {
    std::vector<std::pair<Range, Trace::Use>> sorted;
    sorted.reserve(trace.uses.size());
    for (const Trace::Use &use : trace.uses) {
      Range range = context.source.nameRange(use.op);
      sorted.emplace_back(range, use);
      for (PointerUse::Kind kind : accessesByLibrary(use))
        sorted.emplace_back(range, Trace::Use{.kind = kind,
                                              .op = use.op,
                                              .lastStep = use.lastStep,
                                              .pointer = use.pointer});
    }
    llvm::stable_sort(sorted, llvm::less_first());

    std::vector<PointerUse> uses;
    std::vector<uint32_t> keptSteps(trace.steps.size(), kNoIndex);
    llvm::SmallDenseSet<std::tuple<unsigned, uint32_t, uint32_t, Owners>>
        explained;
    std::set<std::tuple<unsigned, uint32_t, uint32_t, Owners, MemoryAccess,
                        Certainty, uint32_t, ArgumentTerm>>
        seen;
    SmallVector<Operation *> writers = trace.writers();
    // Only an argument can be read before any write. The result of a call may
    // have been written by that call.
    bool seeksFirst = isa<BlockArgument>(origin.value);
    for (const auto &[range, found] : sorted) {
      PointerUse use = {.kind = found.kind,
                        .ruledOut = found.ruledOut,
                        .field = found.field,
                        .keepers = found.keepers,
                        .op = range};
      if (use.kind == PointerUse::Pass)
        use.call = addCall(cast<CallOpInterface>(found.op), tracer);
      // Nothing comes of a value that is read and dropped.
      if (seeksFirst && !isOpTriviallyDead(found.op) &&
          (use.kind == PointerUse::Read || use.kind == PointerUse::Pass)) {
        use.isFirst = !memory->order.canAnyPrecede(writers, found.op);
        // That search is slow, so it stops once more answers cannot matter. A
        // `writeonly` promise needs them all. Callers need only the earliest
        // read, which may come later if this call turns out not to read.
        seeksFirst = (origin.watched & kReadsFirst) ||
                     (use.isFirst && use.kind == PointerUse::Pass);
      }
      bool isWatched =
          origin.watched & (use.kind == PointerUse::Pass ? ~0 : effectsOf(use));
      bool mayReach = uses.size() < kMostReaches && origin.path.empty() &&
                      isa<BlockArgument>(origin.value);
      for (const Reach &reach : mayReach ? reaches->of(found, origin.value)
                                         : SmallVector<Reach, 1>(1)) {
        use.reach = reach;
        bool isNew = seen.insert({use.kind | use.ruledOut << 8, use.call,
                                  use.field, use.keepers, reach.touch,
                                  reach.certainty, reach.indices, reach.term})
                         .second;
        if (!isNew && !isWatched)
          continue;
        // A caller's finding leads to a use that is certain, or to the first of
        // its kind.
        if (isWatched || reach.certainty != Certainty::Unknown ||
            explained.insert({use.kind, use.call, use.field, use.keepers})
                .second)
          use.lastStep = keepPath(trace, found.lastStep, keptSteps);
        uses.push_back(use);
        isWatched = false;
      }
    }
    return uses;
  }

  uint32_t addCall(CallOpInterface op, Tracer &tracer) {
    if (auto known = callOfOp.find(op); known != callOfOp.end())
      return known->second;
    PointerCall call = {calleeOf(op)};
    call.owners = {0};
    if (!op->use_empty()) {
      call.firstResult = origins.size();
      for (Value result : op->getResults()) {
        call.owners.front() |= tracer.keepersOf(result);
        for (FieldPath &path : pointerFields(result.getType()))
          origins.push_back({result, std::move(path), watchedByAny});
      }
      call.resultCount = origins.size() - call.firstResult;
    }
    for (Value argument : op.getArgOperands())
      if (size_t count = pointerFields(argument.getType()).size())
        call.owners.insert(call.owners.end(), count, tracer.ownersOf(argument));
    call.owners.resize(
        std::min<size_t>(call.owners.size(), 1 + owner::kLastParameter));

    return callOfOp[op] = indexOf(std::move(call));
  }

  uint64_t calleeOf(CallOpInterface op) const {
    return symbolOf(
        cast<SymbolRefAttr>(op.getCallableForCallee()).getRootReference());
  }

  uint32_t indexOf(PointerCall call) {
    auto [entry, isNew] = callIndices.try_emplace(call, summary.calls.size());
    if (isNew)
      summary.calls.push_back(std::move(call));
    return entry->second;
  }

  /// Copies the steps up to `last` into the summary; `kept` says which are
  /// there.
  uint32_t keepPath(const Trace &trace, uint32_t last,
                    std::vector<uint32_t> &kept) {
    auto keptAs = [&](uint32_t step) {
      return step == kNoIndex ? kNoIndex : kept[step];
    };
    SmallVector<uint32_t> missing;
    for (uint32_t at = last; at != kNoIndex && kept[at] == kNoIndex;
         at = trace.steps[at].previous)
      missing.push_back(at);
    for (uint32_t at : llvm::reverse(missing)) {
      const Trace::Step &step = trace.steps[at];
      kept[at] = summary.steps.size();
      summary.steps.push_back({step.kind, keptAs(step.previous),
                               context.source.nameRange(step.op)});
    }
    return keptAs(last);
  }

  RuleContext &context;
  FunctionOpInterface function;
  MemoryModel *memory;
  PointerSummary summary;
  /// Tells apart the symbol tables within one item.
  uint64_t table = 0;
  bool isDescribed = false;
  std::optional<Reaches> reaches;
  Effects watchedByAny = 0;
  /// There is one origin for each of the summary's sources.
  std::vector<Origin> origins;
  llvm::DenseMap<Operation *, uint32_t> callOfOp;
  std::map<PointerCall, uint32_t> callIndices;
};

} // namespace

void summariseBody(BodyCheck &check) {
  if (std::optional<PointerSummary> summary =
          Summariser(check.context, check.memory.function, &check.memory)
              .summarise(std::move(check.hazards)))
    check.context.item->pointers.push_back(std::move(*summary));
}

void summariseDeclaration(RuleContext &context, Operation *op) {
  if (auto function =
          op->getNumRegions() > 0 ? dyn_cast<FunctionOpInterface>(op) : nullptr;
      function && function.isExternal())
    if (std::optional<PointerSummary> summary =
            Summariser(context, function, nullptr).summarise({}))
      context.item->pointers.push_back(std::move(*summary));
}

} // namespace llvmlsp
