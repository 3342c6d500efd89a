// What the users of a function or a global must agree on with its definition.
// It is plain data, so that the server can compare two files' views of it.
#pragma once

#include "Findings/PointerSummary.h"

namespace llvmlsp {

/// A part of a value that LLVM passes on its own.
struct PassedScalar {
  enum Kind : uint8_t { Integer, Pointer, Float, Vector, Other };

  Kind kind = Other;
  uint32_t bits = 0;
};

/// A parameter, a result, or the value of a global.
struct PassedValue {
  enum Form : uint8_t { Plain, ByVal, StructReturn, SignExtend, ZeroExtend };

  std::string type = {};
  /// The fields of an aggregate, in order. `void` has none.
  std::vector<PassedScalar> scalars = {};
  Form form = Plain;
  /// On this target, code may rely on the extension of such an integer.
  bool heedsExtension = false;
  /// The size of a global, or of what `byval` or `sret` points to. It is zero
  /// if it is not known.
  int64_t bytes = 0;
  /// What a definition's body was seen to do with the pointer.
  Effects effects = 0;

  // The range and the promises are set only for a declaration.
  Range range = {};
  std::vector<Promise> promises = {};
  /// Where an attribute can be added.
  std::optional<Insertion> insertion = {};
};

/// The attribute of each `PassedValue::Form`.
inline constexpr StringRef kFormAttributes[] = {"", "llvm.byval", "llvm.sret",
                                                "llvm.signext", "llvm.zeroext"};

struct SymbolInterface {
  enum Kind : uint8_t { Function, Global, ThreadLocal };

  std::string name;
  Kind kind = Function;
  /// The symbol's type, as MLIR prints it.
  std::string type = {};
  std::vector<PassedValue> parameters = {};
  /// A function's result, or a global's value.
  PassedValue value = {};
  bool isVariadic = false;
  std::string convention = {};
  /// A caller may pass more arguments, and may ignore the result.
  bool toleratesSurplus = false;
  /// Sizes can be compared only between modules that agree on this.
  uint32_t pointerBits = 0;

  /// For a declaration: what its `memory_effects` rule out for all of its
  /// pointers, and the attribute.
  Effects forbidden = 0;
  Range memoryEffects = {};
  /// For a declaration, the ranges of its `@name` and of the name of its op.
  Range range = {};
  Range op = {};
  /// For a definition, its line, counted from 1. It is zero in bitcode.
  uint32_t line = 0;
};

} // namespace llvmlsp
