#include "Run/Ptx/Lowering.h"

#include "Run/Gpu/Geometry.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/NVPTXAddrSpace.h"

namespace llvmlsp::run {

using namespace llvm;

/// Declares `llvm.run.ptx.<name>`, with a number after it if that name has
/// another type or message.
static Function *declarePtxCallee(Module &module, StringRef name,
                                  FunctionType *type, StringRef message) {
  std::string base = ("llvm.run.ptx." + name).str(), whole = base;
  for (unsigned count = 1; Function *known = module.getFunction(whole);
       ++count) {
    if (known->getFunctionType() == type &&
        known->getFnAttribute(kPtxRefusal).getValueAsString() == message)
      return known;
    whole = base + "." + utostr(count);
  }
  Function *callee =
      Function::Create(type, Function::ExternalLinkage, whole, module);
  callee->addFnAttr(kPtxRefusal, message);
  return callee;
}

void emitPtxRefusal(PtxStatement &statement, const Twine &message) {
  std::string text = message.str();
  statement.builder.CreateCall(declarePtxCallee(
      statement.module, "refusal" + utostr(hash_value(text)),
      FunctionType::get(statement.builder.getVoidTy(), /*isVarArg=*/false),
      text));
}

static std::string refusalOf(const PtxInstruction &instruction) {
  return ("the PTX instruction '" + instruction.opcode + "' cannot be run")
      .str();
}

PtxLowering::PtxLowering(const PtxInstruction &instruction,
                         PtxStatement &statement)
    : instruction(instruction), statement(statement),
      builder(statement.builder), mnemonic(instruction.mnemonic()),
      madeBefore(statement.made.size()) {
  instruction.opcode.substr(mnemonic.size())
      .split(modifiers, '.', -1, /*KeepEmpty=*/false);
}

bool PtxLowering::take(StringRef modifier) {
  return !takeOneOf({modifier}).empty();
}

StringRef PtxLowering::takeOneOf(std::initializer_list<StringRef> choices) {
  for (StringRef choice : choices)
    if (auto *found = find(modifiers, choice); found != modifiers.end()) {
      modifiers.erase(found);
      return choice;
    }
  return "";
}

StringRef PtxLowering::requireOneOf(std::initializer_list<StringRef> choices) {
  if (StringRef found = takeOneOf(choices); !found.empty())
    return found;
  refuse("it needs one of '." + join(choices, "', '.") + "'");
  return *choices.begin();
}

std::string PtxLowering::takeSuffix(StringRef modifier) {
  return take(modifier) ? ("." + modifier).str() : "";
}

void PtxLowering::dropModifiersStartingWith(StringRef prefix) {
  erase_if(modifiers, [&](StringRef each) { return each.starts_with(prefix); });
}

PtxType PtxLowering::takeType() {
  for (StringRef modifier : modifiers)
    if (std::optional<PtxType> type =
            PtxType::named(modifier, builder.getContext())) {
      take(modifier);
      return *type;
    }
  refuse("it lacks a type that is known");
  return {"b32", PtxType::Bits, builder.getInt32Ty()};
}

PtxType PtxLowering::takeIntegerType() {
  PtxType type = takeType();
  if (!type.isFloat() && type.kind != PtxType::Predicate)
    return type;
  refuse("it has no form for '." + type.name + "'");
  return {"b32", PtxType::Bits, builder.getInt32Ty()};
}

bool PtxLowering::isOnFloats() const {
  for (StringRef modifier : modifiers)
    if (std::optional<PtxType> type =
            PtxType::named(modifier, builder.getContext()))
      return type->isFloat();
  return false;
}

const PtxTerm &PtxLowering::takeOperand() {
  static const PtxTerm missing;
  if (hasOperand())
    return instruction.terms[position++];
  refuse("it has too few operands");
  return missing;
}

ArrayRef<PtxTerm> PtxLowering::elementsOf(const PtxTerm &term, size_t count) {
  ArrayRef<PtxTerm> elements =
      term.kind == PtxTerm::List ? ArrayRef(term.parts) : ArrayRef(term);
  if (elements.size() == count)
    return elements;
  refuse("it needs a list of " + Twine(count) + " registers");
  return {};
}

std::optional<int64_t> PtxLowering::integerOf(const PtxTerm &term) {
  if (term.kind == PtxTerm::Integer)
    return term.number;
  const PtxRegister *source = registerOf(term);
  if (!source || !source->isImmediate || term.isNegated)
    return std::nullopt;
  const APInt &value = cast<ConstantInt>(source->value)->getValue();
  return value.getBitWidth() == 1 ? value.getZExtValue()
                                  : value.sextOrTrunc(64).getZExtValue();
}

Value *PtxLowering::readName(StringRef name) {
  if (name == "WARP_SZ")
    return builder.getInt32(Device().warpSize);
  if (GlobalValue *global = statement.module.getNamedValue(name))
    return global;
  if (name.starts_with("%")) {
    std::string dotted = name.drop_front().str();
    replace(dotted, '_', '.');
    for (StringRef each : {name.drop_front(), StringRef(dotted)})
      if (Function *reader = findNvvm("read.ptx.sreg." + each))
        return builder.CreateCall(reader);
  }
  refuse("'" + name + "' is not a known register or variable");
  return builder.getInt32(0);
}

Value *PtxLowering::read(const PtxTerm &term) {
  if (std::optional<int64_t> number = integerOf(term))
    return isInt<32>(*number) || isUInt<32>(*number)
               ? builder.getInt32(*number)
               : builder.getInt64(*number);
  if (const PtxRegister *source = registerOf(term)) {
    Value *value = source->slot ? builder.CreateLoad(source->type, source->slot)
                                : source->value;
    return term.isNegated ? builder.CreateNot(
                                statement.convert(value, builder.getInt1Ty()))
                          : value;
  }
  switch (term.kind) {
  case PtxTerm::Name:
    return readName(term.name);
  case PtxTerm::Single:
    return readFloat(term, builder.getFloatTy());
  case PtxTerm::Double:
    return readFloat(term, builder.getDoubleTy());
  case PtxTerm::Sum: {
    std::optional<int64_t> offset = integerOf(term.parts[1]);
    if (!offset)
      break;
    Value *base = read(term.parts[0]);
    if (*offset == 0)
      return base;
    if (base->getType()->isIntegerTy(64))
      base = statement.convert(base, builder.getPtrTy());
    if (base->getType()->isPointerTy())
      return builder.CreatePtrAdd(base, builder.getInt64(*offset));
    return builder.CreateAdd(statement.convert(base, builder.getInt32Ty()),
                             builder.getInt32(*offset));
  }
  default:
    break;
  }
  refuse("one of its operands is not a value");
  return builder.getInt32(0);
}

Value *PtxLowering::readFloat(const PtxTerm &term, Type *type) {
  APFloat value = term.kind == PtxTerm::Single
                      ? APFloat(APFloat::IEEEsingle(), APInt(32, term.number))
                      : APFloat(APFloat::IEEEdouble(), APInt(64, term.number));
  if (type->isIntegerTy(APFloat::getSizeInBits(value.getSemantics())))
    return builder.getInt(value.bitcastToAPInt());
  if (!type->isFloatTy() && !type->isDoubleTy()) {
    refuse("a float literal does not fit its type");
    return UndefValue::get(type);
  }
  bool isLossy = false;
  if (&value.getSemantics() != &type->getFltSemantics())
    value.convert(type->getFltSemantics(), APFloat::rmNearestTiesToEven,
                  &isLossy);
  return ConstantFP::get(type, value);
}

Value *PtxLowering::read(const PtxTerm &term, Type *type) {
  if (term.kind == PtxTerm::Single || term.kind == PtxTerm::Double)
    return readFloat(term, type);
  std::optional<int64_t> number = integerOf(term);
  if (!number)
    return statement.convert(read(term), type);
  if (type->isIntegerTy(1))
    return builder.getInt1(*number != 0);
  if (type->isFPOrFPVectorTy() && *number != 0)
    refuse("an integer stands where a float is needed");
  return statement.convert(builder.getInt64(*number), type, /*isSigned=*/true);
}

Value *PtxLowering::pointerTo(const PtxTerm &term, StringRef space) {
  if (term.kind != PtxTerm::Address) {
    refuse("it needs an address in brackets");
    return UndefValue::get(builder.getPtrTy());
  }
  Value *address = read(term.parts.front());
  if (space.empty() && address->getType()->isPointerTy())
    return address;
  return statement.convert(
      address,
      builder.getPtrTy(StringSwitch<unsigned>(space.split("::").first)
                           .Case("global", NVPTXAS::ADDRESS_SPACE_GLOBAL)
                           .Case("shared", NVPTXAS::ADDRESS_SPACE_SHARED)
                           .Case("const", NVPTXAS::ADDRESS_SPACE_CONST)
                           .Case("local", NVPTXAS::ADDRESS_SPACE_LOCAL)
                           .Default(NVPTXAS::ADDRESS_SPACE_GENERIC)));
}

void PtxLowering::write(const PtxTerm &term, Value *value, bool isSigned) {
  if (term.kind == PtxTerm::Sink || !problem.empty())
    return;
  PtxRegister *target = registerOf(term);
  if (!target && term.kind == PtxTerm::Name)
    return refuse("'" + term.name + "' is not a known register");
  if (!target || target->isImmediate || term.isNegated)
    return refuse("its destination is not a register");
  writes.emplace_back(target, statement.convert(value, target->type, isSigned));
}

Function *PtxLowering::findNvvm(const Twine &name, Type *overload) {
  std::string whole = ("llvm.nvvm." + name).str();
  Intrinsic::ID id = Intrinsic::lookupIntrinsicID(whole);
  if (id == Intrinsic::not_intrinsic || Intrinsic::getBaseName(id) != whole ||
      Intrinsic::isOverloaded(id) != (overload != nullptr))
    return nullptr;
  return Intrinsic::getOrInsertDeclaration(
      &statement.module, id, ArrayRef(&overload, overload ? 1 : 0));
}

Value *PtxLowering::callNvvm(const Twine &name, ArrayRef<Value *> arguments,
                             Type *overload) {
  Function *callee = findNvvm(name, overload);
  if (!callee || callee->arg_size() != arguments.size()) {
    refuse("this form of it is not known");
    return UndefValue::get(arguments.empty() ? builder.getInt32Ty()
                                             : arguments.front()->getType());
  }
  SmallVector<Value *> converted;
  for (auto [argument, parameter] : zip(arguments, callee->args()))
    converted.push_back(statement.convert(argument, parameter.getType()));
  return builder.CreateCall(callee, converted);
}

Value *PtxLowering::callByOpcode(Type *result, ArrayRef<Value *> arguments) {
  modifiers.clear();
  SmallVector<Type *> types =
      map_to_vector(arguments, std::mem_fn(&Value::getType));
  return builder.CreateCall(
      declarePtxCallee(statement.module, instruction.opcode,
                       FunctionType::get(result, types, /*isVarArg=*/false),
                       refusalOf(instruction)),
      arguments);
}

void PtxLowering::refuse(const Twine &reason) {
  if (problem.empty())
    problem = reason.str();
}

void PtxLowering::finish() {
  if (!modifiers.empty())
    refuse("'." + modifiers.front() + "' is not implemented for it");
  if (hasOperand())
    refuse("it has too many operands");
  if (!problem.empty()) {
    statement.takeBack(madeBefore);
    return emitPtxRefusal(statement, refusalOf(instruction) + ": " + problem);
  }
  for (auto [target, value] : writes)
    if (target->slot)
      builder.CreateStore(value, target->slot);
    else
      target->value = value;
}

} // namespace llvmlsp::run
