#pragma once

#include "Base/Basics.h"

#include "llvm/IR/Module.h"

namespace llvmlsp {

struct LinkedFile {
  std::string path;
  /// The file as LLVM IR or bitcode.
  std::string ir;
  /// The text that `ir` was translated from, if the file is MLIR.
  std::string mlir = {};
  /// Why the file cannot be linked, if it cannot.
  std::string failure = {};
};

/// Puts a line's number before a message, unless the number is not positive.
std::string atLine(int64_t line, StringRef message);

/// Takes what `module` needs from files such as NVIDIA's libdevice, as internal
/// definitions.
llvm::Error linkLibraries(llvm::Module &module, ArrayRef<LinkedFile> files);

} // namespace llvmlsp
