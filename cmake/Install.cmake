# The executable with its manual, and a CMake package for projects that build a
# server with dialects of their own, or run the checks inside their compiler.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Diagnostics link to these pages, relative to the executable; so also in the build tree.
set(manual share/doc/mlir-llvm-lsp)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/${manual} SYMBOLIC)
install(DIRECTORY docs/ DESTINATION ${manual} COMPONENT program)
install(FILES ${notices} DESTINATION ${manual} COMPONENT program)
install(TARGETS mlir-llvm-lsp DESTINATION bin COMPONENT program)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/MlirLlvmLsp)
set(libraries Text Platform IR Front Server)
foreach(name IN LISTS libraries)
  set_target_properties(MlirLlvmLsp${name} PROPERTIES EXPORT_NAME ${name})
endforeach()
list(TRANSFORM libraries PREPEND MlirLlvmLsp)
target_compile_features(MlirLlvmLspIR INTERFACE cxx_std_17)
install(TARGETS ${libraries} EXPORT MlirLlvmLsp
  ARCHIVE COMPONENT development
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT MlirLlvmLsp NAMESPACE MlirLlvmLsp:: FILE Targets.cmake
  DESTINATION ${package} COMPONENT development)
# An installed header is a promise, so there are only these two.
install(FILES server/Main/ServerMain.h lib/IR/Check/Check.h
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mlir-llvm-lsp COMPONENT development)
write_basic_package_version_file(MlirLlvmLspConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/MlirLlvmLspConfig.cmake cmake/StaticMLIR.cmake
  ${PROJECT_BINARY_DIR}/MlirLlvmLspConfigVersion.cmake
  DESTINATION ${package} COMPONENT development)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Language server and checker for LLVM-dialect MLIR")
set(CPACK_PACKAGE_CONTACT "The mlir-llvm-lsp maintainers")
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};program;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
include(CPack)
