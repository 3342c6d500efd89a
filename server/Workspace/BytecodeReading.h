#pragma once

#include "Base/Basics.h"
#include "Messages/Bytecode.h"
#include "Messages/Death.h"

namespace llvmlsp {

/// The queries that turn bytecode into text: first to our own MLIR, and then
/// to the project's tool. Ops change their encoding between versions of MLIR.
class BytecodeReading {
public:
  /// `tool` is empty unless there is one that the user trusts.
  BytecodeReading(std::string bytes, std::string path, std::string tool)
      : query{std::move(bytes), std::move(path)}, tool(std::move(tool)) {}

  /// What to ask a worker next.
  ConversionQuery query;

  /// Takes the outcome of `query`. Returns nothing if there is a new one to
  /// ask.
  std::optional<Conversion> take(Outcome<Conversion> outcome);

private:
  std::string tool;
  std::string ownFailure;
};

} // namespace llvmlsp
