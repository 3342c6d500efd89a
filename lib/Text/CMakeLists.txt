# All that the server's own process runs. It can neither include nor link MLIR.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(MlirLlvmLspText STATIC ${sources})
target_include_directories(MlirLlvmLspText PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(MlirLlvmLspText PUBLIC LLVMFileCheck LLVMSupport)
use_llvm_without_mlir(MlirLlvmLspText)
target_precompile_headers(MlirLlvmLspText PRIVATE
  <llvm/ADT/DenseSet.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h>
  <llvm/Support/FormatVariadic.h> <map> <random>)

include(${PROJECT_SOURCE_DIR}/cmake/Manual.cmake)
add_manual(MlirLlvmLspText Syntax/Manual.cpp)
