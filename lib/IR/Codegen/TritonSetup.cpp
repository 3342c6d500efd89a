#include "Codegen/TritonSetup.h"

#include "Target/TargetLayout.h"
#include "Target/Triton.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetOptions.h"
#include "llvm/TargetParser/TargetParser.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"

namespace llvmlsp {
namespace {

constexpr uint32_t kCodeObjectVersion = 500;

/// Defines the constants that AMD's device libraries read.
void configureDeviceLibraries(llvm::Module &module, const Target &target,
                              const TritonLaunch &launch) {
  constexpr unsigned kConstantSpace = 4;
  auto define = [&](StringRef name, unsigned bits, uint32_t value) {
    if (module.getNamedValue(name))
      return;
    auto *type = llvm::IntegerType::get(module.getContext(), bits);
    auto *constant = new llvm::GlobalVariable(
        module, type, /*isConstant=*/true,
        llvm::GlobalValue::LinkOnceODRLinkage,
        llvm::ConstantInt::get(type, value), name, /*InsertBefore=*/nullptr,
        llvm::GlobalValue::NotThreadLocal, kConstantSpace);
    constant->setVisibility(llvm::GlobalValue::ProtectedVisibility);
  };
  llvm::AMDGPU::IsaVersion isa = llvm::AMDGPU::getIsaVersion(target.cpu);
  define("__oclc_ISA_version", 32,
         isa.Major * 1000 + isa.Minor * 100 + isa.Stepping);
  define("__oclc_ABI_version", 32, kCodeObjectVersion);
  define("__oclc_finite_only_opt", 8, 0);
  define("__oclc_unsafe_math_opt", 8, 0);
  define("__oclc_correctly_rounded_sqrt32", 8, 1);
  define("__oclc_wavefrontsize64", 8, launch.threadsPerWarp == 64);
}

void makeHipKernel(llvm::Function &kernel, const TritonLaunch &launch) {
  kernel.setCallingConv(llvm::CallingConv::AMDGPU_KERNEL);
  kernel.removeFnAttr("nvvm.reqntid");
  kernel.addFnAttr("amdgpu-flat-work-group-size",
                   "1," + std::to_string(launch.warps * launch.threadsPerWarp));
  kernel.addFnAttr("uniform-work-group-size", "true");
  // Such arguments are in registers when the kernel starts.
  for (llvm::Argument &argument : kernel.args())
    if (!argument.hasByRefAttr() && !argument.hasByValAttr() &&
        !argument.hasNestAttr())
      argument.addAttr(llvm::Attribute::InReg);
}

/// Replaces a phi of a struct by one phi for each field. Triton carries whole
/// tensors around a loop as structs, which the optimiser leaves alone.
struct SplitStructPhis : llvm::PassInfoMixin<SplitStructPhis> {
  static StringRef name() { return "BreakStructPhiNodesPass"; }

  static llvm::PreservedAnalyses run(llvm::Function &function,
                                     llvm::FunctionAnalysisManager &) {
    SmallVector<llvm::PHINode *> phis;
    for (llvm::BasicBlock &block : function)
      for (llvm::PHINode &phi : block.phis())
        if (phi.getType()->isStructTy() && canSplit(phi))
          phis.push_back(&phi);
    llvm::for_each(phis, split);
    return phis.empty() ? llvm::PreservedAnalyses::all()
                        : llvm::PreservedAnalyses::none();
  }

  /// There is no place to take an `invoke`'s result apart before its edge.
  static bool canSplit(const llvm::PHINode &phi) {
    return llvm::all_of(phi.blocks(), [](const llvm::BasicBlock *from) {
      return llvm::isa<llvm::BranchInst, llvm::SwitchInst>(
          from->getTerminator());
    });
  }

