#include "Codegen/Optimiser.h"
#include "Rules/BodyCheck.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;
using namespace effect;

namespace {

/// One of the kinds of memory that the attribute speaks of.
struct Location {
  StringRef key, description;
  LLVM::ModRefInfo allowed;
  /// All that the body may do there.
  Effects possible = 0;
  /// The first op that is sure to do more than is allowed.
  std::optional<Access> culprit = {};

  Effects forbidden() const {
    using enum LLVM::ModRefInfo;
    return (allowed == Ref || allowed == ModRef ? 0 : kReads) |
           (allowed == Mod || allowed == ModRef ? 0 : kWrites);
  }
};

class Rule {
public:
  Rule(BodyCheck &check, LLVM::MemoryEffectsAttr promise)
      : check(check), memory(check.memory),
        arguments{"argMem", "through an argument", promise.getArgMem()},
        other{"other", "memory that is neither an argument's nor its own",
              promise.getOther()} {}

  void run() {
    for (Operation *op : memory.ops) {
      Accesses accesses = memory.accessesOf(op);
      for (const Access &access : accesses)
        if (!access.frees() && !readsConstantMemory(access))
          note(access);
      hasUnknownEffects |= accesses.empty()
                               ? !isMemoryEffectFree(op) && isOpaque(op)
                               : !accesses.front().isExact;
      if (std::optional<Call> call = memory.callAt(op);
          call && call->callsDefinition())
        suspect(*call);
    }
    for (const Location *location : {&arguments, &other})
      if (location->culprit)
        report(*location);
  }

private:
  static bool isOpaque(Operation *op) {
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
           !isa<LLVM::AllocaOp, LLVM::LifetimeStartOp, LLVM::LifetimeEndOp,
                LLVM::DbgDeclareOp, LLVM::DbgValueOp, LLVM::UnreachableOp>(op);
  }

  bool readsConstantMemory(const Access &access) {
    auto type = dyn_cast<LLVM::LLVMPointerType>(access.pointer().getType());
    auto load = dyn_cast<LLVM::LoadOp>(access.op());
    if (load && load.getInvariant())
      return true;
    ModuleFacts &facts = memory.facts;
    if (access.writes() || !type || type.getAddressSpace() == 0 ||
        !facts.native)
      return false;
    auto [entry, isNew] =
        facts.constantSpaces.try_emplace(type.getAddressSpace());
    if (isNew)
      entry->second = isConstantSpace(facts.triple.str(), entry->first);
    return entry->second;
  }

  bool isLoadedFromOutside(const Place &place) {
    auto load = place.object->pointer.getDefiningOp<LLVM::LoadOp>();
    return load && memory.places.ifAll({load.getAddr()}, [](const Place &each) {
      return !each.object->isOnStack &&
             (each.object->kind == Object::Argument ||
              each.object->kind == Object::Global);
    });
  }

  /// The caller fills a `byval` argument, but cannot see what is written to it.
  bool isCallers(const Place &place, bool isWritten) {
    const Object &object = *place.object;
    return object.kind == Object::Argument &&
           (!object.isOnStack ||
            (!isWritten &&
             memory.tracer.trace(object.pointer, {}).writers().empty()));
  }

  /// Returns null unless the pointer is sure to lead to one of the two
  /// locations.
  Location *locationOf(Value pointer, bool isWritten) {
    if (memory.places.ifAll({pointer}, [&](const Place &each) {
          return isCallers(each, isWritten);
        }))
      return &arguments;
    // What a pointer in memory leads to may be constant, unless it is written.
    auto isOther = [&](const Place &each) {
      return each.object->kind == Object::Global
                 ? !each.object->isConstant
                 : isWritten && isLoadedFromOutside(each);
    };
    return memory.places.ifAll({pointer}, isOther) ? &other : nullptr;
  }

  void note(const Access &access) {
    Effects effects = access.touch.effects;
    for (const Place &place : memory.places.of(access.pointer())) {
      const Object &object = *place.object;
      if (object.kind == Object::Slot || object.isConstant)
        continue;
      // A pointer that is not loaded may be made from an argument.
      if (object.kind != Object::Global && !isLoadedFromOutside(place))
        arguments.possible |= effects;
      if (object.kind != Object::Argument)
        other.possible |= effects;
    }
    Location *location = locationOf(access.pointer(), access.writes());
    if (location && (effects & location->forbidden()) &&
        (!location->culprit ||
         (access.writes() && !location->culprit->writes())))
      location->culprit = access;
  }

  Syntax syntaxOf(const Location &location) const {
    return check.source.valueOf(memory.function, "memory_effects")
        .parameter(location.key);
  }

  Range rangeOf(const Location &location) const {
    return syntaxOf(location).rangeOr(check.source.nameRange(memory.function));
  }

  /// Removing the attribute is right whatever the body does.
  std::vector<Fix> removal() const {
    Syntax written =
        check.source.syntaxOf(memory.function).attribute("memory_effects");
    if (!written)
      return {};
    return {{"Remove 'memory_effects'", written.removeElement()}};
  }

  /// Allows all that the body may do, so that no fault is left out of sight.
  std::vector<Fix> widening() const {
    Fix fix = {"Change to"};
    for (const Location *location : {&arguments, &other}) {
      if (!(location->possible & location->forbidden()))
        continue;
      Effects needed =
          (location->possible | ~location->forbidden()) & (kReads | kWrites);
      StringRef value = needed == kReads    ? "read"
                        : needed == kWrites ? "write"
                                            : "readwrite";
      Syntax written = syntaxOf(*location);
      if (!written)
        return removal();
      fix.title +=
          llvm::formatv("{0} '{1} = {2}'", fix.edits.empty() ? "" : " and",
                        location->key, value);
      llvm::append_range(fix.edits, written.replace(value));
    }
    return {fix};
  }

  void suspect(const Call &call) {
    auto hazardFor = [&](const Location &location) {
      return Hazard{.text = {.declaration = rangeOf(location)},
                    .forbidden = location.forbidden(),
                    .fixes = removal()};
    };
    if (other.forbidden())
      check.hazards.push_back({call.op, kGlobals, hazardFor(other)});
    for (OpOperand &argument : call.arguments)
      if (Location *location =
              isPointer(argument.get().getType())
                  ? locationOf(argument.get(), /*isWritten=*/false)
                  : nullptr;
          location && location->forbidden())
        check.suspect(call, argument, hazardFor(*location));
  }

  void report(const Location &location) {
    const Access &access = *location.culprit;
    Finding &finding = check.context.report(
        Code::MemoryEffectsBroken, check.source.nameRange(access.op()),
        llvm::formatv(
            "this {0} {1}, despite '{2} = {3}': calls may be merged, moved or "
            "deleted; change the body, or widen the attribute",
            access.touch.verb(), location.description, location.key,
            stringifyEnum(location.allowed)));
    finding.note(rangeOf(location), "the attribute");
    finding.fixes = hasUnknownEffects ? removal() : widening();
  }

  BodyCheck &check;
  MemoryModel &memory;
  Location arguments, other;
  /// Some op, such as a call, may do what no `Location` accounts for.
  bool hasUnknownEffects = false;
};

} // namespace

void checkMemoryEffects(BodyCheck &check) {
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(*check.memory.function);
      function && function.getMemoryEffectsAttr())
    Rule(check, function.getMemoryEffectsAttr()).run();
}

} // namespace llvmlsp
