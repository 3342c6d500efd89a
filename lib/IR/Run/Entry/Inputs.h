// The arguments of a run, from their text.
#pragma once

#include "Run/Entry/Entry.h"
#include "Run/Entry/Watches.h"
#include "Run/Gpu/Geometry.h"

namespace llvmlsp::run {

struct Input {
  enum Kind : uint8_t {
    Value,
    Buffer,
    /// The `argv` of a `main` that is given none.
    CommandLine,
    /// A buffer that Triton's launcher would add.
    Scratch,
  };

  Parameter parameter;
  RunInput shown;
  Kind kind = Value;
  /// For a value: each of its scalars, or one for all of them.
  SmallVector<llvm::APInt, 1> scalars = {};
  /// The contents of a buffer. They have no `bytes` if the buffer is unset.
  Array contents = {};
};

struct Launch {
  /// Reads the arguments that are given, and makes up the rest.
  static llvm::Expected<Launch> prepare(const ReadyModule &ready,
                                        const RunOptions &options);

  Entry entry;
  std::vector<Input> inputs = {};
  /// There is not a kernel launch if the function runs on the host.
  std::optional<KernelLaunch> kernel = {};
  Device device = {};
  /// There are no watches unless the run is to report its ops.
  std::optional<Watches> watches = {};
};

} // namespace llvmlsp::run
