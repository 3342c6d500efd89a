# Flags for the project's own code.

set(MLIR_LLVM_LSP_SANITIZE "" CACHE STRING
  "Sanitizers to build with, such as address,undefined or thread")

option(MLIR_LLVM_LSP_ASSERTIONS
  "Build with our assertions, and with those in LLVM's headers and libstdc++" OFF)

# libstdc++ 12 calls its own deprecated functions, which Clang holds against us.
add_compile_options(-Wall -Wextra -Wno-unused-parameter
  -Wno-missing-field-initializers -Wno-deprecated-declarations -fno-exceptions)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # Lets ccache reuse objects that were built with a precompiled header.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

find_program(LLD ld.lld HINTS ${LLVM_TOOLS_BINARY_DIR})
if(LLD)
  cmake_path(GET LLD PARENT_PATH lld_directory)
  set(linker_flags "-B${lld_directory} -fuse-ld=lld")
  add_link_options("SHELL:${linker_flags}")
endif()

if(MLIR_LLVM_LSP_ASSERTIONS OR MLIR_LLVM_LSP_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1")
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

if(MLIR_LLVM_LSP_SANITIZE)
  add_compile_options(-fsanitize=${MLIR_LLVM_LSP_SANITIZE} -fno-sanitize-recover=all
    -DMLIR_LLVM_LSP_SANITIZED -gline-tables-only)
  add_link_options(-fsanitize=${MLIR_LLVM_LSP_SANITIZE})
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Without relocations, the server and its workers share all of LLVM's tables.
  add_link_options(-no-pie -Wno-unused-command-line-argument)
endif()
