#include "Rules/Backend/Isolate.h"

#include "Asm/AsmShape.h"
#include "Codegen/AsmExpansion.h"
#include "Messages/Progress.h"
#include "Rules/Asm/Statement.h"
#include "Translate/Translation.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;

namespace {

constexpr StringRef kModuleAsm = "llvm.module_asm";

/// These only inform the optimiser.
constexpr StringRef kHints[] = {"access_groups", "alias_scopes",
                                "noalias_scopes", "tbaa"};

bool hasHints(Operation *op) {
  auto access = dyn_cast<LLVM::AliasAnalysisOpInterface>(op);
  auto grouped = dyn_cast<LLVM::AccessGroupOpInterface>(op);
  return (access &&
          (access.getAliasScopesOrNull() || access.getNoAliasScopesOrNull() ||
           access.getTBAATagsOrNull())) ||
         (grouped && grouped.getAccessGroupsOrNull());
}

Type resultOf(Operation *op) {
  return op->getNumResults() == 1 &&
                 !isa<LLVM::LLVMVoidType>(op->getResultTypes()[0])
             ? op->getResultTypes()[0]
             : Type();
}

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
  // The operands come first, since they rule out most ops, and cheaply.
  return llvm::all_of(op->getOperands(),
                      [&](Value operand) {
                        return isConstantWithin(operand, depth - 1);
                      }) &&
         isPure(op) && !isa<LLVM::InlineAsmOp>(op) &&
         !op->getName().getStringRef().contains(".intr.");
}

/// Returns the attributes that decide which instructions a function may use,
/// beyond its target.
SmallVector<NamedAttribute, 1> modeOf(Operation *function) {
  SmallVector<NamedAttribute, 1> mode;
  // This runs for each op, and a look-up by name is slow.
  if (auto lowered = dyn_cast<LLVM::LLVMFuncOp>(function);
      lowered && !lowered.getArmStreaming() &&
      !lowered.getArmLocallyStreaming() &&
      !lowered.getArmStreamingCompatible() && !lowered.getArmNewZa() &&
      !lowered.getArmInZa() && !lowered.getArmOutZa() &&
      !lowered.getArmInoutZa() && !lowered.getArmPreservesZa() &&
      !lowered.getVscaleRangeAttr())
    return mode;
  for (StringRef name :
       {"arm_streaming", "arm_locally_streaming", "arm_streaming_compatible",
        "arm_new_za", "arm_in_za", "arm_out_za", "arm_inout_za",
        "arm_preserves_za", "vscale_range"})
    if (Attribute value = function->getAttr(name))
      mode.emplace_back(name, value);
  return mode;
}

/// Returns the type in which a scalable mask goes through memory, and null for
/// any other type. SVE has registers for masks that it cannot load or store.
Type carrierOf(Type type) {
  auto mask = dyn_cast<VectorType>(type);
  return mask && mask.isScalable() && mask.getElementType().isInteger(1)
             ? mask.clone(IntegerType::get(type.getContext(), 8))
             : Type();
}

/// Builds a module with one function.
class Scaffold {
public:
  Scaffold(Operation *original, ArrayRef<Type> arguments, Type result,
           bool isVariadic = false)
      : builder(original->getContext()), location(builder.getUnknownLoc()),
        module(ModuleOp::create(location)) {
    builder.setInsertionPointToEnd(module->getBody());
    function = LLVM::LLVMFuncOp::create(
        builder, location, "__probe",
        LLVM::LLVMFunctionType::get(
            result ? result : builder.getType<LLVM::LLVMVoidType>(), arguments,
            isVariadic));
    for (NamedAttribute each : modeOf(original))
      function->setAttr(each.getName(), each.getValue());
    builder.setInsertionPointToEnd(function.addEntryBlock(builder));
  }

