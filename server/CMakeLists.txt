file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/server/main\\.cpp$")
add_library(MlirLlvmLspServer STATIC ${sources})
target_link_libraries(MlirLlvmLspServer PUBLIC MlirLlvmLspLib)
target_compile_definitions(MlirLlvmLspServer PRIVATE
  MLIR_LLVM_LSP_VERSION="${PROJECT_VERSION}")
target_precompile_headers(MlirLlvmLspServer PRIVATE
  <llvm/ADT/DenseSet.h> <llvm/Support/CommandLine.h> <llvm/Support/LSP/Transport.h>
  <condition_variable> <deque> <random> <thread>)

add_executable(mlir-llvm-lsp main.cpp)
target_link_libraries(mlir-llvm-lsp PRIVATE MlirLlvmLspServer)
