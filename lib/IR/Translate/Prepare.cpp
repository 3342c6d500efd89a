#include "Translate/Prepare.h"

#include "Base/Limits.h"
#include "Parse/StandInDialect.h"
#include "Parse/Stubs.h"
#include "Translate/Renames.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"

namespace llvmlsp {

using namespace mlir;

bool awaitsGpuBinary(Operation *op) {
  auto kernel = op->getName().getStringRef() == "gpu.launch_func"
                    ? op->getAttrOfType<SymbolRefAttr>("kernel")
                    : nullptr;
  Operation *holder =
      kernel
          ? SymbolTable::lookupNearestSymbolFrom(op, kernel.getRootReference())
          : nullptr;
  return holder && holder->getName().getStringRef() == "gpu.module";
}

bool hasTranslation(Operation *op) {
  Dialect *dialect = op->getDialect();
  if (!dialect || isa<BuiltinDialect>(dialect))
    return isa<ModuleOp>(op);
  return isa<LLVM::LLVMDialect>(dialect) ||
         (isa<LLVMTranslationDialectInterface>(dialect) &&
          !awaitsGpuBinary(op));
}

Operation *firstUntranslatable(Operation *root) {
  Operation *found = nullptr;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->hasTrait<OpTrait::SymbolTable>() && hasTranslation(op))
      return WalkResult::skip();
    if (hasTranslation(op))
      return WalkResult::advance();
    // A cast is only the trace of another op that was not lowered.
    bool isCast = isa<UnrealizedConversionCastOp>(op) ||
                  llvm::is_contained<StringRef>({kStandInValues,
                                                 "bufferization.to_tensor",
                                                 "bufferization.to_buffer"},
                                                op->getName().getStringRef());
    found = isCast && found ? found : op;
    return isCast ? WalkResult::advance() : WalkResult::interrupt();
  });
  return found;
}

SmallVector<Operation *> dropUntranslatable(ParsedSlice &parsed,
                                            Operation *module) {
  SmallVector<Operation *> obstacles;
  Region &body = module->getRegion(0);
  for (Operation &op : llvm::make_early_inc_range(body.front())) {
    Operation *obstacle = firstUntranslatable(&op);
    if (obstacle)
      obstacles.push_back(obstacle);
    if (obstacle && isa<LLVM::LLVMFuncOp, LLVM::GlobalOp, LLVM::AliasOp>(op))
      stubBody(parsed, &op);
    else if (obstacle || llvm::any_of(op.getOperands(), [&](Value operand) {
               return operand.getParentRegion() != &body;
             }))
      parsed.retire(&op);
  }

  // OpenMP's ops, for example, name ops that may be gone now. Of the LLVM
  // dialect's, only a function can, as its personality.
  SymbolTableCollection symbols;
  auto namesNothing = [&](const SymbolTable::SymbolUse &use) {
    return !isa<LLVM::LLVMDialect>(use.getUser()->getDialect()) &&
           !symbols.lookupSymbolIn(module,
                                   use.getSymbolRef().getRootReference());
  };
  if (!obstacles.empty() || !parsed.slice.quarantined.empty())
    for (auto function :
         llvm::make_early_inc_range(body.getOps<LLVM::LLVMFuncOp>())) {
      FlatSymbolRefAttr personality = function.getPersonalityAttr();
      auto uses = SymbolTable::getSymbolUses(function);
      if ((personality && !symbols.lookupSymbolIn(module, personality)) ||
          (uses && llvm::any_of(*uses, namesNothing)))
        stubBody(parsed, function);
    }
  return obstacles;
}

static bool isHuge(Attribute value) {
  auto elements = dyn_cast_or_null<ElementsAttr>(value);
  return elements && elements.getShapedType().hasStaticShape() &&
         std::cmp_greater(elements.getNumElements(), limits::kExpandedElements);
}

static Attribute constantOf(Operation *op) {
  if (auto global = dyn_cast<LLVM::GlobalOp>(op))
    return global.getValueAttr();
  auto constant = dyn_cast<LLVM::ConstantOp>(op);
  return constant ? constant.getValue() : Attribute();
}

