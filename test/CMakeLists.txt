find_package(GTest REQUIRED)
find_package(Python3 REQUIRED)
find_program(LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS Unit/*.cpp)
add_executable(unit-tests ${unit_sources})
set_source_files_properties(Unit/UpstreamMessagesTest.cpp PROPERTIES
  COMPILE_DEFINITIONS LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
# Whole, so that this does not link if any of their code needs more than LLVMSupport.
target_link_libraries(unit-tests PRIVATE GTest::gtest_main
  $<LINK_LIBRARY:WHOLE_ARCHIVE,MlirLlvmLspFront,MlirLlvmLspPlatform,MlirLlvmLspText>)
set_target_properties(unit-tests PROPERTIES
  LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,MlirLlvmLspFront,MlirLlvmLspPlatform,MlirLlvmLspText")
use_llvm_without_mlir(unit-tests)
target_precompile_headers(unit-tests PRIVATE <gtest/gtest.h> <llvm/ADT/StringMap.h> <random>)
add_test(NAME unit COMMAND unit-tests --gtest_brief=1)

# Two types of one name break the one-definition rule without a word from the
# linker. They cannot both be in this file, which includes every header.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/lib/*.h ${PROJECT_SOURCE_DIR}/server/*.h)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT AllHeaders.cpp CONTENT "${includes}")
add_library(all-headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/AllHeaders.cpp)
target_link_libraries(all-headers PRIVATE MlirLlvmLspServer)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${LIT} -sv --no-progress-bar ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(Fuzz)
