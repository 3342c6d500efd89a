#include "Translate/Lowering.h"
#include "Translate/Prepare.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/TargetParser/Triple.h"

namespace llvmlsp {

using namespace mlir;

std::string defaultPipeline(Operation *module, StringRef triple) {
  bool isDevice = module->getName().getStringRef() == "gpu.module";
  llvm::StringSet<> present;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // A nested module is translated on its own, or not at all.
    if (op != module && op == enclosingModule(op))
      return WalkResult::skip();
    StringRef dialect = op->getName().getDialectNamespace();
    if (op != module && op->isRegistered() &&
        (!hasTranslation(op) || (isDevice && dialect == "gpu")))
      present.insert_range(ArrayRef{dialect, op->getName().getStringRef()});
    return WalkResult::advance();
  });
  if (present.empty())
    return "";

  // Several of these passes also fold and delete, which would leave ops with no
  // IR to show. So each runs only if something needs it.
  SmallVector<StringRef> passes;
  auto add = [&](StringRef pass, ArrayRef<StringRef> triggers) {
    if (llvm::any_of(triggers,
                     [&](StringRef name) { return present.contains(name); }))
      passes.push_back(pass);
  };
  add("func.func(lower-vector-mask)", {"vector.mask"});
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
  passes.append({"lower-affine", "convert-scf-to-cf"});
  add("convert-vector-to-llvm", {"vector"});
  if (llvm::Triple target(triple); isDevice && target.isNVPTX())
    passes.push_back("gpu.module(convert-gpu-to-nvvm)");
  else if (isDevice && target.isAMDGPU())
    passes.push_back("gpu.module(convert-gpu-to-rocdl)");
  add("convert-math-to-llvm", {"math"});
  add("convert-math-to-libm", {"math.erf", "math.erfc", "math.cbrt",
                               "math.asinh", "math.acosh", "math.atanh"});
  passes.append({"convert-to-llvm", "reconcile-unrealized-casts"});
  passes.erase(llvm::unique(passes), passes.end());
  return llvm::join(passes, ",");
}

} // namespace llvmlsp
