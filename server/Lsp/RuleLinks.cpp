#include "Lsp/RuleLinks.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LSP/Protocol.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

std::optional<std::string> ruleLink(Code code) {
  static const std::string executable = llvm::sys::fs::getMainExecutable(
      "mlir-llvm-lsp", reinterpret_cast<void *>(&ruleLink));
  llvm::SmallString<256> page(llvm::sys::path::parent_path(executable));
  llvm::sys::path::append(page, "../share/doc/mlir-llvm-lsp/rules",
                          spellingOf(code) + ".md");
  llvm::sys::path::remove_dots(page, /*remove_dot_dot=*/true);
  if (!llvm::sys::fs::exists(page))
    return std::nullopt;
  auto uri = llvm::expectedToOptional(llvm::lsp::URIForFile::fromFile(page));
  return uri ? std::optional(uri->uri().str()) : std::nullopt;
}

} // namespace llvmlsp
