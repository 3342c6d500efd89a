# Files, threads, processes and the sandbox: all that is particular to Linux.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(MlirLlvmLspPlatform STATIC ${sources})
target_include_directories(MlirLlvmLspPlatform PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>)
target_link_libraries(MlirLlvmLspPlatform PUBLIC MlirLlvmLspText Threads::Threads PRIVATE ${SECCOMP})
target_include_directories(MlirLlvmLspPlatform SYSTEM PRIVATE ${SECCOMP_INCLUDE_DIR})
use_llvm_without_mlir(MlirLlvmLspPlatform)
