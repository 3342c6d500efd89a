#pragma once

#include "Translate/LineTable.h"

#include "llvm/Support/Error.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace llvmlsp {

/// The backend's refusal of a module, or its crash.
struct BackendFailure : llvm::ErrorInfo<BackendFailure> {
  BackendFailure(std::string reason, std::optional<Range> range)
      : reason(std::move(reason)), range(range) {}

  void log(llvm::raw_ostream &out) const override { out << reason; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  std::string reason;
  /// The op, function or global at fault, if the module has sources.
  std::optional<Range> range;
  // NOLINTNEXTLINE(readability-identifier-naming): `ErrorInfo` asks for it.
  static inline char ID;
};

/// The module's assembly, made in a child process. The error is a
/// `BackendFailure`.
llvm::Expected<std::string> compileModule(llvm::Module &module,
                                          llvm::TargetMachine &machine,
                                          const Sources &sources,
                                          const LineTable &lines,
                                          bool mayReadFiles);

} // namespace llvmlsp
