#pragma once

#include "Syntax/OpSyntax.h"
#include "Versions/Types.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp::legacy {

/// A type taken apart one level deep. Its parts are in the old spelling.
struct Shape {
  enum Kind : uint8_t { Other, Pointer, Sequence, Struct, VariadicFunction };

  Kind kind = Other;
  /// The element or the fields. An opaque pointer has none.
  std::vector<std::string> parts = {};
  /// For a pointer, today's spelling.
  std::string opaque = "!llvm.ptr";

  bool isTypedPointer() const { return kind == Pointer && !parts.empty(); }
};

/// What the aliases, functions and values of a chunk stand for.
class Names {
public:
  explicit Names(const SyntaxTree &tree);

  /// Call it for each token in turn: values are known from there to the end of
  /// their function.
  void read(Index index);
  /// Whether the last function that was read is a `func` without a dialect.
  bool isInOldFunction() const { return inOldFunction; }

  /// Returns the type with its aliases and quotes resolved.
  std::string resolveType(std::string type) const;
  Shape shapeOf(const std::string &type) const;
  Shape shapeOf(Syntax type) const { return shapeOf(type.text()); }
  /// Returns the index of the attribute that the token is, or is an alias of.
  Index resolve(Index attribute) const;

  /// Returns the type of the pointer named at `index`, or an opaque pointer if
  /// that is not evident.
  Shape pointerAt(Index index) const;
  /// Whether the value named at `index` is defined above it.
  bool isKnown(Index index) const { return values.contains(tree[index].text); }
  /// Returns the type of an argument, or the last type of the op that defines
  /// the value, or else an empty string.
  std::string typeAt(Index index) const;
  /// Returns the name of the `alloca` that the value at `index` is, or is a
  /// cast of, or else an empty string.
  std::string slotAt(Index index) const;
  /// Returns the integer that the value named at `index` is, if it is a
  /// constant.
  std::optional<int64_t> constantAt(Index index) const;
  /// If the symbol at `index` is a variadic function, returns its type in the
  /// old spelling.
  std::optional<std::string> variadicTypeAt(Index index) const;

private:
  struct Function {
    /// The module that holds the function.
    Syntax scope;
    OpSyntax op;
  };

  void addFunction(OpSyntax op, Syntax scope);
  OpSyntax definingOp(Index index) const;
  std::string typeOfFunction(OpSyntax op) const;

  const SyntaxTree &tree;
  bool inOldFunction = false;
  /// Each map gives the index of the token at which a name is defined.
  llvm::StringMap<Index> aliases;
  llvm::StringMap<Index> values;
  llvm::StringMap<SmallVector<Function, 1>> functions;
};

} // namespace llvmlsp::legacy
