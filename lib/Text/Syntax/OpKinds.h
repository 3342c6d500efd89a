// All that the text side knows of particular ops, since it cannot ask MLIR.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// Whether the op is one that a document is cut inside of, into a header, items
/// and a closing brace.
inline bool isContainerOp(StringRef name) {
  return name == "module" || name == "builtin.module" || name == "gpu.module" ||
         name == "llvm.comdat";
}

inline bool isSymbolTableOp(StringRef name) {
  return isContainerOp(name) || name.ends_with("module") ||
         llvm::is_contained({"irdl.dialect", "emitc.class", "emitc.file",
                             "shape.function_library",
                             "transform.with_pdl_patterns"},
                            name);
}

/// Whether the op is a function in any dialect, known to us or not.
inline bool isFunctionOp(StringRef name) {
  return name.ends_with(".func") || name == "func" ||
         name == "transform.named_sequence";
}

/// Whether the op is still valid without its body or value.
inline bool isDeclarableOp(StringRef name) {
  return name == "llvm.func" || name == "func.func" ||
         name == "llvm.mlir.global";
}

/// Whether the op defines exactly one symbol and never occurs inside a
/// function.
inline bool isDefinitionOp(StringRef name) {
  return isDeclarableOp(name) || name == "gpu.func" ||
         name == "llvm.mlir.alias" || name == "llvm.mlir.ifunc" ||
         name == "llvm.comdat_selector";
}

} // namespace llvmlsp
