#include "Log/LogPart.h"

#include <memory>

namespace llvmlsp {

Log logOfText(std::string name, std::string text) {
  auto shared = std::make_shared<const std::string>(std::move(text));
  return {{std::move(name),
           [shared](uint64_t offset, llvm::MutableArrayRef<char> buffer) {
             StringRef bytes = StringRef(*shared).substr(offset, buffer.size());
             llvm::copy(bytes, buffer.begin());
             return llvm::Expected<size_t>(bytes.size());
           }}};
}

} // namespace llvmlsp