  Operation *copy(Operation *op, ValueRange operands) {
    Operation *copied = builder.clone(*op);
    copied->setOperands(operands);
    copied->setLoc(location);
    copied->setDiscardableAttrs(builder.getDictionaryAttr({}));
    for (StringRef hint : kHints)
      copied->removeAttr(hint);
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

  Value load(Type type) {
    if (Type bytes = carrierOf(type))
      return LLVM::TruncOp::create(builder, location, type, load(bytes));
    return LLVM::LoadOp::create(builder, location, type,
                                function.getArgument(0), /*alignment=*/0,
                                /*isVolatile=*/true);
  }

  std::optional<Isolated> finishThroughMemory(Operation *op) {
    if (!resultOf(op))
      return finish({});
    Value result = op->getResult(0);
    if (Type bytes = carrierOf(result.getType()))
      result = LLVM::ZExtOp::create(builder, location, bytes, result);
    LLVM::StoreOp::create(builder, location, result, function.getArgument(0),
                          /*alignment=*/0, /*isVolatile=*/true);
    return finish({});
  }

  std::optional<Isolated> finish(ValueRange results) {
    LLVM::ReturnOp::create(builder, location, results);
    RawTranslation translation = translateAsIs(*module);
    llvm::Module *translated = translation.module.get();
    if (!translated || llvm::verifyModule(*translated))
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
  /// The symbol is declared as a local one, which the constraint `"i"` accepts
  /// most readily.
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

/// Builds the key of an isolation.
struct Shape : Memo::Shape {
  void add(auto uniqued) { push_back(uniqued.getAsOpaquePointer()); }

  void addHash(size_t hash) { push_back(llvm::bit_cast<const void *>(hash)); }

  /// `keeps` says which operands are copied as constants.
  void addOp(Operation *op, function_ref<bool(Value)> keeps) {
    add(op->getName());
    // Making a dictionary of an op's properties takes far longer than hashing
    // them.
    if (auto statement = dyn_cast<LLVM::InlineAsmOp>(op)) {
      LLVM::InlineAsmOp::Properties shared = statement.getProperties();
      shared.asm_string = {};
      addHash(LLVM::InlineAsmOp::computePropertiesHash(shared));
    } else if (hasHints(op)) {
      for (NamedAttribute each : op->getAttrDictionary())
        if (!llvm::is_contained(kHints, each.getName().strref())) {
          add(each.getName());
          add(each.getValue());
        }
    } else {
      addHash(op->hashProperties());
      add(op->getRawDictionaryAttrs());
    }
    for (Type type : op->getResultTypes())
      add(type);
    for (Value operand : op->getOperands()) {
      add(operand.getType());
      if (keeps(operand))
        addOp(operand.getDefiningOp(), keeps);
      push_back(nullptr);
    }
  }
};

/// Adds the function's mode to `shape`.
const Isolated *remembered(RuleContext &context, Shape &shape, Operation *op,
                           Operation *function,
                           function_ref<std::optional<Isolated>()> make) {
  for (NamedAttribute each : modeOf(function)) {
    shape.add(each.getName());
    shape.add(each.getValue());
  }
  auto [entry, isNew] = context.memo.isolated.try_emplace(shape);
  if (isNew) {
    llvm::SaveAndRestore progress(
        currentProgress, {Progress::Translating, context.source.nameRange(op)});
    entry->second = make();
  }
  return entry->second ? &*entry->second : nullptr;
}

/// Whether the value plainly differs between the lanes of an AMD GPU.
bool isDivergent(Value value, unsigned depth = 4) {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    // Another function is inlined first, and may be given the same in all
    // lanes.
    auto function =
        dyn_cast<LLVM::LLVMFuncOp>(argument.getOwner()->getParentOp());
    return function && argument.getOwner()->isEntryBlock() &&
           function.getCConv() == LLVM::CConv::C &&
           function.getLinkage() == LLVM::Linkage::External &&
           !function.getAlwaysInline() && !function->hasAttr("rocdl.kernel") &&
           !function->hasAttr("nvvm.kernel") &&
           !function.getArgAttr(argument.getArgNumber(), "llvm.inreg");
  }
  Operation *op = value.getDefiningOp();
  if (op->getName().getStringRef().starts_with("rocdl.workitem.id"))
    return true;
  return depth > 0 &&
         isa<LLVM::AddOp, LLVM::SubOp, LLVM::ZExtOp, LLVM::SExtOp,
             LLVM::TruncOp, LLVM::BitcastOp, LLVM::GEPOp>(op) &&
         llvm::any_of(op->getOperands(), [&](Value operand) {
           return isDivergent(operand, depth - 1);
         });
}

/// A call matters for its types and its convention alone.
const Isolated *isolateCall(RuleContext &context, LLVM::CallOp call,
                            Operation *function) {
  LLVM::LLVMFunctionType type = call.getCalleeFunctionType();
  Shape shape;
  shape.add(call->getName());
  shape.add(type);
  shape.add(call.getCConvAttr());
  for (Type argument : call.getArgOperands().getTypes())
    shape.add(argument);
  return remembered(context, shape, call, function, [&] {
    Scaffold scaffold(function, {LLVM::LLVMPointerType::get(call.getContext())},
                      Type());
    OpBuilder outside(scaffold.function);
    auto callee =
        LLVM::LLVMFuncOp::create(outside, scaffold.location, "__callee", type);
    callee.setCConv(call.getCConv());
    auto copy = LLVM::CallOp::create(
        scaffold.builder, scaffold.location, callee,
        llvm::map_to_vector(call.getArgOperands().getTypes(),
                            [&](Type each) { return scaffold.load(each); }));
    copy.setCConv(call.getCConv());
    return scaffold.finishThroughMemory(copy);
  });
}

/// Returns nothing if the initial value is undefined.
std::optional<bool> startsAsZero(LLVM::GlobalOp global) {
  Attribute value = global.getValueAttr();
  if (auto elements = dyn_cast_if_present<DenseElementsAttr>(value))
    return llvm::all_of(elements.getRawData(),
                        [](char byte) { return byte == 0; });
  if (isa_and_present<IntegerAttr, FloatAttr>(value))
    return matchPattern(value, m_Zero()) ||
           matchPattern(value, m_AnyZeroFloat());
  if (auto text = dyn_cast_if_present<StringAttr>(value))
    return text.strref().trim('\0').empty();
  Block *body = global.getInitializerBlock();
  bool isUndefined =
      value ? isa<LLVM::UndefAttr, LLVM::PoisonAttr>(value)
            : !body || isa<LLVM::UndefOp, LLVM::PoisonOp>(
                           body->back().getOperand(0).getDefiningOp());
  // Backends take zeros more readily than anything else, so that is the safe
  // guess.
  return isUndefined ? std::nullopt : std::optional(true);
}

} // namespace

bool isConstant(Value value) { return isConstantWithin(value, /*depth=*/4); }

const Isolated *isolateOp(RuleContext &context, Operation *op,
                          Operation *function) {
  bool hasLanes =
      context.memo.factsAround(function, context.targets).triple.isAMDGPU();
  SmallVector<Value> variables =
      llvm::filter_to_vector(op->getOperands(), std::not_fn(isConstant));
  // The module's asm is included, since it may define macros.
  auto module = isa<LLVM::InlineAsmOp>(op)
                    ? function->getParentOfType<ModuleOp>()
                    : nullptr;
  ArrayAttr moduleAsm =
      module ? module->getAttrOfType<ArrayAttr>(kModuleAsm) : nullptr;
  // One op cannot show that a value is the same in all lanes, so it is taken to
  // be.
  auto isUniform = [&](Value value) {
    return hasLanes && !(module && isDivergent(value));
  };

  Shape shape;
  shape.addOp(op, isConstant);
  shape.add(moduleAsm);
  for (Value variable : variables)
    shape.add(isUniform(variable) ? variable.getType() : Type());
  const Isolated *first = remembered(context, shape, op, function, [&] {
    Scaffold scaffold(function,
                      llvm::to_vector(ValueRange(variables).getTypes()),
                      resultOf(op));
    if (moduleAsm)
      scaffold.module.get()->setAttr(kModuleAsm, moduleAsm);
    for (auto [index, variable] : llvm::enumerate(variables))
      if (isUniform(variable))
        scaffold.function.setArgAttr(index, "llvm.inreg",
                                     scaffold.builder.getUnitAttr());
    unsigned next = 0;
    Operation *copied = scaffold.copy(
        op, llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Value {
          return isConstant(operand) ? scaffold.copyConstant(operand)
                                     : scaffold.function.getArgument(next++);
        }));
    return scaffold.finish(resultOf(op) ? ValueRange(copied->getResults())
                                        : ValueRange());
  });

