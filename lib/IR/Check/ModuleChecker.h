#pragma once

#include "Check/Check.h"
#include "Findings/Codes.h"
#include "Target/TargetModel.h"

namespace llvmlsp {

/// A finding at the locations of its ops.
struct LocatedFinding {
  Code code;
  mlir::Location location;
  std::string message;
  std::vector<std::pair<mlir::Location, std::string>> notes = {};
};

/// Runs the rules on ops that have no text. Not thread-safe.
class ModuleChecker {
public:
  explicit ModuleChecker(const CheckOptions &options);

  /// Reports any option that is wrong, at `location`.
  mlir::LogicalResult checkOptions(mlir::Location location);
  /// Returns the findings in and under `op`, in order. Of what lies outside
  /// `op`, it reads only the attributes of the ops around it, as a nested pass
  /// may.
  std::vector<LocatedFinding> check(mlir::Operation *op);
  /// Emits the finding, and fails if it is an error. `remark` goes after the
  /// message.
  mlir::LogicalResult emit(const LocatedFinding &finding,
                           const Twine &remark = "") const;

private:
  CheckOptions options;
  Settings settings;
  Backends backends;
};

} // namespace llvmlsp
