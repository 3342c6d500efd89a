#pragma once

#include "Editing/Navigation/Symbols.h"

namespace llvmlsp {

/// All the calls between a given function and one other.
struct Calls {
  Symbol other;
  /// The callee's name at each call.
  std::vector<Range> sites;
};

/// Returns the function that is defined or named at `offset`.
std::optional<Symbol> functionAt(const Document &document, Offset offset);
std::vector<Calls> callsTo(const Symbol &function);
std::vector<Calls> callsFrom(const Symbol &function);

/// Returns the token that names what `op` calls, or `kNone` if it is not a
/// direct call.
SyntaxTree::Index calleeOf(const SyntaxTree &tree, SyntaxTree::Index op);

} // namespace llvmlsp
