# Needs Clang; scripts/fuzz builds and runs these.
file(GLOB fuzzers CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS fuzzers)
  cmake_path(GET source STEM name)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(fuzz-${name} PRIVATE MlirLlvmLspServer)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()
