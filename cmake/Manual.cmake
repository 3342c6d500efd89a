# Gives `source` the table Manual.inc: what MLIR's installed .td files say of each op.
function(add_manual target source)
  find_package(Python3 REQUIRED)
  find_program(LLVM_TBLGEN llvm-tblgen HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
  find_path(MLIR_TD_ROOT mlir/IR/OpBase.td HINTS ${MLIR_INCLUDE_DIRS} REQUIRED)

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/extract_manual.py)
  set(table ${CMAKE_CURRENT_BINARY_DIR}/Manual.inc)
  add_custom_command(OUTPUT ${table}
    COMMAND Python3::Interpreter ${script} ${LLVM_TBLGEN} ${MLIR_TD_ROOT} ${table}
    DEPENDS ${script} ${MLIR_TD_ROOT}/mlir/IR/OpBase.td
    COMMENT "Extracting the documentation of MLIR's ops"
    VERBATIM)
  target_sources(${target} PRIVATE ${table})
  set_source_files_properties(${source} PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
