// A pipeline as `--pass-pipeline` spells it, such as
// `builtin.module(func.func(cse, canonicalize{top-down=false}), symbol-dce)`.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// The passes of a pipeline, in order. It refers to the text that it was read
/// from.
struct PassPipeline {
  struct Pass {
    StringRef name;
    /// Each is `key` or `key=value`.
    SmallVector<StringRef, 0> options = {};
    /// The nested pipelines that hold it, outermost first, as indices into
    /// `nests`.
    SmallVector<unsigned, 2> path = {};
  };

  /// The op that the whole pipeline runs on. MLIR 15 does not write it.
  StringRef anchor;
  /// The op that each nested pipeline runs on.
  std::vector<StringRef> nests;
  std::vector<Pass> passes;

  /// Returns nothing if the brackets do not match.
  static std::optional<PassPipeline> parse(StringRef text);

  /// A nested pipeline without a pass is left out.
  std::string print() const;
  /// Prints the pipeline of only the passes from `begin` up to `end`.
  std::string print(size_t begin, size_t end) const;
};

} // namespace llvmlsp
