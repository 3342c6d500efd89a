# Links our own executable with nothing left for run time, so that it starts on
# any Linux. Projects that use the installed libraries are not affected.

find_path(SECCOMP_INCLUDE_DIR seccomp.h HINTS ${LLVM_INCLUDE_DIRS} REQUIRED)
find_library(SECCOMP NAMES libseccomp.a seccomp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)

option(MLIR_LLVM_LSP_STATIC "Link the C and C++ libraries statically, where they can be" ON)
if(NOT MLIR_LLVM_LSP_STATIC OR MLIR_LLVM_LSP_SANITIZE OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

find_library(STATIC_ZLIB libz.a HINTS ${LLVM_LIBRARY_DIR})
find_library(STATIC_ZSTD libzstd.a HINTS ${LLVM_LIBRARY_DIR})
include(CheckLinkerFlag)
check_linker_flag(CXX -static CAN_LINK_STATICALLY)
if(NOT STATIC_ZLIB OR NOT STATIC_ZSTD OR NOT SECCOMP MATCHES "\\.a$" OR NOT CAN_LINK_STATICALLY)
  message(WARNING "Static zlib, zstd, seccomp or C libraries are missing, so the executable "
    "will run only where the shared ones are at least as new as here.")
  return()
endif()

# Nothing here calls Z3.
get_target_property(dependencies LLVMSupport INTERFACE_LINK_LIBRARIES)
list(FILTER dependencies EXCLUDE REGEX "z3|ZLIB|zstd")
set_target_properties(LLVMSupport PROPERTIES
  INTERFACE_LINK_LIBRARIES "${dependencies};${STATIC_ZLIB};${STATIC_ZSTD}")
set(is_static TRUE)

# MLIR and LLVM allocate many small blocks, at which jemalloc is faster than glibc. Its size of a page is
# fixed when it is built, and only on x86-64 is that the same on every machine.
find_library(STATIC_JEMALLOC libjemalloc.a)
if(STATIC_JEMALLOC AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(uses_jemalloc TRUE)
endif()
