#pragma once

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

namespace llvmlsp {

/// The last line of stderr, if that is a terminal.
class ProgressLine {
public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine &) = delete;
  ~ProgressLine() { clear(); }

  void show(const std::string &line) {
    if (!llvm::sys::Process::StandardErrIsDisplayed())
      return;
    llvm::errs() << '\r' << llvm::left_justify(line, width);
    width = std::max(width, line.size());
  }

  /// Call it before printing anything else.
  void clear() {
    if (width > 0)
      llvm::errs() << '\r' << std::string(std::exchange(width, 0), ' ') << '\r';
  }

private:
  size_t width = 0;
};

} // namespace llvmlsp
