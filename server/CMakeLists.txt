# The server's own process, which reaches lib/IR only by asking a worker.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  Cli/*.cpp Lsp/*.cpp Worker/*.cpp Workspace/*.cpp)
add_library(MlirLlvmLspFront STATIC ${sources})
target_include_directories(MlirLlvmLspFront PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(MlirLlvmLspFront PUBLIC MlirLlvmLspPlatform LLVMSupportLSP)
use_llvm_without_mlir(MlirLlvmLspFront)
target_compile_definitions(MlirLlvmLspFront PRIVATE MLIR_LLVM_LSP_VERSION="${PROJECT_VERSION}")
target_precompile_headers(MlirLlvmLspFront PRIVATE
  <llvm/ADT/DenseSet.h> <llvm/Support/CommandLine.h> <llvm/Support/LSP/Transport.h>
  <condition_variable> <deque> <list> <random>)

# The two in one program, which runs itself again as its workers.
add_library(MlirLlvmLspServer STATIC Main/LastWords.cpp Main/ServerMain.cpp Main/WorkerMain.cpp)
target_link_libraries(MlirLlvmLspServer PUBLIC MlirLlvmLspFront MlirLlvmLspIR)

add_executable(mlir-llvm-lsp Main/main.cpp)
target_link_libraries(mlir-llvm-lsp PRIVATE MlirLlvmLspServer)
if(is_static)
  target_link_options(mlir-llvm-lsp PRIVATE -static)
endif()
if(uses_jemalloc)
  target_sources(mlir-llvm-lsp PRIVATE Main/Jemalloc.cpp)
  target_link_libraries(mlir-llvm-lsp PRIVATE ${STATIC_JEMALLOC})
endif()
add_dependencies(mlir-llvm-lsp notices)
