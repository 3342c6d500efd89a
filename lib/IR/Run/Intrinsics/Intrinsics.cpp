// Finds what an intrinsic does. Those that only give hints are here too.

#include "Run/Intrinsics/Lanes.h"
#include "Run/Intrinsics/Variadic.h"
#include "Run/Machine/Compute.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// The operands of its bundles follow its one argument.
void assume(const BuiltinCall &call) {
  Machine &machine = call.machine;
  machine.requireDefined(call.arguments[0].taint(), "what this assumes");
  if (!call.arguments[0].zeroExtended())
    machine.fault(Code::PromiseBroken, "what this assumes is false");
  for (const CallBase::BundleOpInfo &bundle :
       call.instruction->bundle_op_infos()) {
    ArrayRef<Datum> operands =
        call.arguments.slice(bundle.Begin, bundle.End - bundle.Begin);
    StringRef tag = bundle.Tag->getKey();
    if (tag != "align" && tag != "nonnull" && tag != "dereferenceable")
      continue;
    machine.requireDefined(machine.taints.worstOf(operands),
                           "what this makes an assumption about");
    uint64_t address = operands[0].zeroExtended() -
                       (operands.size() > 2 ? operands[2].signExtended() : 0),
             number = operands.size() > 1 ? operands[1].zeroExtended() : 0;
    if (tag == "nonnull" && address == 0)
      machine.fault(Code::PromiseBroken,
                    "this assumes that a null pointer is not null");
    if (tag == "align" && isPowerOf2_64(number) && address % number != 0)
      machine.memory.failForAlignment(operands[0].cell(), Align(number));
    if (tag == "dereferenceable" && number)
      machine.memory.requireBytes(operands[0].cell(), number, "this assumes");
  }
}

/// The optimiser may always give up, and then says this.
void giveUnknownSize(const BuiltinCall &call) {
  call.result.set(call.arguments[1].zeroExtended() ? 0 : ~uint64_t{0});
}

void convertAsConstrained(const BuiltinCall &call) {
  RoundingMode mode = cast<ConstrainedFPIntrinsic>(call.instruction)
                          ->getRoundingMode()
                          .value_or(RoundingMode::Dynamic);
  if (mode == RoundingMode::Dynamic)
    mode = RoundingMode::NearestTiesToEven;
  bool isSigned = call.callee.getIntrinsicID() ==
                  Intrinsic::experimental_constrained_sitofp;
  laneWise([&](const Lanes &lanes) {
    const fltSemantics &semantics = lanes.out[0].shape->type->getFltSemantics();
    APFloat value(semantics);
    bool isLossy = false;
    if (lanes.in[0].shape->kind == Shape::Float)
      (value = lanes.real(0)).convert(semantics, mode, &isLossy);
    else
      value.convertFromAPInt(lanes.integer(0), isSigned, mode);
    lanes.give(value);
  })(call);
}

Constant *constantOf(Datum value) {
  const Shape &shape = *value.shape;
  if (shape.kind == Shape::Integer)
    return ConstantInt::get(shape.type, value.integer());
  if (shape.kind == Shape::Float)
    return ConstantFP::get(shape.type, value.real());
  if (!isa<FixedVectorType>(shape.type) ||
      shape.element->kind == Shape::Pointer)
    return nullptr;
  return ConstantVector::get(
      map_to_vector(value.laneIndices(), [&](uint64_t index) {
        return constantOf(value.lane(index));
      }));
}

/// LLVM keeps every constant for good, so this is only for the rare intrinsics.
void foldWithLlvm(const BuiltinCall &call) {
  SmallVector<Constant *> operands = map_to_vector(call.arguments, constantOf);
  auto *callee = const_cast<Function *>(&call.callee);
  // We do not know which bits of its operands the intrinsic needs.
  Constant *result = is_contained(operands, nullptr) ||
                             call.machine.taints.worstOf(call.arguments) ||
                             !canConstantFoldCallTo(call.instruction, callee)
                         ? nullptr
                         : ConstantFoldCall(call.instruction, callee, operands);
  if (!result)
    call.machine.unsupported("the intrinsic '" + callee->getName() +
                             "' cannot be run");
  call.machine.evaluate(*result, call.result);
}

Builtin findOtherIntrinsic(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::assume:
    return assume;
  case Intrinsic::annotation:
  case Intrinsic::arithmetic_fence:
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::ptr_annotation:
  case Intrinsic::strip_invariant_group:
  case Intrinsic::threadlocal_address:
    return [](const BuiltinCall &call) {
      call.result.copyFrom(call.arguments[0]);
    };
  case Intrinsic::codeview_annotation:
  case Intrinsic::donothing:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::fake_use:
  case Intrinsic::invariant_end:
  case Intrinsic::invariant_start:
  case Intrinsic::is_constant:
  case Intrinsic::prefetch:
  case Intrinsic::pseudoprobe:
  case Intrinsic::sideeffect:
  case Intrinsic::vaend:
  case Intrinsic::var_annotation:
    return [](const BuiltinCall &call) { call.result.spoil(0); };
  case Intrinsic::objectsize:
    return giveUnknownSize;
  case Intrinsic::trap:
  case Intrinsic::debugtrap:
  case Intrinsic::ubsantrap:
    return [](const BuiltinCall &call) {
      call.machine.fault(Code::Aborted, "the program traps");
    };
  case Intrinsic::vastart:
    return [](const BuiltinCall &call) {
      startVariadicList(call.arguments[0].cell(), call.machine);
    };
  case Intrinsic::vacopy:
    return [](const BuiltinCall &call) {
      copyVariadicList(call.arguments[0].cell(), call.arguments[1].cell(),
                       call.machine);
    };
  case Intrinsic::eh_typeid_for:
    return [](const BuiltinCall &call) {
      call.result.set(selectorOf(call.arguments[0].cell(), call.machine));
    };
  case Intrinsic::experimental_constrained_fpext:
  case Intrinsic::experimental_constrained_fptrunc:
  case Intrinsic::experimental_constrained_sitofp:
  case Intrinsic::experimental_constrained_uitofp:
    return convertAsConstrained;
  default:
    return nullptr;
  }
}

} // namespace

Builtin findIntrinsic(const Function &declaration) {
  if (StringRef name =
          declaration.getName().split(kOwnMathsPrefix).second.split('.').first;
      mathsKindsOf(name) == "f:f" && declaration.arg_size() == 1 &&
      declaration.getReturnType()->isFPOrFPVectorTy() &&
      declaration.getReturnType() == declaration.getArg(0)->getType())
    return laneWise(findMathsLanes(name));
  Intrinsic::ID id = declaration.getIntrinsicID();
  if (id == Intrinsic::not_intrinsic)
    return nullptr;
  if (LaneFunction lanes = findLanes(id))
    return laneWise(std::move(lanes));
  for (auto find : {findMemoryIntrinsic, findVectorIntrinsic,
                    findPredicatedIntrinsic, findOtherIntrinsic})
    if (Builtin builtin = find(id))
      return builtin;
  return declaration.doesNotAccessMemory() && declaration.arg_size() > 0
             ? foldWithLlvm
             : nullptr;
}

} // namespace llvmlsp::run
