// A probe that fails is only a suspicion. This asks whether the real function
// fails too.
#pragma once

#include "Base/Settings.h"
#include "Base/Target.h"
#include "Document/Slice.h"

namespace llvmlsp {

/// An op whose probe has failed.
struct SuspectOp {
  /// The offset of the op's name.
  Offset op = 0;
  /// Ops that fail for one reason have the same number. If the backend does not
  /// say which op it refuses, they are judged together.
  uint32_t cause = 0;
  /// The op's probe ran out of time or memory, so the function is compiled
  /// without the op, and the op is never cleared of suspicion.
  bool isEndless = false;
};

/// A function or a global that has suspects, or is one.
struct SuspectDefinition {
  /// The offset of its op's name.
  Offset op = 0;
  Target target;
  /// The suspects are in the order of the text.
  std::vector<SuspectOp> suspects;
};

/// Asks which suspects the backend compiles successfully in their real
/// functions. The definitions are subjects of the slice, and are in one module.
struct ConfirmationQuery {
  /// The offsets of those suspects, or nothing if the slice has no LLVM IR.
  using Answer = std::optional<std::vector<Offset>>;
  static constexpr bool kIsWorthKeeping = true;

  Slice slice;
  std::vector<SuspectDefinition> definitions;
  Settings settings = {};
};

} // namespace llvmlsp
