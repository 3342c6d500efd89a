find_package(GTest REQUIRED)
find_package(Python3 REQUIRED)
find_program(LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS Unit/*.cpp)
add_executable(unit-tests ${unit_sources})
target_link_libraries(unit-tests PRIVATE MlirLlvmLspServer GTest::gtest_main)
target_precompile_headers(unit-tests PRIVATE <gtest/gtest.h> <llvm/ADT/StringMap.h> <random>)
add_test(NAME unit COMMAND unit-tests --gtest_brief=1)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${LIT} -sv --no-progress-bar ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(Fuzz)
