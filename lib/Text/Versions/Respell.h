// The text of another version of MLIR, respelt so that ours can parse it.
#pragma once

#include "Findings/Finding.h"
#include "Findings/Report.h"
#include "Syntax/SyntaxTree.h"
#include "Versions/Rewrite.h"

namespace llvmlsp {

struct Respelling {
  /// An obstacle among the rewrites is an op that needs a stand-in. Its message
  /// names what our version cannot express, and is empty for an op with a
  /// mistake.
  std::vector<Rewrite> rewrites;
  std::vector<VersionSign> signs;
  /// The errors that our parser will not report, since it never sees them.
  std::vector<Finding> mistakes;
  /// Unlike mistakes, these do not stand in the way of translation.
  std::vector<Finding> warnings;

  /// An alias holds what our version cannot express, so all of its users must
  /// be respelt together with it.
  bool hasLostAlias = false;

  void append(Respelling other);
  std::vector<TextEdit> edits() const;
  /// Adds to `version` what the signs show. If the text is then of our own
  /// version, it drops all that was found.
  void confirm(MlirVersion &version);
  /// Returns the obstacles that are not mistakes.
  auto inexpressible() const {
    return llvm::make_filter_range(rewrites, [](const Rewrite &rewrite) {
      return rewrite.isObstacle() && !rewrite.message.empty();
    });
  }
  bool needsStandIns() const {
    return llvm::any_of(rewrites, std::mem_fn(&Rewrite::isObstacle));
  }
};

/// Whether `text` should be respelt before our parser has refused it.
bool mustRespell(StringRef text, MlirVersion version);

/// Respells the part of `text` in `range`, which must start and end between
/// ops. Unless `version` is an older one, the text is taken to be newer; the
/// signs say whether it is.
Respelling respell(StringRef text, Range range, MlirVersion version);

/// Like `respell`, but without the rewrites of older syntax that need more than
/// one op.
Respelling respellOps(const SyntaxTree &tree, MlirVersion version);

} // namespace llvmlsp
