#pragma once

#include "llvm/Support/CommandLine.h"

namespace llvmlsp {

class Workspace;

enum ExitStatus : uint8_t { kDone = 0, kInputHasErrors = 1, kCannotRun = 2 };

/// Ours, as opposed to the thousands of options that LLVM registers.
llvm::cl::OptionCategory &optionCategory();

/// Applies the options that every command takes.
void configureFromOptions(Workspace &workspace);

/// Prints "mlir-llvm-lsp: error: MESSAGE" on stderr.
ExitStatus complain(const llvm::Twine &message);

} // namespace llvmlsp
