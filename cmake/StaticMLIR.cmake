# Finds MLIR 22 and defines MlirLlvmLsp::Toolchain: all of MLIR and LLVM, linked
# statically. That makes the executable self-contained, and a worker starts in a
# third of the time that it takes with the shared libraries.

find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config)
if(LLVM_CONFIG)
  execute_process(COMMAND ${LLVM_CONFIG} --prefix
    OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(MLIR 22.1 CONFIG HINTS ${llvm_prefix})
if(NOT MLIR_FOUND)
  message(FATAL_ERROR
    "MLIR 22.1 was not found. Install its development files (on Debian and Ubuntu: "
    "libmlir-22-dev mlir-22-tools llvm-22-dev llvm-22-tools), or set "
    "CMAKE_PREFIX_PATH to the prefix of your own build.")
endif()
find_package(Threads REQUIRED)

if(TARGET MlirLlvmLsp::Toolchain)
  return()
endif()

# Distributions make the static archives depend on the shared libraries.
get_directory_property(imported IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX "^(obj\\.)?(MLIR|LLVM).")
foreach(library IN LISTS imported)
  get_target_property(dependencies ${library} INTERFACE_LINK_LIBRARIES)
  if(dependencies)
    list(FILTER dependencies EXCLUDE REGEX "^(\\$<LINK_ONLY:)?(LLVM|MLIR)>?$")
    set_target_properties(${library} PROPERTIES INTERFACE_LINK_LIBRARIES "${dependencies}")
  endif()
endforeach()

llvm_map_components_to_libnames(llvm_libraries
  ${LLVM_TARGETS_TO_BUILD} IRReader BitWriter Linker Passes FrontendOpenMP)

# With the two for LLVM IR, these are the translations of `mlir-translate`.
set(mlir_translations MLIRSPIRVTranslateRegistration MLIRTargetCpp MLIRTargetIRDLToCpp
  MLIRTargetWasmImport MLIRExportSMTLIB)

add_library(MlirLlvmLsp::Toolchain INTERFACE IMPORTED)
target_include_directories(MlirLlvmLsp::Toolchain INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(MlirLlvmLsp::Toolchain INTERFACE
  MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses
  MLIRToLLVMIRTranslationRegistration MLIRFromLLVMIRTranslationRegistration
  MLIRBytecodeWriter MLIROptLib MLIRTranslateLib ${mlir_translations}
  ${llvm_libraries} LLVMSupportLSP Threads::Threads)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(MlirLlvmLsp::Toolchain INTERFACE -fno-rtti)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Drops libraries that LLVM was built with but that nothing here calls (Z3).
  target_link_options(MlirLlvmLsp::Toolchain INTERFACE
    LINKER:--gc-sections LINKER:--as-needed)
endif()
