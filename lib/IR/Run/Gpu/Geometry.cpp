#include "Run/Gpu/Geometry.h"

#include "Base/Target.h"
#include "Target/WarpSize.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp::run {

using namespace llvm;

bool isKernel(const Function &function) {
  return !isCallableCC(function.getCallingConv()) ||
         function.getCallingConv() == CallingConv::PTX_Kernel;
}

Device Device::of(const Function &kernel, const Target &target) {
  if (!kernel.getParent()->getTargetTriple().isAMDGCN() &&
      kernel.getCallingConv() != CallingConv::AMDGPU_KERNEL)
    return {};
  auto said = [&](StringRef key, StringRef otherwise) {
    Attribute own = kernel.getFnAttribute(key);
    return own.isValid() ? own.getValueAsString() : otherwise;
  };
  return {/*isAmd=*/true,
          warpSizeOf(/*isAmd=*/true, said("target-cpu", target.cpu),
                     said("target-features", target.features))};
}

/// Triton gives a kernel for AMD these too, as if a wave had 32 lanes.
static std::optional<Coordinates> sizeForNvidia(const Function &kernel,
                                                StringRef key) {
  Attribute attribute = kernel.getFnAttribute(key);
  std::array<uint32_t, 3> size = {1, 1, 1};
  if (!attribute.isValid() || kernel.getParent()->getTargetTriple().isAMDGCN())
    return std::nullopt;
  SmallVector<StringRef> texts;
  attribute.getValueAsString().split(texts, ',');
  for (auto [length, text] : zip(size, texts))
    if (!to_integer(text.trim(), length))
      return std::nullopt;
  return Coordinates{size[0], size[1], size[2]};
}

std::optional<Coordinates> requiredBlockOf(const Function &kernel) {
  const MDNode *size = kernel.getMetadata("reqd_work_group_size");
  if (!size || size->getNumOperands() != 3)
    return sizeForNvidia(kernel, "nvvm.reqntid");
  auto length = [&](unsigned index) {
    return static_cast<uint32_t>(
        mdconst::extract<ConstantInt>(size->getOperand(index))->getZExtValue());
  };
  return Coordinates{length(0), length(1), length(2)};
}

std::optional<Coordinates> largestBlockOf(const Function &kernel) {
  return sizeForNvidia(kernel, "nvvm.maxntid");
}

std::string objectionTo(const KernelLaunch &launch, const Function &kernel) {
  auto text = [](Coordinates size) {
    return formatv("{0},{1},{2}", size.x, size.y, size.z).str();
  };
  uint64_t threads = volumeOf(launch.block), blocks = volumeOf(launch.grid);
  if (threads == 0 || threads > kMostBlockThreads)
    return formatv("a block has 1 to {0:N} threads, not {1}", kMostBlockThreads,
                   text(launch.block));
  if (blocks == 0 || !isUInt<31>(blocks))
    return formatv("a grid has 1 to {0:N} blocks, not {1}", maxUIntN(31),
                   text(launch.grid));
  if (launch.sharedBytes > kMostSharedBytes)
    return formatv(
        "a block has at most {0:N} bytes of shared memory, not {1:N}",
        kMostSharedBytes, launch.sharedBytes);
  if (auto required = requiredBlockOf(kernel);
      required && required != launch.block)
    return formatv("@{0} requires a block of {1}, not {2}", kernel.getName(),
                   text(*required), text(launch.block));
  if (auto largest = largestBlockOf(kernel);
      largest && threads > volumeOf(*largest))
    return formatv("@{0} allows {1:N} threads in a block, not {2:N}",
                   kernel.getName(), volumeOf(*largest), threads);
  return "";
}

} // namespace llvmlsp::run
