install(TARGETS mlir-llvm-lsp)
