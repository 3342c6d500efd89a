#pragma once

#include "Messages/Wire.h"
#include "Translate/LineTable.h"
#include "Translate/ReadyModule.h"

#include "llvm/Support/Error.h"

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

bool canBeDropped(const llvm::Instruction &instruction);
/// Takes instructions out of their function. Their operands and results go
/// through memory instead, so that the rest is still compiled.
void dropInstructions(ArrayRef<llvm::Instruction *> dropped);

llvm::Expected<std::string> compileToBytes(ReadyModule &ready,
                                           const LineTable &lines,
                                           function_ref<std::string()> compile);

/// Runs `compile`, which calls a `BackendDriver`, in a child process, and
/// returns its result. The error is a `BackendFailure`.
template <typename Result>
llvm::Expected<Result> compileInChild(ReadyModule &ready,
                                      const LineTable &lines,
                                      function_ref<Result()> compile) {
  llvm::Expected<std::string> sent = compileToBytes(ready, lines, [&] {
    std::string bytes;
    wire::write(bytes, compile());
    return bytes;
  });
  if (!sent)
    return sent.takeError();
  StringRef bytes = *sent;
  return wire::read<Result>(bytes);
}

} // namespace llvmlsp
