# What runs in a worker, or inside a user's compiler.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(MlirLlvmLspIR STATIC ${sources})
target_include_directories(MlirLlvmLspIR PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(MlirLlvmLspIR PUBLIC MlirLlvmLspPlatform MlirLlvmLsp::Toolchain)
target_precompile_headers(MlirLlvmLspIR PRIVATE
  <mlir/Dialect/LLVMIR/LLVMDialect.h> <mlir/IR/BuiltinOps.h>
  <llvm/IR/Instructions.h> <llvm/IR/Module.h> <llvm/Support/FormatVariadic.h>)