  auto statement = dyn_cast<LLVM::InlineAsmOp>(op);
  if (!first || !statement)
    return first;
  shape.add(statement.getAsmStringAttr());
  return remembered(context, shape, op, function, [&] {
    return Isolated{AsmShape::of(first->ir)->with(statement.getAsmString())};
  });
}

const Isolated *isolateThroughMemory(RuleContext &context, Operation *op,
                                     Operation *function) {
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    return isolateCall(context, call, function);
  // Only for these can a constant be needed, or make a difference.
  bool heedsConstants = op->getName().getStringRef().contains("intr") ||
                        isa<LLVM::SDivOp, LLVM::SRemOp, LLVM::UDivOp,
                            LLVM::URemOp, LLVM::AllocaOp>(op);
  auto keeps = [&](Value operand) {
    return heedsConstants && operand.getType().isIntOrFloat() &&
           isConstant(operand);
  };
  Shape shape;
  shape.addOp(op, keeps);
  return remembered(context, shape, op, function, [&] {
    Scaffold scaffold(function, {LLVM::LLVMPointerType::get(op->getContext())},
                      Type(), /*isVariadic=*/isa<LLVM::VaStartOp>(op));
    Operation *copy = scaffold.copy(
        op, llvm::map_to_vector(op->getOperands(), [&](Value operand) {
          return keeps(operand) ? scaffold.copyConstant(operand)
                                : scaffold.load(operand.getType());
        }));
    // Storing the load's result would fail for a type that the target lacks,
    // and the load would then not be blamed.
    auto load = dyn_cast<LLVM::LoadOp>(copy);
    if (load)
      load.setVolatile_(true);
    return load ? scaffold.finish({}) : scaffold.finishThroughMemory(copy);
  });
}

