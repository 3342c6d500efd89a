# Defines MlirLlvmLsp::Server, which has llvmlsp::serverMain, and
# MlirLlvmLsp::IR, which has llvmlsp::checkModule. LLVM's own package
# needs the C language to be enabled.
include(${CMAKE_CURRENT_LIST_DIR}/StaticMLIR.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Targets.cmake)
