#include "Rules/Backend/Isolate.h"

#include "Messages/Progress.h"
#include "Translate/Translation.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;

namespace {

constexpr StringRef kModuleAsm = "llvm.module_asm";

bool isLlvmOp(Operation *op) {
  return isa_and_present<LLVM::LLVMDialect>(op->getDialect());
}

bool isConstantWithin(Value value, unsigned depth) {
  Operation *op = value.getDefiningOp();
  if (!op || depth == 0)
    return false;
  if (Attribute number; !isLlvmOp(op))
    return matchPattern(value, m_Constant(&number)) &&
           isa<IntegerAttr, FloatAttr>(number) &&
           LLVM::isCompatibleType(value.getType());
  if (isa<LLVM::ConstantOp>(op))
    return value.getType().isIntOrFloat();
  if (op->getNumOperands() == 0)
    return isa<LLVM::AddressOfOp, LLVM::ZeroOp>(op);
  return isPure(op) && !isa<LLVM::InlineAsmOp>(op) &&
         !op->getName().getStringRef().contains(".intr.") &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return isConstantWithin(operand, depth - 1);
         });
}

/// A module with one function, in the making.
class Scaffold {
public:
  /// The function gets those of `original`'s attributes that decide which
  /// instructions it may use, beyond its target.
  Scaffold(Operation *original, ArrayRef<Type> arguments, Type result)
      : builder(original->getContext()), location(builder.getUnknownLoc()),
        module(ModuleOp::create(location)) {
    builder.setInsertionPointToEnd(module->getBody());
    function = LLVM::LLVMFuncOp::create(
        builder, location, "__probe",
        LLVM::LLVMFunctionType::get(
            result ? result : builder.getType<LLVM::LLVMVoidType>(),
            arguments));
    for (NamedAttribute each : original->getAttrDictionary())
      if (each.getName().strref().starts_with("arm_") ||
          each.getName() == "vscale_range")
        function->setAttr(each.getName(), each.getValue());
    builder.setInsertionPointToEnd(function.addEntryBlock(builder));
  }

  Operation *copy(Operation *op, ValueRange operands) {
    Operation *copied = builder.clone(*op);
    copied->setOperands(operands);
    copied->setLoc(location);
    copied->setDiscardableAttrs(builder.getDictionaryAttr({}));
    return copied;
  }

  Value copyConstant(Value value) {
    Operation *op = value.getDefiningOp();
    if (Attribute number;
        !isLlvmOp(op) && matchPattern(value, m_Constant(&number)))
      return LLVM::ConstantOp::create(builder, location, value.getType(),
                                      number);
    if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
      declare(address);
    SmallVector<Value> operands;
    for (Value operand : op->getOperands())
      operands.push_back(copyConstant(operand));
    return copy(op, operands)->getResult(0);
  }

  std::optional<Isolated> finish(ValueRange results) {
    LLVM::ReturnOp::create(builder, location, results);
    RawTranslation translation = translateAsIs(*module);
    llvm::Module *translated = translation.module.get();
    if (!translated)
      return std::nullopt;

    Isolated isolated;
    llvm::raw_string_ostream(isolated.ir) << *translated;
    for (const llvm::Function &callee : *translated)
      if (callee.isTargetIntrinsic() && isolated.intrinsic.empty())
        isolated.intrinsic = callee.getName();

    return isolated;
  }

  OpBuilder builder;
  Location location;
  OwningOpRef<ModuleOp> module;
  LLVM::LLVMFuncOp function;

private:
  /// As a local one, which is what `"i"` most readily takes.
  void declare(LLVM::AddressOfOp address) {
    if (module->lookupSymbol(address.getGlobalName()))
      return;
    OpBuilder outside(function);
    LLVM::GlobalOp::create(outside, location, builder.getI8Type(),
                           /*isConstant=*/false, LLVM::Linkage::External,
                           address.getGlobalName(), Attribute(),
                           /*alignment=*/0, address.getType().getAddressSpace(),
                           /*dsoLocal=*/true);
  }
};

} // namespace

bool isConstant(Value value) { return isConstantWithin(value, /*depth=*/4); }

std::optional<Isolated> isolateOp(const Source &source, Operation *op,
                                  Operation *function) {
  llvm::SaveAndRestore progress(currentProgress,
                                {Progress::Translating, source.nameRange(op)});
  SmallVector<Type> arguments;
  for (Value operand : op->getOperands())
    if (!isConstant(operand))
      arguments.push_back(operand.getType());
  bool hasResult = op->getNumResults() == 1 &&
                   !isa<LLVM::LLVMVoidType>(op->getResultTypes()[0]);
  Scaffold scaffold(function, arguments,
                    hasResult ? op->getResultTypes()[0] : Type());
  // It may define macros.
  if (auto module = function->getParentOfType<ModuleOp>();
      module && isa<LLVM::InlineAsmOp>(op))
    if (auto lines = module->getAttrOfType<ArrayAttr>(kModuleAsm))
      scaffold.module.get()->setAttr(kModuleAsm, lines);

  SmallVector<Value> operands;
  unsigned next = 0;
  for (Value operand : op->getOperands())
    operands.push_back(isConstant(operand)
                           ? scaffold.copyConstant(operand)
                           : scaffold.function.getArgument(next++));
  Operation *copied = scaffold.copy(op, operands);
  return scaffold.finish(hasResult ? ValueRange(copied->getResults())
                                   : ValueRange());
}

std::optional<Isolated> isolateType(Type type, Operation *function) {
  Type pointer = LLVM::LLVMPointerType::get(type.getContext());
  Scaffold scaffold(function, {pointer, pointer}, Type());
  Value value = LLVM::LoadOp::create(scaffold.builder, scaffold.location, type,
                                     scaffold.function.getArgument(0));
  LLVM::StoreOp::create(scaffold.builder, scaffold.location, value,
                        scaffold.function.getArgument(1));
  return scaffold.finish({});
}

} // namespace llvmlsp