  static void split(llvm::PHINode *whole) {
    llvm::IRBuilder<> before(whole);
    llvm::IRBuilder<> after(&*whole->getParent()->getFirstInsertionPt());
    llvm::Value *rebuilt = llvm::UndefValue::get(whole->getType());
    for (auto [index, type] : llvm::enumerate(whole->getType()->subtypes())) {
      auto field = static_cast<unsigned>(index);
      llvm::PHINode *part =
          before.CreatePHI(type, whole->getNumIncomingValues());
      for (auto [value, from] :
           llvm::zip(whole->incoming_values(), whole->blocks()))
        // Two edges from one block must bring the same value.
        part->addIncoming(part->getBasicBlockIndex(from) >= 0
                              ? part->getIncomingValueForBlock(from)
                              : llvm::IRBuilder<>(from->getTerminator())
                                    .CreateExtractValue(value, field),
                          from);
      rebuilt = after.CreateInsertValue(rebuilt, part, field);
    }
    whole->replaceAllUsesWith(rebuilt);
    whole->eraseFromParent();
  }
};

} // namespace

void finishAsTritonDoes(mlir::Operation *source, const Target &target,
                        llvm::Module &module) {
  if (!target.isTriton)
    return;
  setTripleAndLayout(module, target);
  module.setDataLayout(dataLayoutOf(target));
  if (module.getTargetTriple().isNVPTX()) {
    // With this, libdevice flushes denormal numbers to zero.
    module.setModuleFlag(llvm::Module::Override, "nvvm-reflect-ftz",
                         uint32_t{1});
    return;
  }

  TritonLaunch launch = tritonLaunchAround(source);
  module.setModuleFlag(llvm::Module::Error, "amdhsa_code_object_version",
                       kCodeObjectVersion);
  // On HIP too, Triton marks kernels with `nvvm.kernel`.
  for (llvm::Function &function : module)
    if (function.getCallingConv() == llvm::CallingConv::PTX_Kernel)
      makeHipKernel(function, launch);
  if (llvm::any_of(module, [](const llvm::Function &each) {
        return each.getName().starts_with("__ocml_") ||
               each.getName().starts_with("__ockl_");
      }))
    configureDeviceLibraries(module, target, launch);
}

void addTritonPasses(llvm::PassBuilder &builder) {
  builder.registerVectorizerStartEPCallback(
      [](llvm::FunctionPassManager &passes, llvm::OptimizationLevel level) {
        if (level == llvm::OptimizationLevel::O0)
          return;
        passes.addPass(SplitStructPhis());
        passes.addPass(llvm::InstCombinePass());
      });
}

void setOptionsAsTritonDoes(llvm::TargetOptions &options,
                            std::optional<llvm::Reloc::Model> &relocation) {
  // Triton also sets `NoNaNsFPMath`, which each function's attributes undo.
  options.AllowFPOpFusion = llvm::FPOpFusion::Fast;
  options.TrapUnreachable = true;
  relocation = relocation.value_or(llvm::Reloc::PIC_);
}

bool markCalleesAsTritonDoes(llvm::Module &module) {
  bool hasCallee = false;
  for (llvm::Function &function : module)
    if (!function.isDeclaration() && !function.use_empty() &&
        !function.hasFnAttribute(llvm::Attribute::NoInline)) {
      function.addFnAttr(llvm::Attribute::AlwaysInline);
      hasCallee = true;
    }
  return hasCallee;
}

TritonFlags::TritonFlags(const Target &target) {
  if (!target.isTriton)
    return;
  for (StringRef name : {"nvptx-short-ptr", "nvptx-mad-wide-opt"})
    if (auto *flag = static_cast<llvm::cl::opt<bool> *>(
            llvm::cl::getRegisteredOptions().lookup(name));
        flag && !std::exchange(flag->getValue(), true))
      turnedOn.push_back(&flag->getValue());
}

TritonFlags::~TritonFlags() {
  for (bool *flag : turnedOn)
    *flag = false;
}

} // namespace llvmlsp
