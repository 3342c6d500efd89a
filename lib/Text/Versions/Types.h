#pragma once

#include "Syntax/SyntaxTree.h"
#include "Versions/Rewrite.h"

namespace llvmlsp::legacy {

/// The version of text that even the oldest that we read refuses.
constexpr unsigned kAncient = MlirVersion::kOldest - 1;

using Index = SyntaxTree::Index;

/// Whether the word starts a type that takes `!llvm.` outside another LLVM
/// type.
bool isLlvmKeyword(StringRef word);
/// Whether the word is a whole type in LLVM IR.
bool isScalarKeyword(StringRef word);

/// For `ptr<T>` or `ptr<T, 3>` at `index`, returns the tokens of `T`. Otherwise
/// returns empty syntax.
Syntax pointeeAt(const SyntaxTree &tree, Index index);
/// For `!llvm<"...">` at `index`, returns the value of the string.
std::optional<std::string> quotedTypeAt(const SyntaxTree &tree, Index index);
/// For `array<4 x T>` or `vec<? x 4 x T>` at `index`, returns where `T` starts.
Index elementAt(const SyntaxTree &tree, Index index);

/// Returns a rewrite for every outdated type among the tokens.
std::vector<Rewrite> rewriteTypes(const SyntaxTree &tree);

/// Returns today's spelling of a type of any age, which may have been part of
/// another. Returns nothing if it needs the fields of a struct of which only
/// the name is known.
std::optional<std::string> modernType(StringRef type);

} // namespace llvmlsp::legacy
