// Names that depend on the target.
#include "Base/Markdown.h"
#include "Base/Spelling.h"
#include "Parse/Errors.h"
#include "Queries/Completion/Topics.h"
#include "Target/Subtarget.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/LLVMContext.h"

namespace llvmlsp {
namespace {

using llvm::Triple;

/// Without a target, any backend's names may be meant.
SmallVector<const Subtarget *> subtargetsFor(Backends &backends,
                                             StringRef triple) {
  if (const Subtarget *subtarget = backends.find(triple))
    return {subtarget};
  return SmallVector<const Subtarget *>(backends.all());
}

template <typename Enum>
void addTripleParts(StringRef prefix, Enum last, StringRef (*nameOf)(Enum),
                    StringRef detail, Completions &out) {
  for (int i = 0; i <= last; ++i)
    out.push_back({(prefix + nameOf(static_cast<Enum>(i))).str(),
                   Completion::Keyword, detail.str()});
}

} // namespace

Completions completeTriples(Backends &backends, StringRef typed) {
  Completions found;
  StringRef prefix = typed.take_front(typed.rfind('-') + 1);
  switch (typed.count('-')) {
  case 0:
    for (StringRef usual :
         {"x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc",
          "aarch64-unknown-linux-gnu", "arm64-apple-macosx",
          "riscv64-unknown-linux-gnu", "nvptx64-nvidia-cuda",
          "amdgcn-amd-amdhsa", "wasm32-unknown-unknown"})
      found.push_back({usual.str(), Completion::Keyword, "triple"});
    addTripleParts(prefix, Triple::LastArchType, Triple::getArchTypeName,
                   "architecture", found);
    std::erase_if(found, [&](const Completion &each) {
      return !backends.find(each.text);
    });
    break;
  case 1:
    addTripleParts(prefix, Triple::LastVendorType, Triple::getVendorTypeName,
                   "vendor", found);
    break;
  case 2:
    addTripleParts(prefix, Triple::LastOSType, Triple::getOSTypeName, "system",
                   found);
    break;
  default:
    addTripleParts(prefix, Triple::LastEnvironmentType,
                   Triple::getEnvironmentTypeName, "environment", found);
  }
  return found;
}

Completions completeCpus(Backends &backends, StringRef triple) {
  Completions found;
  for (const Subtarget *subtarget : subtargetsFor(backends, triple))
    for (const Subtarget::Cpu &cpu : subtarget->cpus())
      found.push_back(
          {cpu.name.str(), Completion::Keyword, subtarget->name().str()});
  return found;
}

Completions completeFeatures(Backends &backends, StringRef typed,
                             StringRef triple) {
  Completions found;
  StringRef sign = typed.starts_with("-") ? "-" : "+";
  for (const Subtarget *subtarget : subtargetsFor(backends, triple))
    for (const Subtarget::Feature &feature : subtarget->features())
      found.push_back({(sign + feature.name).str(), Completion::Keyword,
                       subtarget->name().str(),
                       Markdown::escaped(feature.description)});
  return found;
}

Completions completeIntrinsics(StringRef typed, StringRef triple) {
  namespace Intrinsic = llvm::Intrinsic;
  std::string own =
      "llvm." + Triple::getArchTypePrefix(Triple(triple).getArch()).str() + ".";
  std::vector<Intrinsic::ID> matches;
  for (Intrinsic::ID id = 1; id < Intrinsic::num_intrinsics; ++id) {
    StringRef name = Intrinsic::getBaseName(id);
    if ((triple.empty() || !Intrinsic::isTargetIntrinsic(id) ||
         name.starts_with(own)) &&
        fuzzyMatches(typed, name))
      matches.push_back(id);
  }
  std::ranges::stable_partition(matches, [&](Intrinsic::ID id) {
    return Intrinsic::getBaseName(id).contains(typed);
  });

  llvm::LLVMContext context;
  Completions found;
  for (Intrinsic::ID id : ArrayRef(matches).take_front(kMostCompletions))
    found.push_back({Intrinsic::getBaseName(id).str(), Completion::Function,
                     Intrinsic::isOverloaded(id)
                         ? "overloaded"
                         : printed(*Intrinsic::getType(context, id))});
  return found;
}

} // namespace llvmlsp
