// Runs the `main` of a tool that is linked into us, as if it were a program.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

struct BuiltInResult {
  enum Ending : uint8_t {
    Succeeded,
    Failed,
    Crashed,
    /// It has called `exit`, which LLVM's tools do for their command line only.
    Exited,
    OverLimit,
  };

  Ending ending = Crashed;
  std::string out = {}, err = {};
  /// The files and programs that it has asked for, and was told do not exist.
  std::vector<std::string> refusedPaths = {};
};

/// Calls `main`, which returns whether it has succeeded, in a fork of a worker
/// whose stdin is `input`. With `mergesStreams`, its stderr goes to its stdout.
BuiltInResult runBuiltIn(function_ref<bool()> main, StringRef input,
                         bool mergesStreams);

} // namespace llvmlsp
