#include "Translate/GpuRewrites.h"

#include "Target/WarpSize.h"

#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/TargetParser/Triple.h"

namespace llvmlsp {

using namespace mlir;

/// NVIDIA's lowering stores only the integer's own bytes, and `%d` reads four.
static void widenPrintedIntegers(gpu::PrintfOp print) {
  ImplicitLocOpBuilder builder(print.getLoc(), print);
  for (OpOperand &operand : print->getOpOperands())
    if (Type type = operand.get().getType();
        type.isSignlessInteger() && type.getIntOrFloatBitWidth() < 32)
      operand.set(
          LLVM::ZExtOp::create(builder, builder.getI32Type(), operand.get()));
}

/// Upstream has no lowering of it for AMD, so this calls NVIDIA's function.
static void lowerAssertion(cf::AssertOp assertion, SymbolTable &symbols) {
  constexpr StringRef kFail = "__assertfail";
  ImplicitLocOpBuilder builder(assertion.getLoc(), assertion.getContext());
  Type pointer = builder.getType<LLVM::LLVMPointerType>();
  auto fail = symbols.lookup<LLVM::LLVMFuncOp>(kFail);
  if (!fail) {
    fail = LLVM::LLVMFuncOp::create(
        builder, kFail,
        LLVM::LLVMFunctionType::get(builder.getType<LLVM::LLVMVoidType>(),
                                    {pointer, pointer, builder.getI32Type()}));
    symbols.insert(fail);
  }
  std::string text = assertion.getMsg().str() + '\0';
  auto message = LLVM::GlobalOp::create(
      builder, LLVM::LLVMArrayType::get(builder.getI8Type(), text.size()),
      /*isConstant=*/true, LLVM::Linkage::Internal, "assert_message",
      builder.getStringAttr(text));
  symbols.insert(message);

  builder.setInsertionPoint(assertion);
  auto choice = scf::IfOp::create(builder, assertion.getArg(),
                                  /*withElseRegion=*/true);
  builder.setInsertionPointToStart(choice.elseBlock());
  Value address = LLVM::AddressOfOp::create(builder, message),
        noLine = LLVM::ConstantOp::create(builder, builder.getI32Type(), 0);
  LLVM::CallOp::create(builder, fail, ValueRange{address, address, noLine});
  assertion.erase();
}

/// AMD's lowering is right only for a width that is a power of two.
static void roundUpWidth(gpu::ShuffleOp shuffle) {
  Value width = shuffle.getWidth(), offset = shuffle.getOffset();
  if (APInt known;
      matchPattern(width, m_ConstantInt(&known)) && known.isPowerOf2())
    return;
  ImplicitLocOpBuilder builder(shuffle.getLoc(), shuffle);
  // All the bits of a lane's number within the rounded width.
  Value one = arith::ConstantIntOp::create(builder, 1, 32);
  Value mask = arith::SubIOp::create(builder, width, one);
  for (int64_t shift : {1, 2, 4})
    mask = arith::OrIOp::create(
        builder, mask,
        arith::ShRUIOp::create(
            builder, mask, arith::ConstantIntOp::create(builder, shift, 32)));
  shuffle.getWidthMutable().assign(arith::AddIOp::create(builder, mask, one));

  Value lane =
      arith::IndexCastOp::create(builder, builder.getI32Type(),
                                 gpu::LaneIdOp::create(builder, IntegerAttr()));
  Value source = offset;
  if (shuffle.getMode() == gpu::ShuffleMode::XOR)
    source = arith::XOrIOp::create(builder, lane, offset);
  else if (shuffle.getMode() == gpu::ShuffleMode::DOWN)
    source = arith::AddIOp::create(builder, lane, offset);
  else if (shuffle.getMode() == gpu::ShuffleMode::UP)
    source = arith::SubIOp::create(builder, lane, offset);
  Value isWithin = arith::CmpIOp::create(
      builder, arith::CmpIPredicate::ult,
      arith::AndIOp::create(builder, source, mask), width);
  builder.setInsertionPointAfter(shuffle);
  auto isValid = arith::AndIOp::create(builder, shuffle.getValid(), isWithin);
  shuffle.getValid().replaceAllUsesExcept(isValid, isValid);
}

/// Upstream lowers this only for SPIR-V.
static void countSubgroups(gpu::NumSubgroupsOp count, unsigned lanes) {
  ImplicitLocOpBuilder builder(count.getLoc(), count);
  Value threads = gpu::BlockDimOp::create(builder, gpu::Dimension::x);
  for (gpu::Dimension other : {gpu::Dimension::y, gpu::Dimension::z})
    threads = arith::MulIOp::create(builder, threads,
                                    gpu::BlockDimOp::create(builder, other));
  count->replaceAllUsesWith(arith::CeilDivUIOp::create(
      builder, threads, arith::ConstantIndexOp::create(builder, lanes)));
  count.erase();
}

/// The pass puts its functions beside the `gpu.module`, where a kernel cannot
/// call them.
static void outlineIntegerPowers(Operation *gpuModule) {
  auto root = cast<ModuleOp>(gpuModule->getParentOp());
  auto passes = PassManager::on<ModuleOp>(root.getContext());
  passes.enableVerifier(false);
  passes.addPass(createConvertMathToFuncs());
  // What is left is reported by the conversion.
  (void)passes.run(root);
  Block &body = gpuModule->getRegion(0).front();
  for (Operation &op : llvm::make_early_inc_range(root.getOps()))
    if (&op != gpuModule)
      op.moveBefore(&body, body.end());
}

/// The passes for these are either only tests, or only for `func.func`.
static void expandWithPatterns(ArrayRef<Operation *> ops, unsigned lanes) {
  RewritePatternSet patterns(ops.front()->getContext());
  populateGpuAllReducePatterns(patterns);
  populateGpuSubgroupIdPatterns(patterns);
  populateGpuBreakDownSubgroupReducePatterns(patterns, 32, /*benefit=*/2);
  populateGpuLowerSubgroupReduceToShufflePatterns(patterns, lanes);
  populateGpuLowerClusteredSubgroupReduceToShufflePatterns(patterns, lanes);
  vector::populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
  vector::populateVectorMultiReductionLoweringPatterns(
      patterns, vector::VectorMultiReductionLowering::InnerParallel);
  // What is left is reported by the conversion.
  (void)applyOpPatternsGreedily(
      ops, std::move(patterns),
      GreedyRewriteConfig().setStrictness(
          GreedyRewriteStrictness::ExistingAndNewOps));
}

void rewriteDeviceOps(Operation *gpuModule, const Target &target) {
  gpuModule->getContext()
      ->loadDialect<arith::ArithDialect, scf::SCFDialect,
                    vector::VectorDialect>();
  gpuModule->getContext()->getOrLoadDialect("index");
  gpuModule->walk(widenPrintedIntegers);
  bool isAmd = llvm::Triple(target.triple).isAMDGCN();
  unsigned lanes = warpSizeOf(isAmd, target.cpu, target.features);
  gpuModule->walk(
      [&](gpu::NumSubgroupsOp count) { countSubgroups(count, lanes); });
  if (isAmd) {
    SymbolTable symbols(gpuModule);
    gpuModule->walk(
        [&](cf::AssertOp assertion) { lowerAssertion(assertion, symbols); });
  }
  SmallVector<Operation *> expanded;
  bool hasIntegerPower = false;
  gpuModule->walk([&](Operation *op) {
    hasIntegerPower |= op->getName().getStringRef() == "math.ipowi";
    if (llvm::is_contained<StringRef>({"gpu.subgroup_id", "gpu.subgroup_reduce",
                                       "vector.mask", "vector.multi_reduction"},
                                      op->getName().getStringRef()))
      expanded.push_back(op);
    if (auto function = isAmd && isa<gpu::AllReduceOp>(op)
                            ? op->getParentOfType<gpu::GPUFuncOp>()
                            : nullptr;
        function && !llvm::is_contained(expanded, function))
      expanded.push_back(function);
  });
  if (!expanded.empty())
    expandWithPatterns(expanded, lanes);
  if (isAmd)
    gpuModule->walk(roundUpWidth);
  if (hasIntegerPower)
    outlineIntegerPowers(gpuModule);
}

/// `gpu-to-llvm` takes an op only if it is on exactly one stream.
static void putOnOneStream(gpu::AsyncOpInterface op) {
  auto allocation = dyn_cast<gpu::AllocOp>(*op);
  size_t dependencies = op.getAsyncDependencies().size();
  if (isa<gpu::WaitOp>(op) || (allocation && allocation.getHostShared()) ||
      (op.getAsyncToken() ? dependencies == 1
                          : dependencies == 0 && isa<gpu::LaunchFuncOp>(op)))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Type token = builder.getType<gpu::AsyncTokenType>();
  Value stream = gpu::WaitOp::create(builder, token, op.getAsyncDependencies())
                     .getAsyncToken();

  // The dependencies are each op's first operands, and the token is its last
  // result.
  OperationState state(op.getLoc(), op->getName());
  state.addOperands(stream);
  state.addOperands(op->getOperands().drop_front(dependencies));
  state.addTypes(op->getResultTypes());
  if (!op.getAsyncToken())
    state.addTypes(token);
  state.attributes = op->getAttrDictionary();
  constexpr StringRef kSegments = "operandSegmentSizes";
  if (auto written = op->getAttrOfType<DenseI32ArrayAttr>(kSegments)) {
    SmallVector<int32_t> sizes(written.asArrayRef());
    sizes.front() = 1;
    state.attributes.set(kSegments, builder.getDenseI32ArrayAttr(sizes));
  }
  Operation *onStream = builder.create(state);
  if (!op.getAsyncToken())
    gpu::WaitOp::create(builder, Type(), onStream->getResults().back());
  op->replaceAllUsesWith(
      onStream->getResults().take_front(op->getNumResults()));
  op->erase();
}

/// `gpu-to-llvm` passes these ops' pointers as they are to functions that take
/// generic ones.
static void castToGenericSpace(Operation *op) {
  if (!isa<gpu::AllocOp, gpu::DeallocOp, gpu::MemsetOp>(op))
    return;
  auto genericTypeOf = [](Value value) -> MemRefType {
    auto type = dyn_cast<MemRefType>(value.getType());
    if (!type || !type.getMemorySpace())
      return nullptr;
    return MemRefType::Builder(type).setMemorySpace({});
  };
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  for (OpOperand &operand : op->getOpOperands())
    if (MemRefType generic = genericTypeOf(operand.get()))
      operand.set(
          memref::MemorySpaceCastOp::create(builder, generic, operand.get()));
  builder.setInsertionPointAfter(op);
  for (Value result : op->getResults())
    if (MemRefType generic = genericTypeOf(result)) {
      auto back =
          memref::MemorySpaceCastOp::create(builder, result.getType(), result);
      result.replaceAllUsesExcept(back, back);
      result.setType(generic);
    }
}

void rewriteHostOps(Operation *module) {
  module->getContext()->loadDialect<gpu::GPUDialect, memref::MemRefDialect>();
  module->walk(castToGenericSpace);
  module->walk(putOnOneStream);
  // Only the conversions of kernels know this address space. It has the same
  // number for both vendors.
  AttrTypeReplacer replacer;
  replacer.addReplacement([](gpu::AddressSpaceAttr space) -> Attribute {
    if (space.getValue() != gpu::AddressSpace::Global)
      return space;
    return Builder(space.getContext()).getI64IntegerAttr(1);
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

} // namespace llvmlsp
