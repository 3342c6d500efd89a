#include "Parse/StandInDialect.h"
#include "Translate/Lowering.h"
#include "Translate/Prepare.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/TargetParser/Triple.h"

namespace llvmlsp {

using namespace mlir;

namespace {

// These stand beside the names of dialects and ops in a survey.
constexpr StringRef kTensors = "tensors";
constexpr StringRef kElementwiseTensors = "elementwise ops on tensors";
constexpr StringRef kUnknownTensors = "tensors of another dialect";
constexpr StringRef kAliasedTensors = "tensors that may alias";
constexpr StringRef kComplexFunctions = "complex functions";

/// MLIR calls a function for each lane of these, and for a scalable vector it
/// leaves out all but the first few.
constexpr std::array<StringRef, 6> kLibmOps = {"math.erf",   "math.erfc",
                                               "math.cbrt",  "math.asinh",
                                               "math.acosh", "math.atanh"};
constexpr StringRef kIntegerPower = "math.ipowi";

bool isScalable(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && vector.isScalable();
}

bool hasEncoding(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.getEncoding();
}

bool touches(Operation *op, function_ref<bool(Type)> isMeant) {
  auto holdsOne = [&](TypeRange types) { return llvm::any_of(types, isMeant); };
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    return holdsOne(function.getArgumentTypes()) ||
           holdsOne(function.getResultTypes());
  return holdsOne(op->getOperandTypes()) || holdsOne(op->getResultTypes());
}

/// `convert-to-llvm` takes only the plain arithmetic of complex numbers.
bool isComplexFunction(StringRef name) {
  return name.consume_front("complex.") &&
         !llvm::is_contained({"abs", "add", "constant", "create", "div", "im",
                              "mul", "re", "sub"},
                             name);
}

bool isDevice(Operation *module) {
  return module->getName().getStringRef() == "gpu.module";
}

/// Returns what in the module is still to be lowered.
llvm::StringSet<> survey(Operation *module) {
  llvm::StringSet<> present, onScalable;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == module)
      return WalkResult::advance();
    // A nested module is translated on its own, or not at all.
    if (op == enclosingModule(op))
      return WalkResult::skip();
    StringRef name = op->getName().getStringRef(),
              dialect = op->getName().getDialectNamespace();
    if (op->isRegistered() &&
        (!hasTranslation(op) || (dialect == "gpu" && isDevice(module))))
      present.insert_range(ArrayRef{dialect, name});
    if (touches(op, [](Type type) { return isa<TensorType>(type); })) {
      bool isUnknown =
          !op->isRegistered() || isStandIn(op) || touches(op, hasEncoding);
      present.insert(isUnknown ? kUnknownTensors : kTensors);
      if (OpTrait::hasElementwiseMappableTraits(op))
        present.insert(kElementwiseTensors);
      if (name == "bufferization.to_tensor" && !op->hasAttr("restrict"))
        present.insert(kAliasedTensors);
    }
    if (touches(op, isScalable))
      onScalable.insert(name);
    if (isComplexFunction(name))
      present.insert(kComplexFunctions);
    return WalkResult::advance();
  });
  // Only their own dialect knows what Triton's tensors, or sparse ones, become.
  if (present.erase(kUnknownTensors))
    for (StringRef each : {kTensors, kElementwiseTensors, StringRef("tosa")})
      present.erase(each);
  for (ArrayRef<StringRef> ofOnePass :
       {ArrayRef<StringRef>(kLibmOps), ArrayRef(kIntegerPower)})
    if (llvm::any_of(ofOnePass,
                     [&](StringRef name) { return onScalable.contains(name); }))
      for (StringRef name : ofOnePass)
        present.erase(name);
  return present;
}

/// No pass frees these buffers: upstream's deallocation refuses a module that
/// frees some of its own, and would hide the leaks of one that does not.
/// An aligned buffer would have spare bytes, which hide a small overrun.
std::string bufferization(bool mayAlias) {
  return std::string("one-shot-bufferize{bufferize-function-boundaries "
                     "function-boundary-type-conversion=identity-layout-map "
                     "allow-return-allocs-from-loops allow-unknown-ops "
                     "buffer-alignment=0") +
         (mayAlias ? " copy-before-write}" : "}");
}

} // namespace

std::string defaultPipeline(Operation *module, StringRef triple) {
  GpuPasses gpu;
  if (llvm::Triple target(triple); isDevice(module) && target.isNVPTX())
    gpu.forDevice = "gpu.module(convert-gpu-to-nvvm)";
  else if (isDevice(module) && target.isAMDGPU())
    gpu.forDevice = "gpu.module(convert-gpu-to-rocdl)";
  return defaultPipeline(module, gpu);
}

std::string defaultPipeline(Operation *module, const GpuPasses &gpu) {
  llvm::StringSet<> present = survey(module);
  if (present.empty() && gpu.forHost.empty())
    return "";

  // Several of these passes also fold and delete, which would leave ops with no
  // IR to show and faults with no op to run. So each runs only if something
  // needs it: one of `triggers`, which an earlier pass may have `left`.
  SmallVector<std::string> passes = {gpu.first};
  auto add = [&](StringRef pass, ArrayRef<StringRef> triggers,
                 ArrayRef<StringRef> left = {}) {
    if (llvm::none_of(triggers,
                      [&](StringRef name) { return present.contains(name); }))
      return;
    passes.push_back(pass.str());
    present.insert_range(left);
  };
  add("tosa-to-scf,func.func(tosa-to-linalg-named),func.func(tosa-to-linalg),"
      "tosa-to-arith{include-apply-rescale},tosa-to-tensor",
      {"tosa"}, {kElementwiseTensors, "math", "math.erf"});
  add("convert-elementwise-to-linalg", {kElementwiseTensors});
  add(bufferization(present.contains(kAliasedTensors)), {kTensors},
      {"linalg", "memref.subview"});
  // Before this point, MLIR would fold a read of a tensor that has just been
  // written, and lose the `vector.mask` around it.
  add("func.func(lower-vector-mask)", {"vector.mask"});
  add("convert-bufferization-to-memref",
      {"bufferization.clone", "bufferization.dealloc"});
  add("convert-linalg-to-loops", {"linalg"}, {"affine"});
  add("func.func(lower-vector-multi-reduction)", {"vector.multi_reduction"});
  add("lower-affine", {"affine"});
  add("convert-vector-to-scf",
      {"vector.transfer_read", "vector.transfer_write", "vector.print",
       "affine.vector_load", "affine.vector_store"});
  add("expand-strided-metadata",
      {"memref.subview", "memref.expand_shape", "memref.collapse_shape"});
  add("expand-realloc", {"memref.realloc"});
  add("arith-expand",
      {"arith.ceildivsi", "arith.ceildivui", "arith.floordivsi"});
  add("convert-complex-to-standard", {kComplexFunctions}, {"math"});
  add("math-expand-ops{ops=clampf}", {"math.clampf"});
  add("convert-math-to-funcs", {kIntegerPower}, {"vector"});
  passes.append({"lower-affine", "convert-scf-to-cf"});
  add("convert-vector-to-llvm", {"vector"});
  passes.push_back(gpu.forDevice);
  add("convert-math-to-llvm", {"math"});
  add("convert-math-to-libm", kLibmOps);
  passes.append({gpu.forHost, "convert-to-llvm", "reconcile-unrealized-casts"});
  llvm::erase(passes, "");
  passes.erase(llvm::unique(passes), passes.end());
  return llvm::join(passes, ",");
}

} // namespace llvmlsp
