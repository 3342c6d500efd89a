#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace llvmlsp {

/// Runs the whole of mlir-llvm-lsp: the language server and the commands.
/// Returns the exit status. The program runs itself again as its own workers,
/// so call this from `main`, with the arguments unchanged.
int serverMain(int argc, char **argv);

/// Does the same, with a project's dialects and translations beside upstream's.
int serverMain(int argc, char **argv, const mlir::DialectRegistry &registry);

} // namespace llvmlsp
