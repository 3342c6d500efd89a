#include "Run/Ptx/Statement.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"

namespace llvmlsp::run {

using namespace llvm;

std::optional<PtxType> PtxType::named(StringRef name, LLVMContext &context) {
  if (name == "pred")
    return PtxType{name, Predicate, Type::getInt1Ty(context)};
  // LLVM has no type for these floats.
  if (unsigned bits = StringSwitch<unsigned>(name)
                          .Case("tf32", 32)
                          .Cases({"e4m3x2", "e5m2x2", "e2m3x2", "e3m2x2"}, 16)
                          .Case("ue8m0x2", 16)
                          .Case("e2m1x2", 8)
                          .Default(0))
    return PtxType{name, Bits, Type::getIntNTy(context, bits)};
  StringRef lane = name;
  bool isPair = lane.consume_back("x2");
  PtxType found = {name, Float,
                   StringSwitch<Type *>(lane)
                       .Case("f16", Type::getHalfTy(context))
                       .Case("bf16", Type::getBFloatTy(context))
                       .Case("f32", Type::getFloatTy(context))
                       .Case("f64", Type::getDoubleTy(context))
                       .Default(nullptr)};
  if (!found.type) {
    size_t kind = StringRef("bus").find(lane.take_front());
    unsigned bits = 0;
    if (kind == StringRef::npos || lane.substr(1).getAsInteger(10, bits) ||
        !is_contained({8U, 16U, 32U, 64U, 128U}, bits))
      return std::nullopt;
    found = {name, static_cast<Kind>(kind), Type::getIntNTy(context, bits)};
  }
  if (isPair)
    found.type = FixedVectorType::get(found.type, 2);
  return found;
}

AllocaInst *PtxFunctionState::slotNamed(StringRef name, Type *type) {
  AllocaInst *&slot = slots[name];
  if (!slot)
    slot = new AllocaInst(type, function.getDataLayout().getAllocaAddrSpace(),
                          "", function.front().begin());
  return slot;
}

PtxScopes::PtxScopes(ArrayRef<PtxDeclaration> declarations,
                     ArrayRef<unsigned> enclosingScopes)
    : enclosingScopes(enclosingScopes) {
  for (const PtxDeclaration &each : declarations)
    byName[{each.scope, each.name, each.count.has_value()}] = &each;
}

const PtxDeclaration *PtxScopes::find(StringRef name, unsigned scope) const {
  for (;; scope = enclosingScopes[scope]) {
    if (auto found = byName.find({scope, name, false}); found != byName.end())
      return found->second;
    for (size_t end = name.size(); end > 1 && isDigit(name[end - 1]); --end) {
      auto found = byName.find({scope, name.take_front(end - 1), true});
      uint64_t index = 0;
      if (found != byName.end() &&
          !name.substr(end - 1).getAsInteger(10, index) &&
          index < found->second->count)
        return found->second;
    }
    if (scope == 0)
      return nullptr;
  }
}

static void forEachNameIn(const PtxTerm &term,
                          function_ref<void(StringRef)> visit) {
  if (term.kind == PtxTerm::Name)
    visit(term.name);
  for (const PtxTerm &part : term.parts)
    forEachNameIn(part, visit);
}

void forEachName(const PtxInstruction &instruction,
                 function_ref<void(StringRef)> visit) {
  if (instruction.condition)
    forEachNameIn(*instruction.condition, visit);
  for (const PtxTerm &term : instruction.terms)
    forEachNameIn(term, visit);
}

PtxStatement::PtxStatement(CallInst &call, const PtxProgram &program,
                           PtxFunctionState &shared)
    : shared(shared), module(*call.getModule()),
      builder(call.getContext(), NoFolder(),
              IRBuilderCallbackInserter(
                  [this](Instruction *each) { made.push_back(each); })),
      scopes(program.declarations, program.enclosingScopes) {
  builder.SetInsertPoint(&call);
  bindOperands(call);
  for (const PtxInstruction &instruction : program.instructions)
    forEachName(instruction,
                [&](StringRef name) { declare(name, instruction.scope); });
}

static bool fitsRegister(Type *type) {
  return type->isPointerTy() ||
         ((type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy()) &&
          !type->isScalableTy());
}

void PtxStatement::bindOperands(CallInst &call) {
  unsigned argument = 0, outputCount = 0;
  auto *results = dyn_cast<StructType>(call.getType());
  for (const InlineAsm::ConstraintInfo &constraint :
       cast<InlineAsm>(call.getCalledOperand())->ParseConstraints()) {
    if (constraint.Type == InlineAsm::isClobber)
      continue;
    Value *value =
        constraint.hasArg()
            ? call.getArgOperand(argument++)
            : UndefValue::get(results ? results->getElementType(outputCount)
                                      : call.getType());
    outputCount += !constraint.hasArg();
    StringRef code =
        constraint.Codes.empty() ? StringRef() : StringRef(constraint.Codes[0]);
    if (constraint.isIndirect || code == "m" ||
        !fitsRegister(value->getType())) {
      hasPlainOperands = false;
      return;
    }
    if (size_t tied = 0; !code.getAsInteger(10, tied) && tied < outputCount) {
      operands.push_back(operands[tied]);
      operands.back()->value = convert(value, operands.back()->type);
      continue;
    }
    operands.push_back(&registers.emplace_back(
        PtxRegister{value->getType(), value,
                    (code == "n" || code == "i") && isa<ConstantInt>(value)}));
  }
}

void PtxStatement::declare(StringRef name, unsigned scope) {
  const PtxDeclaration *declaration = scopes.find(name, scope);
  if (named.contains({declaration, name}))
    return;
  PtxRegister fresh;
  if (!declaration || declaration->scope == 0)
    fresh.type = shared.sharedRegisters.lookup(name);
  if (fresh.type) {
    fresh.slot = shared.slotNamed(name, fresh.type);
  } else if (std::optional<PtxType> type =
                 declaration
                     ? PtxType::named(declaration->type, module.getContext())
                     : std::nullopt) {
    fresh = {type->type, UndefValue::get(type->type)};
  } else {
    return;
  }
  named[{declaration, name}] = &registers.emplace_back(fresh);
}

PtxRegister *PtxStatement::registerOf(const PtxTerm &term, unsigned scope) {
  if (term.kind == PtxTerm::Operand)
    return term.number < operands.size() ? operands[term.number] : nullptr;
  if (term.kind != PtxTerm::Name)
    return nullptr;
  auto found = named.find({scopes.find(term.name, scope), term.name});
  return found == named.end() ? nullptr : found->second;
}

Value *PtxStatement::convert(Value *value, Type *type, bool isSigned) {
  const DataLayout &layout = module.getDataLayout();
  Type *from = value->getType();
  if (from == type)
    return value;
  if (from->isPointerTy() && type->isPointerTy())
    return builder.CreateAddrSpaceCast(value, type);
  auto cast = [&](Instruction::CastOps opcode, Type *to) {
    if (auto *earlier = dyn_cast<BitCastInst>(value);
        earlier && opcode == Instruction::BitCast && earlier->getSrcTy() == to)
      value = earlier->getOperand(0);
    else if (Value *folded =
                 isa<ConstantInt, ConstantFP>(value) && !to->isPointerTy()
                     ? ConstantFolder().FoldCast(opcode, value, to)
                     : nullptr)
      value = folded;
    else
      value = builder.CreateCast(opcode, value, to);
  };
  unsigned fromBits = layout.getTypeSizeInBits(from),
           toBits = layout.getTypeSizeInBits(type);
  if (from->isPointerTy())
    cast(Instruction::PtrToInt, builder.getIntNTy(fromBits));
  if (fromBits != toBits) {
    cast(Instruction::BitCast, builder.getIntNTy(fromBits));
    cast(toBits < fromBits ? Instruction::Trunc
         : isSigned        ? Instruction::SExt
                           : Instruction::ZExt,
         builder.getIntNTy(toBits));
  }
  cast(Instruction::BitCast,
       type->isPointerTy() ? builder.getIntNTy(toBits) : type);
  if (type->isPointerTy())
    cast(Instruction::IntToPtr, type);
  return value;
}

void PtxStatement::takeBack(size_t count) {
  for (; made.size() > count; made.pop_back())
    made.back()->eraseFromParent();
}

} // namespace llvmlsp::run
