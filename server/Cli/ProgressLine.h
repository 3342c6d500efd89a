#pragma once

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

namespace llvmlsp {

/// A count of files on the last line of stderr, if that is a terminal.
class ProgressLine {
public:
  explicit ProgressLine(size_t total) : total(total) {}
  ProgressLine(const ProgressLine &) = delete;
  ~ProgressLine() { clear(); }

  void show(size_t done) {
    if (total < 2 || !llvm::sys::Process::StandardErrIsDisplayed())
      return;
    std::string line = llvm::formatv("checked {0} of {1} files", done, total);
    llvm::errs() << '\r' << line;
    width = line.size();
  }

  /// Call it before printing anything else.
  void clear() {
    if (width > 0)
      llvm::errs() << '\r' << std::string(std::exchange(width, 0), ' ') << '\r';
  }

private:
  size_t total;
  size_t width = 0;
};

} // namespace llvmlsp
