// What crosses between the user and the program: arguments in, outputs out.
#pragma once

#include "Run/Entry/Inputs.h"
#include "Run/Entry/Views.h"

namespace llvmlsp::run {

/// An output, and where in the program it is.
struct Produced {
  RunOutput output;
  /// An output has either a view or taints.
  std::optional<View> view = {};
  std::vector<TaintId> taints = {};
  /// For a value: its place in LLVM's result, as `extractvalue` has it.
  SmallVector<unsigned, 2> indices = {};
};

class Boundary {
public:
  /// Makes the buffers.
  Boundary(const Launch &launch, Machine &machine);

  /// Returns the arguments of the LLVM function.
  SmallVector<Datum> arguments();

  /// Adds to `outputs`, and returns each result as a person reads it.
  std::vector<std::string> takeResults(Datum result);
  void takeBuffers();

  std::vector<Produced> outputs;

private:
  Datum nextArgument();
  Cell makeCommandLine(const llvm::Argument &argument);
  void passBuffer(const Input &input);
  std::optional<View> viewOfResult(Datum value, mlir::ShapedType type);
  void takeValue(Datum value, mlir::Type written, const std::string &name,
                 SmallVector<unsigned, 2> indices);

  const Launch &launch;
  Machine &machine;
  std::vector<HeldDatum> values;
  std::vector<std::pair<const Input *, View>> buffers;
};

} // namespace llvmlsp::run
