#pragma once

#include "Base/Basics.h"

#include <sys/resource.h>

namespace llvmlsp {

/// While it lives, this process can open no file.
///
/// Asm can name any file in an `.include` or `.incbin`, and spell those through
/// macros. LLVM's assembler always uses the real file system, so only the
/// kernel can keep a document from showing what is in another.
class NoFileAccess {
public:
  NoFileAccess() {
    getrlimit(RLIMIT_NOFILE, &previous);
    rlimit none = {0, previous.rlim_max};
    setrlimit(RLIMIT_NOFILE, &none);
  }
  NoFileAccess(const NoFileAccess &) = delete;
  ~NoFileAccess() { setrlimit(RLIMIT_NOFILE, &previous); }

  /// Whether this is what the assembler says when it cannot open a file.
  static bool explains(StringRef message) {
    return message.contains("Could not find include file") ||
           message.contains("Could not find incbin file");
  }

private:
  rlimit previous = {};
};

} // namespace llvmlsp
