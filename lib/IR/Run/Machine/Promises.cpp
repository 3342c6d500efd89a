#include "Run/Machine/Promises.h"

#include "Run/Machine/Machine.h"

#include "llvm/IR/Instructions.h"

namespace llvmlsp::run {

using namespace llvm;

void ValuePromise::add(AttributeSet attributes) {
  isNoundef |= attributes.hasAttribute(Attribute::NoUndef);
  isNonnull |= attributes.hasAttribute(Attribute::NonNull);
  // With `byval`, that is the alignment of the copy.
  if (!attributes.hasAttribute(Attribute::ByVal))
    alignment = std::max(alignment, attributes.getAlignment().valueOrOne());
  dereferenceable =
      std::max(dereferenceable, attributes.getDereferenceableBytes());
  dereferenceableOrNull = std::max(dereferenceableOrNull,
                                   attributes.getDereferenceableOrNullBytes());
  isNoundef |= dereferenceable || dereferenceableOrNull;
  if (Attribute range = attributes.getAttribute(Attribute::Range);
      range.isValid())
    ranges.push_back({range.getRange()});
  excludedClasses |= attributes.getNoFPClass();
}

ValuePromise ValuePromise::of(const LoadInst &load) {
  auto numberIn = [&](unsigned kind) -> uint64_t {
    const MDNode *node = load.getMetadata(kind);
    return node ? mdconst::extract<ConstantInt>(node->getOperand(0))
                      ->getZExtValue()
                : 0;
  };
  ValuePromise promise = {
      .isNoundef = load.hasMetadata(LLVMContext::MD_noundef),
      .isNonnull = load.hasMetadata(LLVMContext::MD_nonnull),
      .alignment = assumeAligned(numberIn(LLVMContext::MD_align)),
      .dereferenceable = numberIn(LLVMContext::MD_dereferenceable),
      .dereferenceableOrNull =
          numberIn(LLVMContext::MD_dereferenceable_or_null)};
  if (const MDNode *bounds = load.getMetadata(LLVMContext::MD_range)) {
    auto bound = [&](unsigned index) {
      return mdconst::extract<ConstantInt>(bounds->getOperand(index))
          ->getValue();
    };
    auto &ranges = promise.ranges.emplace_back();
    for (unsigned index = 0; index < bounds->getNumOperands(); index += 2)
      ranges.emplace_back(bound(index), bound(index + 1));
  }
  return promise;
}

/// Returns which promise the defined `lane` breaks, or null.
static const char *breachOf(const ValuePromise &promise, Datum lane) {
  if (promise.isNonnull && lane.zeroExtended() == 0)
    return "a 'nonnull' pointer is null";
  if (!isAligned(promise.alignment, lane.zeroExtended()))
    return "a pointer lacks the alignment that 'align' promises";
  for (const auto &ranges : promise.ranges)
    if (none_of(ranges, [&](const ConstantRange &range) {
          return range.contains(lane.integer());
        }))
      return "a value is outside its 'range'";
  if (promise.excludedClasses && lane.shape->kind == Shape::Float &&
      lane.real().classify() & promise.excludedClasses)
    return "a value is of a class that 'nofpclass' rules out";
  return nullptr;
}

void ValuePromise::enforce(Datum value, const Twine &subject,
                           Machine &machine) const {
  if (value.shape->lane().isScalar())
    for (uint64_t index : value.laneIndices())
      if (Datum lane = value.lane(index); !lane.taint())
        if (const char *breach = breachOf(*this, lane))
          lane.spoil(machine.poison(breach, lane, Code::PromiseBroken));
  if (isNoundef)
    machine.requireDefined(value.taint(), subject + ", which is 'noundef',");
  if (uint64_t size = std::max(
          dereferenceable,
          value.shape->cells && value.cell().bits ? dereferenceableOrNull : 0))
    machine.memory.requireBytes(value.cell(), size,
                                subject +
                                    " is promised to be 'dereferenceable' for");
}

static std::string typeText(const Type &type) {
  std::string text;
  raw_string_ostream(text) << type;
  return text;
}

static void requireMatch(const CallBase *call, const Function &callee,
                         ArrayRef<Datum> arguments, Machine &machine) {
  FunctionType &own = *callee.getFunctionType();
  auto fail = [&](const Twine &how) {
    machine.fault(Code::CallMismatch,
                  "this calls " + nameOf(callee) + " " + how,
                  {{&callee, "it is '" + typeText(own) + "'"}});
  };
  if (own.isVarArg() ? arguments.size() < own.getNumParams()
                     : arguments.size() != own.getNumParams())
    fail("with " + Twine(arguments.size()) +
         (arguments.size() == 1 ? " argument" : " arguments") +
         ", but it takes " + Twine(own.getNumParams()));
  for (auto [index, type] : enumerate(own.params()))
    if (arguments[index].shape->type != type)
      fail("with '" + typeText(*arguments[index].shape->type) +
           "' as argument " + Twine(index));
  if (!call)
    return;
  if (call->getType() != own.getReturnType())
    fail("for a result of '" + typeText(*call->getType()) + "'");
  // That is how clang declares a function that has no prototype.
  bool isUnprototyped = callee.isDeclaration() && own.getNumParams() == 0;
  if (own.isVarArg() && !call->getFunctionType()->isVarArg() && !isUnprototyped)
    fail("as if it were not variadic");
  if (call->getCallingConv() != callee.getCallingConv())
    fail("with another calling convention than its own");
}

static void addPointerPromises(ArgumentPromise &promise,
                               AttributeSet attributes, Machine &machine) {
  if (attributes.hasAttribute(Attribute::ReadNone))
    promise.allowed = ModRefInfo::NoModRef;
  if (attributes.hasAttribute(Attribute::ReadOnly))
    promise.allowed &= ModRefInfo::Ref;
  if (attributes.hasAttribute(Attribute::WriteOnly))
    promise.allowed &= ModRefInfo::Mod;
  promise.isNocapture |= !capturesAnyProvenance(attributes.getCaptureInfo());
  promise.isNoalias |= attributes.hasAttribute(Attribute::NoAlias);
  if (Type *type = attributes.getByValType()) {
    promise.copied = &machine.shapes.of(type);
    promise.copyAlignment = std::max(promise.copyAlignment,
                                     attributes.getAlignment().value_or(
                                         machine.layout.getABITypeAlign(type)));
  }
}

CallPlan::CallPlan(const CallBase *call, const Function &callee,
                   ArrayRef<Datum> actual, Machine &machine)
    : callee(callee), arguments(actual.size()) {
  // The verifier has already checked the call of an intrinsic.
  if (!call || !call->getCalledFunction() || !callee.isIntrinsic())
    requireMatch(call, callee, actual, machine);
  if (callee.isDeclaration())
    builtin = &machine.builtinOf(callee);
  else
    routine = &machine.routineOf(callee);

  SmallVector<AttributeList, 2> lists = {callee.getAttributes()};
  if (call)
    lists.push_back(call->getAttributes());
  for (AttributeList list : lists) {
    effects &= list.getMemoryEffects();
    isNoreturn |= list.hasFnAttr(Attribute::NoReturn);
    isNounwind |= list.hasFnAttr(Attribute::NoUnwind);
    result.add(list.getRetAttrs());
    for (auto [index, promise] : enumerate(arguments)) {
      promise.value.add(list.getParamAttrs(index));
      addPointerPromises(promise, list.getParamAttrs(index), machine);
    }
  }
  hasEffects = !isModAndRefSet(effects.getModRef(IRMemLocation::ArgMem)) ||
               !isModAndRefSet(effects.getModRef(IRMemLocation::Other));
  for (auto [index, promise] : enumerate(arguments)) {
    promise.isDemanding = promise.value.isDemanding();
    // What is reached through a number is not the memory of an argument.
    Shape::Kind kind = actual[index].shape->lane().kind;
    promise.isBorrowed =
        !promise.copied && (kind == Shape::Pointer || kind == Shape::Record) &&
        (hasEffects || promise.isNocapture || promise.isNoalias ||
         !isModAndRefSet(promise.allowed));
    if (index >= callee.arg_size())
      continue;
    allParameters.push_back(index);
    if (promise.isDemanding || promise.isBorrowed || promise.copied)
      busyParameters.push_back(index);
  }
  isResultDemanding = result.isDemanding();
  const auto *plain = dyn_cast_or_null<CallInst>(call);
  isTail = plain && plain->isTailCall();
}

} // namespace llvmlsp::run
