#pragma once

#include "Versions/Names.h"
#include "Versions/Types.h"

#include "llvm/ADT/StringSet.h"

namespace llvmlsp::legacy {

/// What the rewrites of ops and attributes share as they go through a chunk.
/// They leave the types that they pass to `rewriteTypes`.
struct Rewriter {
  Rewriter(StringRef chunk, MlirVersion version)
      : version(version), tree(chunk.str()), names(tree) {}
  Rewriter(const Rewriter &) = delete;

  /// Marks the token at `index` as text that no version after `last` reads. The
  /// result is valid until the next one.
  Rewrite &add(unsigned last, Index index, const Twine &message,
               std::vector<TextEdit> edits) {
    return rewrites.emplace_back(Rewrite{tree[index].range(), message.str(),
                                         std::move(edits), false, last});
  }
  Rewrite &addObstacle(Index index, const Twine &message) {
    return add(kAncient, index, message, {});
  }
  /// Adds a rewrite that gives the op an attribute which it lacks.
  Rewrite &addEntry(unsigned last, OpSyntax op, const std::string &entry);

  std::vector<TextEdit> rename(OpSyntax op, const std::string &name) const;
  /// Returns edits that pass an operand through a new op named `cast`.
  std::vector<TextEdit> convert(OpSyntax op, Syntax operand, StringRef cast,
                                StringRef from, StringRef to) const;

  /// Returns today's spelling of `type`, which the token at `index` needs. If
  /// there is none, that is an obstacle.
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

  /// The version is an older one if the chunk is being read as such, and not
  /// upgraded.
  MlirVersion version;
  SyntaxTree tree;
  Names names;
  std::vector<Rewrite> rewrites;
  /// The aliases and the `distinct` numbers that the chunk has, with those that
  /// its rewrites have added. The set is empty until the first is needed.
  llvm::StringSet<> takenNames;
  /// The `distinct` numbers that compile units have been given, by their text.
  llvm::StringMap<Index> unitNumbers;
};

/// Returns where to add an attribute to an op in generic form, or to one whose
/// dictionary precedes its types.
Insertion placeForEntry(OpSyntax op);
/// `[0 : i32, 1 : i32]` becomes `[0, 1]`.
std::vector<TextEdit> untypeIndices(OpSyntax op);

void rewriteAttribute(Rewriter &rewriter, Index index);
void rewriteStandardOp(Rewriter &rewriter, Index index);

void rewriteMemoryOp(Rewriter &rewriter, OpSyntax op);
void rewriteCall(Rewriter &rewriter, OpSyntax op);
void rewriteIntrinsic(Rewriter &rewriter, OpSyntax op);
/// Rewrites an `llvm.metadata`, and all that names its members.
void rewriteMetadata(Rewriter &rewriter, OpSyntax op);
/// Rewrites the key `llvm.loop` at `index`.
void rewriteLoopOptions(Rewriter &rewriter, Index index);
void rewriteGpuOp(Rewriter &rewriter, OpSyntax op);
void rewriteVectorOp(Rewriter &rewriter, OpSyntax op);
void rewriteOtherOp(Rewriter &rewriter, OpSyntax op);

} // namespace llvmlsp::legacy
