#include "Rules/Memory/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

using namespace effect;

namespace {

/// One of the kinds of memory that the attribute speaks of.
struct Location {
  StringRef key, description;
  LLVM::ModRefInfo allowed;
  /// What the body does there, and its first op that does more than is allowed.
  Effects seen = 0;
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
      : check(check), places(check.memory.places),
        function(check.memory.function),
        arguments{"argMem", "through an argument", promise.getArgMem()},
        other{"other", "memory that is neither an argument's nor its own",
              promise.getOther()} {}

  void run() {
    for (Operation *op : check.memory.ops) {
      for (const Access &access : check.memory.accessesOf(op))
        if (Location *location = locationOf(access.pointer(), access.writes()))
          note(*location, access);
      if (LLVM::LLVMFuncOp callee = check.memory.calleeOf(op);
          callee && !callee.isExternal())
        suspectCall(cast<CallOpInterface>(op));
    }
    for (const Location *location : {&arguments, &other})
      if (location->culprit)
        report(*location);
  }

private:
  bool isLoadedFromOutside(const Place &place) {
    auto load = place.object->pointer.getDefiningOp<LLVM::LoadOp>();
    return load && places.ifAll({load.getAddr()}, [](const Place &each) {
      return !each.object->isOnStack &&
             (each.object->kind == Object::Argument ||
              each.object->kind == Object::Global);
    });
  }

  /// Null if it may be the function's own, or a constant.
  Location *locationOf(Value pointer, bool isWritten) {
    if (places.ifAll({pointer}, [](const Place &each) {
          return each.object->kind == Object::Argument &&
                 !each.object->isOnStack;
        }))
      return &arguments;
    // What a pointer in memory leads to may be constant, unless it is written.
    auto isOther = [&](const Place &each) {
      return each.object->kind == Object::Global
                 ? !each.object->isConstant
                 : isWritten && isLoadedFromOutside(each);
    };
    return places.ifAll({pointer}, isOther) ? &other : nullptr;
  }

  static void note(Location &location, const Access &access) {
    location.seen |= access.effects;
    if ((access.effects & location.forbidden()) &&
        (!location.culprit || (access.writes() && !location.culprit->writes())))
      location.culprit = access;
  }

  Syntax syntaxOf(const Location &location) const {
    return check.source.valueOf(function, "memory_effects")
        .parameter(location.key);
  }

  std::vector<Fix> widen(const Location &location, Effects seen) const {
    Effects needed = seen | (~location.forbidden() & (kReads | kWrites));
    StringRef value = needed == kReads    ? "read"
                      : needed == kWrites ? "write"
                                          : "readwrite";
    Syntax written = syntaxOf(location);
    if (!written)
      return {};
    return {{llvm::formatv("Change to '{0} = {1}'", location.key, value),
             written.replace(value)}};
  }

  Hazard hazardFor(const Location &location) const {
    return {.code = Code::MemoryEffectsBroken,
            .cause =
                syntaxOf(location).rangeOr(check.source.nameRange(function)),
            .forbidden = location.forbidden(),
            .fixes = widen(location, kReads | kWrites)};
  }

  void suspectCall(CallOpInterface call) {
    if (other.forbidden())
      check.hazards.push_back({call, kGlobals, hazardFor(other)});
    for (OpOperand &argument : argumentsOf(call))
      if (Location *location =
              isPointer(argument.get().getType())
                  ? locationOf(argument.get(), /*isWritten=*/false)
                  : nullptr;
          location && location->forbidden())
        check.suspect(argument, hazardFor(*location));
  }

  void report(const Location &location) {
    const Access &access = *location.culprit;
    Finding &finding = check.context.report(
        Code::MemoryEffectsBroken, check.source.nameRange(access.op()),
        llvm::formatv(
            "this {0} {1}, despite '{2} = {3}': calls may be merged, moved or "
            "deleted; change the body, or widen the attribute",
            access.verb(), location.description, location.key,
            stringifyEnum(location.allowed)));
    finding.note(syntaxOf(location).rangeOr(check.source.nameRange(function)),
                 "the attribute");
    finding.fixes = widen(location, location.seen);
  }

  BodyCheck &check;
  Places &places;
  Operation *function;
  Location arguments, other;
};

} // namespace

void checkMemoryEffects(BodyCheck &check) {
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(*check.memory.function);
      function && function.getMemoryEffectsAttr())
    Rule(check, function.getMemoryEffectsAttr()).run();
}

} // namespace llvmlsp
