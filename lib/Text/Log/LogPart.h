#pragma once

#include "Base/Basics.h"

#include "llvm/Support/Error.h"

#include <functional>

namespace llvmlsp {

/// One file of a log.
struct LogPart {
  std::string name;
  /// Fills as much of the buffer as there is from that offset on. Any thread
  /// may call it.
  std::function<llvm::Expected<size_t>(uint64_t, llvm::MutableArrayRef<char>)>
      read;
};
using Log = std::vector<LogPart>;

Log logOfText(std::string name, std::string text);

} // namespace llvmlsp
