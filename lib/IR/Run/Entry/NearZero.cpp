#include "Run/Entry/NearZero.h"

#include "Parse/ParsedSlice.h"
#include "Run/Machine/Builtin.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

namespace llvmlsp::run {

using namespace llvm;
using namespace llvm::PatternMatch;

static Function *declareMaths(StringRef name, Type *type, Module &module) {
  Function *function = Function::Create(
      FunctionType::get(type, type, /*isVarArg=*/false),
      Function::ExternalLinkage, kOwnMathsPrefix + name, module);
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
  return function;
}

void restorePrecisionNearZero(ReadyModule &ready) {
  auto isOf = [&](const Instruction &instruction, StringRef name) {
    auto source = ready.sources.instructions.find(&instruction);
    mlir::Operation *op = source == ready.sources.instructions.end()
                              ? nullptr
                              : ready.parsed.opAt(source->second.begin);
    return op && op->getName().getStringRef() == name;
  };
  // The last instruction stays, since the op's value is known by it.
  for (Function &function : ready.module)
    for (Instruction &last : instructions(function)) {
      Value *x = nullptr;
      Type *type = last.getType();
      if (match(&last,
                m_FSub(m_Intrinsic<Intrinsic::exp>(m_Value(x)), m_FPOne())) &&
          isOf(last, "math.expm1")) {
        cast<CallInst>(last.getOperand(0))
            ->setCalledFunction(declareMaths("expm1", type, ready.module));
        last.setOperand(1, ConstantFP::getZero(type));
      } else if (match(&last, m_Intrinsic<Intrinsic::log>(
                                  m_FAdd(m_FPOne(), m_Value(x)))) &&
                 isOf(last, "math.log1p")) {
        cast<CallInst>(last).setCalledFunction(
            declareMaths("log1p", type, ready.module));
        last.setOperand(0, x);
      }
    }
}

} // namespace llvmlsp::run
