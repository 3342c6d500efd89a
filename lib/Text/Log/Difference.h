#pragma once

#include "Log/History.h"

#include <array>
#include <variant>

namespace llvmlsp {

/// One of the two things that are compared: a module's text, or a log.
struct ComparedInput {
  std::string name;
  std::variant<std::string, Log> contents;
};

/// What differs between two modules, or where two logs diverge. A log that is
/// compared with a module stands for its last state.
struct Difference {
  /// Any thread may call it.
  static llvm::Expected<Difference> of(std::array<ComparedInput, 2> inputs);

  Comparison comparison;
  /// Each module, or the last state of each log.
  std::array<std::string, 2> modules = {};
  /// Whether the two `modules` are the same code, which they may be though the
  /// logs diverge.
  bool endsAlike = true;

  /// The remaining fields are empty unless two logs diverge. The title is a
  /// sentence without a full stop.
  std::string title = {};
  /// The pass at which the logs diverge, if they show it.
  std::string pass = {};
  /// A log that makes no such change has no dump.
  std::array<std::optional<Dump>, 2> dumps = {};
  std::array<Log, 2> logs = {};

  bool isSame() const { return title.empty() && comparison.isSame(); }
};

} // namespace llvmlsp
