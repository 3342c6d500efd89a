#include "Parse/NewerDialect.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"

namespace llvmlsp {

using namespace mlir;

namespace {

void addAttributes(llvm::CallBase &call, ArrayAttr passthrough) {
  for (Attribute entry : passthrough) {
    auto pair = dyn_cast<ArrayAttr>(entry);
    StringRef name = cast<StringAttr>(pair ? pair[0] : entry);
    StringRef value = pair ? cast<StringAttr>(pair[1]).getValue() : "";
    auto kind = llvm::Attribute::getAttrKindFromName(name);
    uint64_t number = 0;
    if (llvm::Attribute::isEnumAttrKind(kind))
      call.addFnAttr(kind);
    else if (llvm::Attribute::isIntAttrKind(kind) &&
             llvm::to_integer(value, number))
      call.addFnAttr(llvm::Attribute::get(call.getContext(), kind, number));
    else
      call.addFnAttr(llvm::Attribute::get(call.getContext(), name, value));
  }
}

/// `index` is that of a parameter, or -1 for the result.
template <typename Holder>
void addParameterAttribute(Holder &holder, int index,
                           NamedAttribute attribute) {
  StringRef name = attribute.getName();
  if (!name.consume_front(kNewerParameter))
    return;
  auto kind = llvm::Attribute::getAttrKindFromName(name);
  auto number = dyn_cast<IntegerAttr>(attribute.getValue());
  index += llvm::AttributeList::FirstArgIndex;
  if (number && llvm::Attribute::isIntAttrKind(kind))
    holder.addAttributeAtIndex(
        index, llvm::Attribute::get(holder.getContext(), kind,
                                    number.getValue().getLimitedValue()));
  // A number limits the promise to so many bytes, which our LLVM cannot say.
  else if (llvm::Attribute::isEnumAttrKind(kind) &&
           (!number || number.getValue().isAllOnes()))
    holder.addAttributeAtIndex(index,
                               llvm::Attribute::get(holder.getContext(), kind));
}

void addParameterAttributes(llvm::CallBase &call, Operation *op) {
  for (StringRef list : {"arg_attrs", "res_attrs"})
    if (auto all = op->getAttrOfType<ArrayAttr>(list))
      for (auto [index, each] :
           llvm::enumerate(all.getAsRange<DictionaryAttr>()))
        for (NamedAttribute attribute : each)
          addParameterAttribute(call, list == "res_attrs" ? -1 : int(index),
                                attribute);
}

llvm::FastMathFlags toLlvm(LLVM::FastmathFlags flags) {
  using enum LLVM::FastmathFlags;
  llvm::FastMathFlags result;
  result.setNoNaNs(bitEnumContainsAll(flags, nnan));
  result.setNoInfs(bitEnumContainsAll(flags, ninf));
  result.setNoSignedZeros(bitEnumContainsAll(flags, nsz));
  result.setAllowReciprocal(bitEnumContainsAll(flags, arcp));
  result.setAllowContract(bitEnumContainsAll(flags, contract));
  result.setApproxFunc(bitEnumContainsAll(flags, afn));
  result.setAllowReassoc(bitEnumContainsAll(flags, reassoc));
  return result;
}

llvm::MDNode *metadataFor(StringRef kind, Attribute value,
                          llvm::LLVMContext &context) {
  llvm::MDBuilder builder(context);
  if (auto range = dyn_cast<LLVM::ConstantRangeAttr>(value))
    return builder.createRange(range.getLower(), range.getUpper());
  if (kind != "nontemporal")
    return llvm::MDNode::get(context, {});
  return llvm::MDNode::get(
      context, builder.createConstant(
                   llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), 1)));
}