bool needsPreparing(Operation *module) {
  Dialect *llvm = module->getContext()->getLoadedDialect<LLVM::LLVMDialect>();
  auto isPlain = [&](Operation *op) {
    if (op->getDialect() != llvm) {
      StringRef dialect = op->getName().getDialectNamespace();
      return op == module ||
             (op->isRegistered() && (dialect == "nvvm" || dialect == "rocdl"));
    }
    return !isHuge(constantOf(op)) && newNameOfIntrinsic(op).empty();
  };
  return module
      ->walk<WalkOrder::PreOrder>(
          [&](Operation *op) { return WalkResult(success(isPlain(op))); })
      .wasInterrupted();
}

SmallVector<Operation *> dropHugeConstants(ParsedSlice &parsed,
                                           Operation *module) {
  SmallVector<Operation *> holders;
  module->walk([&](Operation *op) {
    if (auto global = dyn_cast<LLVM::GlobalOp>(op);
        global && isHuge(global.getValueAttr())) {
      global.removeValueAttr();
      OpBuilder builder(op);
      builder.createBlock(&global.getInitializerRegion());
      Value poison =
          LLVM::PoisonOp::create(builder, op->getLoc(), global.getType());
      LLVM::ReturnOp::create(builder, op->getLoc(), poison);
      holders.push_back(op);
    } else if (auto constant = dyn_cast<LLVM::ConstantOp>(op);
               constant && isHuge(constant.getValue())) {
      OpBuilder builder(op);
      op->replaceAllUsesWith(
          LLVM::PoisonOp::create(builder, op->getLoc(), constant.getType()));
      parsed.retire(op);
      holders.push_back(op);
    }
  });
  return holders;
}

/// Returns the type with one element in each dimension. `shape` gets a 1 for
/// each.
static Type shrunk(Type type, SmallVector<int64_t> &shape) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    shape.push_back(1);
    return LLVM::LLVMArrayType::get(shrunk(array.getElementType(), shape), 1);
  }
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return type;
  shape.push_back(1);
  return VectorType::get(1, vector.getElementType(), vector.isScalable());
}

/// Returns a splat of `shape`, or null if `value` is no larger than its text.
static Attribute shrunk(Attribute value, ArrayRef<int64_t> shape) {
  if (!isHuge(value))
    return nullptr;
  ShapedType type = cast<ElementsAttr>(value).getShapedType();
  type = isa<VectorType>(type) && !shape.empty()
             ? ShapedType(VectorType::get(shape, type.getElementType()))
             : RankedTensorType::get(shape, type.getElementType());
  if (auto splat = dyn_cast<SplatElementsAttr>(value))
    return splat.resizeSplat(type);
  return isa<SparseElementsAttr>(value)
             ? Builder(value.getContext()).getZeroAttr(type)
             : Attribute();
}

void shrinkHugeConstants(Operation *module) {
  module->walk([&](Operation *op) {
    auto global = dyn_cast<LLVM::GlobalOp>(op);
    auto constant = dyn_cast<LLVM::ConstantOp>(op);
    Attribute value = constantOf(op);
    if (!isHuge(value))
      return;
    SmallVector<int64_t> shape;
    Type type = shrunk(global ? global.getType() : constant.getType(), shape);
    value = shrunk(value, shape);
    if (value && global) {
      global.setValueAttr(value);
      global.setGlobalType(type);
    } else if (value) {
      OpBuilder builder(op);
      op->replaceAllUsesWith(
          LLVM::PoisonOp::create(builder, op->getLoc(), constant.getType()));
      constant.setValueAttr(value);
      constant.getResult().setType(type);
    }
  });
}

Operation *enclosingModule(Operation *op) {
  while (op->getParentOp() && !isa<ModuleOp>(op) &&
         op->getName().getStringRef() != "gpu.module")
    op = op->getParentOp();
  return op;
}

} // namespace llvmlsp
