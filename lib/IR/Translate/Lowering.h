#pragma once

#include "Messages/Plan.h"
#include "Parse/ParsedSlice.h"
#include "Target/TargetModel.h"

namespace llvmlsp {

/// A module for the translator: the written one or, if that still holds ops of
/// other dialects, a lowered copy, with the map from the copy back to the
/// written ops.
class Lowered {
public:
  /// Leaves `module` as it is.
  explicit Lowered(mlir::Operation *module) : result(module) {}
  /// `parsed` owns the copy. The project's tool either tags each op with its
  /// origin or, for `Output`, keeps the written locations. For `Run`, the
  /// default passes keep the ops whose values are unused, and kernels join
  /// their host.
  Lowered(ParsedSlice &parsed, mlir::Operation *module,
          const TargetModel &targets, Plan::Goal goal = Plan::Preview);
  /// Lowers with exactly these passes.
  Lowered(ParsedSlice &parsed, mlir::Operation *module, std::string passes);

  mlir::Operation *module() const { return result; }
  bool isCopy() const { return !pipeline.empty() && failure.empty(); }
  /// Returns the written op that `op`, one of `module()`'s, came from, or null.
  mlir::Operation *originOf(mlir::Operation *op) const;
  /// Returns the value of `module()` that stands for a written one, or null.
  mlir::Value counterpartOf(mlir::Value written) const;

  /// The passes that were tried, if any.
  std::string pipeline;
  /// Why the passes failed, in which case `module()` is the written one.
  std::string failure;
  /// Says which options of the `RUN:` line were left out, if any were.
  std::string caveat;
  /// The project's tool has made the copy from the text.
  bool isFromTool = false;

private:
  /// Returns false if the tool has no passes to run, or nothing to run them on.
  bool lowerWithTool(ParsedSlice &parsed, const TargetModel &targets,
                     Plan::Goal goal);
  /// `gpuTargets` is null unless `lowerForGpuRun` is to follow `pipeline`.
  void lower(ParsedSlice &parsed, bool keepsUnused,
             const TargetModel *gpuTargets = nullptr);
  void finishGpuCode(mlir::Operation *module, const TargetModel &targets);
  void findCounterparts();

  mlir::Operation *result;
  llvm::DenseMap<mlir::Value, mlir::Value> counterparts;
};

/// Returns the passes that lower the dialects in `module` to LLVM's, in the
/// form of `--pass-pipeline` without the anchor. Returns an empty string if
/// there is nothing to lower.
std::string defaultPipeline(mlir::Operation *module, StringRef triple);

/// The passes for a GPU's dialects. Each pipeline may be empty.
struct GpuPasses {
  std::string first = {}, forDevice = {}, forHost = {};
};
/// Like the other overload, but includes these passes at their places.
std::string defaultPipeline(mlir::Operation *module, const GpuPasses &gpu);

/// Returns why the passes have failed, or nothing.
std::string runPipeline(StringRef pipeline, mlir::ModuleOp module);

} // namespace llvmlsp
