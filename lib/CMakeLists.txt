file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(MlirLlvmLspLib STATIC ${sources})
target_include_directories(MlirLlvmLspLib PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(MlirLlvmLspLib PUBLIC MlirLlvmLsp::Toolchain)

target_precompile_headers(MlirLlvmLspLib PRIVATE
  <mlir/Dialect/LLVMIR/LLVMDialect.h> <mlir/IR/BuiltinOps.h>
  <llvm/IR/Instructions.h> <llvm/IR/Module.h> <llvm/Support/FormatVariadic.h>)
# These know nothing of MLIR, and should not compile if they start to.
file(GLOB text_sources Source/*.cpp)
set_source_files_properties(${text_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

include(${PROJECT_SOURCE_DIR}/cmake/Manual.cmake)
add_manual(MlirLlvmLspLib Query/Manual.cpp)
