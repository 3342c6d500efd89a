#include "Parse/Errors.h"
#include "Rules/Rule.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

enum class Role : uint8_t { Value, Pointer, Pointers, Mask, PassThrough };

/// Returns the roles of a masked op's operands, in order. Returns none for any
/// other op.
SmallVector<Role, 3> operandRoles(Operation *op) {
  using Roles = SmallVector<Role, 3>;
  using enum Role;
  return llvm::TypeSwitch<Operation *, Roles>(op)
      .Case<LLVM::MaskedLoadOp, LLVM::masked_expandload>(
          [](auto) { return Roles{Pointer, Mask, PassThrough}; })
      .Case<LLVM::MaskedStoreOp, LLVM::masked_compressstore>(
          [](auto) { return Roles{Value, Pointer, Mask}; })
      .Case([](LLVM::masked_gather) {
        return Roles{Pointers, Mask, PassThrough};
      })
      .Case([](LLVM::masked_scatter) { return Roles{Value, Pointers, Mask}; })
      .Default(Roles{});
}

} // namespace

void checkMaskedShape(RuleContext &context, Operation *op) {
  SmallVector<Role, 3> roles = operandRoles(op);
  if (roles.empty() || op->getNumOperands() == 0)
    return;
  bool isStore = roles.front() == Role::Value;
  auto data = dyn_cast_or_null<VectorType>(isStore ? op->getOperand(0).getType()
                                           : op->getNumResults() == 1
                                               ? op->getResult(0).getType()
                                               : Type());
  if (!data || !LLVM::isCompatibleVectorType(data))
    return;

  for (auto [role, operand] : llvm::zip(roles, op->getOpOperands())) {
    auto actual = dyn_cast<VectorType>(operand.get().getType());
    if (!actual || role == Role::Value || role == Role::Pointer)
      continue;
    Type wanted = role == Role::PassThrough
                      ? data
                      : data.cloneWith({}, actual.getElementType());
    if (actual == wanted)
      continue;

    StringRef noun = role == Role::Mask       ? "the mask"
                     : role == Role::Pointers ? "the vector of pointers"
                                              : "the pass-through value";
    context.report(
        Code::MaskedShape,
        context.source.operandRange(op, operand.getOperandNumber()),
        llvm::formatv("{0} is '{1}' but the {2} is '{3}', and LLVM has no such "
                      "intrinsic; {0} must be '{4}'",
                      noun, printed(actual),
                      isStore ? "stored value" : "result", printed(data),
                      printed(wanted)));
    OpBuilder builder(op);
    operand.set(LLVM::PoisonOp::create(builder, op->getLoc(), wanted));
    context.repaired.insert(op);
  }
}

} // namespace llvmlsp
