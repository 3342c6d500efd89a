#pragma once

#include "Platform/Exit.h"

#include "llvm/Support/CommandLine.h"

namespace llvmlsp {

class Workspace;

/// Returns the category of our options, as opposed to the thousands of options
/// that LLVM registers.
llvm::cl::OptionCategory &optionCategory();

/// Prints a message and returns false if the options are wrong. LLVM's own
/// options are refused, since they would not reach the workers.
bool parseOptions(int argc, char **argv);

/// Applies the options that every command takes. Prints a message and returns
/// false if LLVM does not know the target that they name.
bool configureFromOptions(Workspace &workspace);

} // namespace llvmlsp