/// Returns null if the intrinsic has no such type.
llvm::FunctionCallee calleeOf(Operation *op, llvm::FunctionType *type,
                              llvm::Module &module) {
  if (auto what = op->getAttrOfType<StringAttr>("what"))
    return module.getOrInsertFunction(
        ("gap: MLIR 22 cannot express " + what.getValue()).str(), type);
  auto name = op->getAttrOfType<StringAttr>("name");
  llvm::Intrinsic::ID id =
      name ? llvm::Intrinsic::lookupIntrinsicID(name.getValue()) : 0;
  SmallVector<llvm::Type *> overloads;
  if (!id || !llvm::Intrinsic::getIntrinsicSignature(id, type, overloads))
    return {};
  return llvm::Intrinsic::getOrInsertDeclaration(&module, id, overloads);
}

struct NewerTranslation : LLVMTranslationDialectInterface {
  using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

  LogicalResult
  convertOperation(Operation *op, llvm::IRBuilderBase &builder,
                   LLVM::ModuleTranslation &state) const override {
    llvm::LLVMContext &context = builder.getContext();
    SmallVector<llvm::Value *> arguments =
        state.lookupValues(op->getOperands());
    if (auto metadata = op->getAttrOfType<ArrayAttr>("metadata"))
      for (StringRef text : metadata.getAsValueRange<StringAttr>())
        arguments.push_back(llvm::MetadataAsValue::get(
            context, llvm::MDString::get(context, text)));
    SmallVector<llvm::Type *> parameters, results;
    for (llvm::Value *argument : arguments)
      parameters.push_back(argument->getType());
    for (Type type : op->getResultTypes())
      results.push_back(state.convertType(type));
    llvm::Type *result = results.empty() ? builder.getVoidTy()
                         : results.size() == 1
                             ? results.front()
                             : llvm::StructType::get(context, results);

    llvm::FunctionCallee callee = calleeOf(
        op, llvm::FunctionType::get(result, parameters, /*isVarArg=*/false),
        *state.getLLVMModule());
    if (!callee)
      return op->emitError("its intrinsic does not take these types");
    llvm::Value *call = builder.CreateCall(callee, arguments);
    for (OpResult each : op->getResults())
      state.mapValue(
          each, results.size() == 1
                    ? call
                    : builder.CreateExtractValue(call, each.getResultNumber()));
    return success();
  }

  LogicalResult amendOperation(Operation *op,
                               ArrayRef<llvm::Instruction *> made,
                               NamedAttribute attribute,
                               LLVM::ModuleTranslation &) const override {
    // The translator may have folded the op.
    if (made.empty())
      return success();
    llvm::Instruction &instruction = *made.back();
    StringRef name = attribute.getName();
    Attribute value = attribute.getValue();
    auto *call = dyn_cast<llvm::CallBase>(&instruction);
    if (auto flags = dyn_cast<LLVM::FastmathFlagsAttr>(value);
        flags && isa<llvm::FPMathOperator>(instruction))
      instruction.setFastMathFlags(toLlvm(flags.getValue()));
    else if (name == kNewerPassthrough && call)
      addAttributes(*call, cast<ArrayAttr>(value));
    else if (name == kNewerCallParameters && call)
      addParameterAttributes(*call, op);
    else if (name.consume_front(kNewerMetadata))
      instruction.setMetadata(
          name, metadataFor(name, value, instruction.getContext()));
    return success();
  }

  LogicalResult
  convertParameterAttr(LLVM::LLVMFuncOp function, int index,
                       NamedAttribute attribute,
                       LLVM::ModuleTranslation &state) const override {
    addParameterAttribute(*state.lookupFunction(function.getName()), index,
                          attribute);
    return success();
  }
};

class NewerDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NewerDialect)

  static constexpr StringLiteral getDialectNamespace() { return "_newer"; }

  explicit NewerDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<NewerDialect>()) {
    allowUnknownOperations();
    addInterfaces<NewerTranslation>();
  }
};

} // namespace

void loadNewerDialect(MLIRContext &context) {
  context.getOrLoadDialect<NewerDialect>();
}

} // namespace llvmlsp
