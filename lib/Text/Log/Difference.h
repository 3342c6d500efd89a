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

/// What differs between two modules, or where two logs part. A log that is
/// compared with a module stands for its last state.
struct Difference {
  /// Any thread may call it.
  static llvm::Expected<Difference> of(std::array<ComparedInput, 2> inputs);

  Comparison comparison;
  /// Each module, or the last state of each log.
  std::array<std::string, 2> modules = {};
  /// Whether those are the same code, which they may be though the logs part.
  bool endsAlike = true;

  /// The rest is empty unless two logs part. This is a sentence without a stop.
  std::string title = {};
  /// The pass at which they do, if the logs show it.
  std::string pass = {};
  /// A log that makes no such change has no dump.
  std::array<std::optional<Dump>, 2> dumps = {};
  std::array<Log, 2> logs = {};

  bool isSame() const { return title.empty() && comparison.isSame(); }
};

} // namespace llvmlsp