const Isolated *isolateSignature(RuleContext &context,
                                 LLVM::LLVMFuncOp function) {
  LLVM::LLVMFunctionType type = function.getFunctionType();
  Shape shape;
  shape.add(type);
  shape.add(function.getCConvAttr());
  return remembered(context, shape, function, function, [&] {
    Scaffold scaffold(function, type.getParams(), type.getReturnType(),
                      type.isVarArg());
    scaffold.function.setCConv(function.getCConv());
    if (function.getNumResults() == 0)
      return scaffold.finish({});
    return scaffold.finish(LLVM::ZeroOp::create(scaffold.builder,
                                                scaffold.location,
                                                type.getReturnType())
                               ->getResults());
  });
}

const Isolated *isolateGlobal(RuleContext &context, LLVM::GlobalOp global) {
  Builder builder(global);
  std::optional<bool> isZero = startsAsZero(global);
  Attribute value =
      isZero ? builder.getI32IntegerAttr(*isZero ? 0 : 1) : Attribute();
  Shape shape;
  shape.add(global->getName());
  for (Attribute each : std::initializer_list<Attribute>{
           value, global.getAddrSpaceAttr(), global.getThreadLocal_Attr(),
           global.getConstantAttr(), global.getSectionAttr(),
           global.getLinkageAttr()})
    shape.add(each);
  return remembered(context, shape, global, global, [&] {
    Scaffold scaffold(global, {}, Type());
    OpBuilder outside(scaffold.function);
    auto copy = LLVM::GlobalOp::create(
        outside, scaffold.location, builder.getI32Type(), global.getConstant(),
        global.getLinkage(), "global", value, /*alignment=*/0,
        global.getAddrSpace(), /*dsoLocal=*/false, global.getThreadLocal_());
    copy.setSectionAttr(global.getSectionAttr());
    LLVM::LoadOp::create(
        scaffold.builder, scaffold.location, copy.getType(),
        LLVM::AddressOfOp::create(scaffold.builder, scaffold.location, copy),
        /*alignment=*/0, /*isVolatile=*/true);
    return scaffold.finish({});
  });
}

const AsmReading *assembleAlone(RuleContext &context, Operation *op,
                                Operation *function) {
  std::optional<AsmStatement> statement = AsmStatement::of(context.source, op);
  const Isolated *isolated =
      statement && statement->isConsistent() && !context.repaired.contains(op)
          ? isolateOp(context, op, function)
          : nullptr;
  if (!isolated)
    return nullptr;
  auto [entry, isNew] = context.memo.readings.try_emplace(
      {isolated->ir, context.targets.of(function)});
  if (isNew)
    entry->second = readAsm(Trial{isolated->ir, &entry->first.second}).front();
  return &entry->second;
}

} // namespace llvmlsp
