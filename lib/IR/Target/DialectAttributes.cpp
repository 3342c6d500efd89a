#include "Target/DialectAttributes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
// The whole headers would declare hundreds of ops too.
#include "mlir/Dialect/LLVMIR/NVVMOpsDialect.h.inc"
#include "mlir/Dialect/LLVMIR/ROCDLOpsDialect.h.inc"

namespace llvmlsp {

ArrayRef<StringRef> moduleAttributeNames() {
  using Dialect = mlir::LLVM::LLVMDialect;
  static const StringRef kNames[] = {Dialect::getTargetTripleAttrName(),
                                     Dialect::getDataLayoutAttrName(),
                                     Dialect::getTargetAttrName(),
                                     Dialect::getIdentAttrName(),
                                     Dialect::getCommandlineAttrName(),
                                     Dialect::getModuleLevelAsmAttrName(),
                                     Dialect::getDependentLibrariesAttrName()};
  return kNames;
}

ArrayRef<StringRef> gpuAttributeNames() {
  using Nvvm = mlir::NVVM::NVVMDialect;
  using Rocdl = mlir::ROCDL::ROCDLDialect;
  static const StringRef kNames[] = {
      Nvvm::getKernelFuncAttrName(),
      Nvvm::getMaxntidAttrName(),
      Nvvm::getReqntidAttrName(),
      Nvvm::getClusterDimAttrName(),
      Nvvm::getClusterMaxBlocksAttrName(),
      Nvvm::getMinctasmAttrName(),
      Nvvm::getMaxnregAttrName(),
      Nvvm::getGridConstantAttrName(),
      Nvvm::getBlocksAreClustersAttrName(),
      Rocdl::getKernelFuncAttrName(),
      Rocdl::getFlatWorkGroupSizeAttrName(),
      Rocdl::getReqdWorkGroupSizeAttrName(),
      Rocdl::getUniformWorkGroupSizeAttrName(),
      Rocdl::MaxFlatWorkGroupSizeAttrHelper::getNameStr(),
      Rocdl::WavesPerEuAttrHelper::getNameStr(),
      Rocdl::UnsafeFpAtomicsAttrHelper::getNameStr(),
      Rocdl::LastUseAttrHelper::getNameStr(),
      Rocdl::NoRemoteMemoryAttrHelper::getNameStr(),
      Rocdl::NoFineGrainedMemoryAttrHelper::getNameStr(),
      Rocdl::IgnoreDenormalModeAttrHelper::getNameStr()};
  return kNames;
}

} // namespace llvmlsp
