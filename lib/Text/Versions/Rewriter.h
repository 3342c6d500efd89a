#pragma once

#include "Versions/Names.h"
#include "Versions/Types.h"

#include "llvm/ADT/StringSet.h"

namespace llvmlsp::legacy {

/// What the rewrites of ops and attributes share as they go through a chunk.
/// They leave the types that they pass to `rewriteTypes`.
struct Rewriter {
  explicit Rewriter(StringRef chunk) : tree(chunk.str()), names(tree) {}
  Rewriter(const Rewriter &) = delete;

  /// Marks the token at `index`. The result is valid until the next one.
  Rewrite &add(Index index, const Twine &message, std::vector<TextEdit> edits) {
    return rewrites.emplace_back(
        Rewrite{tree[index].range(), message.str(), std::move(edits)});
  }
  Rewrite &addObstacle(Index index, const Twine &message) {
    return add(index, message, {});
  }

  /// Today's spelling of `type`, which the token at `index` needs. If there is
  /// none, that is an obstacle.
  std::optional<std::string> spell(Index index, StringRef type) {
    std::optional<std::string> modern = modernType(type);
    if (!modern)
      addObstacle(
          index,
          "'" + tree[index].text.trim('"') + "' must now name the type '" +
              type +
              "', but the text does not give the fields of its named struct");
    return modern;
  }

  SyntaxTree tree;
  Names names;
  std::vector<Rewrite> rewrites;
  /// The aliases and the `distinct` numbers that the chunk has, with those that
  /// its rewrites have added. Empty until the first is needed.
  llvm::StringSet<> takenNames;
};

void rewriteAttribute(Rewriter &rewriter, Index index);
void rewriteStandardOp(Rewriter &rewriter, Index index);

void rewriteMemoryOp(Rewriter &rewriter, OpSyntax op);
void rewriteCall(Rewriter &rewriter, OpSyntax op);
void rewriteIntrinsic(Rewriter &rewriter, OpSyntax op);
/// For an `llvm.metadata`, with all that names its members.
void rewriteMetadata(Rewriter &rewriter, OpSyntax op);
/// For the key `llvm.loop` at `index`.
void rewriteLoopOptions(Rewriter &rewriter, Index index);
void rewriteOtherOp(Rewriter &rewriter, OpSyntax op);

} // namespace llvmlsp::legacy
