# Gathers the licence notices of what is linked into the executable.

find_package(Python3 REQUIRED)
set(linked ${LLVM_LIBRARY_DIR}/libLLVMCore.a ${LLVM_LIBRARY_DIR}/libMLIRIR.a ${SECCOMP})
if(is_static)
  list(APPEND linked ${STATIC_ZLIB} ${STATIC_ZSTD})
  foreach(library libc.a libstdc++.a)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library}
      OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND linked ${path})
  endforeach()
endif()
if(uses_jemalloc)
  list(APPEND linked ${STATIC_JEMALLOC})
endif()

set(notices ${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt)
add_custom_command(OUTPUT ${notices}
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/cmake/gather_notices.py ${notices} ${linked}
  DEPENDS cmake/gather_notices.py ${linked} VERBATIM)
add_custom_target(notices ALL DEPENDS ${notices})
