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
  /// It has asked for a file or a program, which the sandbox has refused. It
  /// may have done without.
  bool wantedFile = false;
};

/// Calls `main`, which returns whether it has succeeded, in a fork of a worker
/// whose stdin is `input`. With `mergesStreams`, its stderr goes to its stdout.
BuiltInResult runBuiltIn(function_ref<bool()> main, StringRef input,
                         bool mergesStreams);

} // namespace llvmlsp
