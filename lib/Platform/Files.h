#pragma once

#include "Base/Basics.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

/// An input past the limit on documents.
struct InputTooLarge : llvm::ErrorInfo<InputTooLarge> {
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's name
  static inline char ID = 0;

  InputTooLarge(StringRef name, std::optional<size_t> bytes)
      : name(name), bytes(bytes) {}
  void log(llvm::raw_ostream &out) const override;
  std::error_code convertToErrorCode() const override {
    return std::make_error_code(std::errc::file_too_large);
  }

  std::string name;
  std::optional<size_t> bytes;
};

/// Returns the name by which messages refer to the input at `path`.
inline StringRef inputName(StringRef path) {
  return path == "-" ? "<stdin>" : path;
}

/// Whether `path` is `folder` or lies under it, by their spelling alone.
bool isWithin(StringRef path, StringRef folder);

llvm::Error cannotRead(StringRef path, const Twine &reason);

/// Returns the bytes of a file or a pipe, or of stdin for "-". An error names
/// the path.
llvm::Expected<std::string> readFile(StringRef path);
/// Refuses a pipe or a device, which could keep the server waiting for ever.
llvm::Expected<std::string> readRegularFile(StringRef path);

/// Writes to whatever `path` names, be it a link, a pipe or a device, or to
/// stdout for "-". A regular file is written by `replaceFile`.
llvm::Error writeFile(StringRef path, StringRef bytes);

} // namespace llvmlsp
