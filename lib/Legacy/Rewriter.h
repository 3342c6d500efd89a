#pragma once

#include "lib/Legacy/Names.h"
#include "lib/Legacy/Types.h"

namespace llvmlsp::legacy {

/// What the rewrites of ops and attributes share as they go through a chunk.
/// They leave the types that they pass to `rewriteTypes`.
struct Rewriter {
  explicit Rewriter(StringRef chunk) : tokens(chunk), names(tokens) {}
  Rewriter(const Rewriter &) = delete;

  /// Marks the token at `index`. The result is valid until the next one.
  Rewrite &add(size_t index, const Twine &message,
               std::vector<TextEdit> edits) {
    return rewrites.emplace_back(
        Rewrite{tokens[index].range(), message.str(), std::move(edits)});
  }
  Rewrite &addObstacle(size_t index, const Twine &message) {
    return add(index, message, {});
  }

  /// Today's spelling of `type`, which the token at `index` needs. If there is
  /// none, that is an obstacle.
  std::optional<std::string> spell(size_t index, StringRef type) {
    std::optional<std::string> modern = modernType(type);
    if (!modern)
      addObstacle(
          index,
          "'" + tokens[index].text.trim('"') + "' must now name the type '" +
              type +
              "', but the text does not give the fields of its named struct");
    return modern;
  }

  Tokens tokens;
  Names names;
  std::vector<Rewrite> rewrites;
};

void rewriteAttribute(Rewriter &rewriter, size_t index);
void rewriteStandardOp(Rewriter &rewriter, size_t index);

void rewriteMemoryOp(Rewriter &rewriter, const Op &op);
void rewriteCall(Rewriter &rewriter, const Op &op);
void rewriteIntrinsic(Rewriter &rewriter, const Op &op);
void rewriteOtherOp(Rewriter &rewriter, const Op &op);

} // namespace llvmlsp::legacy
