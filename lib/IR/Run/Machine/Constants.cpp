// Constants, and the globals that they name.

#include "llvm/IR/Constants.h"

#include "Run/Machine/Compute.h"
#include "Run/Machine/Machine.h"

#include "llvm/IR/Instruction.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp::run {

using namespace llvm;

/// `code` is a function or a block.
Object &Machine::objectOf(const Value &code) {
  if (Object *known = globals.lookup(&code))
    return *known;
  // C++ recognises a virtual method by the lowest bit of its address.
  Align alignment(2);
  if (const auto *function = dyn_cast<Function>(&code))
    alignment = std::max(alignment, function->getAlign().valueOrOne());
  return *(globals[&code] =
               &memory.allocate(Object::Instructions, 1, alignment, &code,
                                layout.getProgramAddressSpace()));
}

/// The object is all zero so far. An `undef` that is only a part of it is
/// padding, which every loader leaves so.
void Machine::initialise(Spot spot, const Constant &value) {
  const Shape &shape = shapes.of(value.getType());
  if (value.isNullValue() ||
      (isa<UndefValue>(value) && spot.object.size != shape.strideBytes))
    return;
  if (const auto *data = dyn_cast<ConstantDataSequential>(&value);
      data && layout.isLittleEndian() == sys::IsLittleEndianHost &&
      shape.element->strideBytes == data->getElementByteSize())
    return memory.write(spot, data->getRawDataValues());
  if (isa<UndefValue>(value))
    return memory.fill(spot, {0, 0, taints.unset(place(), nullptr)},
                       shape.storeBytes);
  if (shape.kind == Shape::Record) {
    for (uint64_t index : seq(shape.count))
      initialise(spot.after(shape.part(index).byte),
                 *value.getAggregateElement(index));
    return;
  }
  HeldDatum held(shape);
  evaluate(value, held.get());
  memory.write(spot, held.get());
}

Cell Machine::addressOf(const GlobalValue &global) {
  if (const auto *alias = dyn_cast<GlobalAlias>(&global)) {
    HeldDatum address(shapes.of(alias->getType()));
    evaluate(*alias->getAliasee(), address.get());
    return address.get().cell();
  }
  if (isa<GlobalIFunc>(global))
    unsupported("the ifunc " + nameOf(global) + " cannot be run");
  if (const auto *function = dyn_cast<Function>(&global))
    return function->hasExternalWeakLinkage() && !findInLibrary(*function)
               ? Cell{}
               : objectOf(global).pointer();
  if (Object *known = globals.lookup(&global))
    return known->pointer();

  const auto &variable = cast<GlobalVariable>(global);
  if (Object *shared =
          concurrency ? concurrency->blockVariable(variable) : nullptr)
    return shared->pointer();
  if (!variable.hasInitializer()) {
    Object *object = defineInLibrary(variable, *this);
    if (!object && variable.hasExternalWeakLinkage())
      return {};
    if (!object)
      object = &memory.allocate(Object::Missing, 1,
                                variable.getAlign().value_or(Align(16)),
                                &variable, variable.getAddressSpace());
    return (globals[&global] = object)->pointer();
  }

  Object &object = memory.allocate(
      Object::Global, shapes.of(variable.getValueType()).strideBytes,
      variable.getAlign().value_or(layout.getPreferredAlign(&variable)),
      &variable, variable.getAddressSpace());
  // The global is older than every call, though it is made only now. No
  // function's memory effects count the reading of a constant.
  object.serial = variable.isConstant() ? ~uint64_t{0} : 0;
  object.isConstant = variable.isConstant();
  Objects::refresh(object);
  memory.fill({object, 0}, Cell{}, object.size);
  globals[&global] = &object;

  // Globals can name each other in a chain of any length.
  uninitialised.push_back(&object);
  if (uninitialised.size() == 1) {
    for (size_t done = 0; done < uninitialised.size();) {
      Object &next = *uninitialised[done++];
      SaveAndRestore initialising(decoding, next.birth);
      initialise({next, 0},
                 *cast<GlobalVariable>(next.birth)->getInitializer());
    }
    uninitialised.clear();
  }
  return object.pointer();
}

void Machine::evaluate(const Constant &constant, Datum result) {
  const Shape &shape = *result.shape;
  if (isa<PoisonValue>(constant))
    return result.spoil(poison("it takes the constant 'poison'"));
  if (isa<UndefValue>(constant))
    return result.spoil(taints.unset(place(), nullptr));
  if (constant.isNullValue() || shape.kind == Shape::Opaque)
    return result.spoil(0);

  const Constant *splat =
      shape.kind == Shape::Vector ? constant.getSplatValue() : nullptr;
  if (const auto *expression = dyn_cast<ConstantExpr>(&constant);
      expression && !splat) {
    SmallVector<HeldDatum> held;
    for (const Value *operand : expression->operand_values())
      evaluate(*cast<Constant>(operand),
               held.emplace_back(shapes.of(operand->getType())).get());
    Instruction *instruction = expression->getAsInstruction();
    compute(*instruction, map_to_vector(held, std::mem_fn(&HeldDatum::get)),
            result, *this);
    return instruction->deleteValue();
  }
  if (!shape.isScalar()) {
    for (uint64_t index : seq(shape.count))
      evaluate(splat ? *splat : *constant.getAggregateElement(index),
               result.part(index));
  } else if (const auto *integer = dyn_cast<ConstantInt>(&constant)) {
    result.set(integer->getValue());
  } else if (const auto *real = dyn_cast<ConstantFP>(&constant)) {
    result.set(real->getValue());
  } else if (const auto *global = dyn_cast<GlobalValue>(&constant)) {
    result.cell() = addressOf(*global);
  } else if (const auto *label = dyn_cast<BlockAddress>(&constant)) {
    result.cell() = objectOf(*label->getBasicBlock()).pointer();
  } else if (isa<DSOLocalEquivalent, NoCFIValue>(constant)) {
    evaluate(*cast<Constant>(constant.getOperand(0)), result);
  } else {
    unsupported("a constant of this kind cannot be run");
  }
}

} // namespace llvmlsp::run
