#pragma once

#include "server/Workspace/Workspace.h"

namespace llvmlsp {

/// An input past the limit on documents.
struct InputTooLarge : llvm::ErrorInfo<InputTooLarge> {
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's name
  static inline char ID = 0;

  InputTooLarge(StringRef name, size_t bytes) : name(name), bytes(bytes) {}
  void log(llvm::raw_ostream &out) const override;
  std::error_code convertToErrorCode() const override {
    return std::make_error_code(std::errc::file_too_large);
  }

  std::string name;
  size_t bytes;
};

/// What messages call the input at `path`.
inline StringRef inputName(StringRef path) {
  return path == "-" ? "<stdin>" : path;
}

inline bool isMlirBytecode(StringRef bytes) {
  return bytes.starts_with("ML\xEFR");
}

/// The bytes of a file, or of stdin for "-". An error names the path.
llvm::Expected<std::string> readInput(StringRef path);

/// Opens what was read from `path` in the workspace; bytecode is opened as
/// text.
llvm::Expected<File &> openInput(Workspace &workspace, StringRef path,
                                 std::string bytes);
/// Reads it first.
llvm::Expected<File &> openInput(Workspace &workspace, StringRef path);

/// For a whole file in a format that may be many times denser than MLIR's text.
inline Budget budgetForConverting(StringRef bytes) {
  return Budget::forSlice(16 * bytes.size());
}

/// Runs a query in a worker, and waits for it.
template <typename Query>
Outcome<AnswerTo<Query>> await(Workspace &workspace, const Query &query,
                               Budget budget) {
  std::optional<Outcome<AnswerTo<Query>>> result;
  Pool::Ticket ticket = workspace.engine.pool.submit(
      query, budget, Priority::Interactive,
      [&](Outcome<AnswerTo<Query>> outcome) { result = std::move(outcome); });
  workspace.runUntil([&] { return result.has_value(); });
  return std::move(*result);
}

} // namespace llvmlsp
