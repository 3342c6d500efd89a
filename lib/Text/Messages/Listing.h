#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// The options for what is printed of a translated module.
struct Output {
  bool isAssembly = false;
  /// Runs LLVM's pipeline for `-O0` to `-O3`; without it, no pass runs on the
  /// IR.
  std::optional<unsigned> optLevel;
  bool hidesDebugInfo = false;
};

struct Mapping {
  /// An op's own text, in the slice.
  Range source;
  /// Whole lines of the listing, without the last line break.
  Range target;
};

/// LLVM IR or assembly, linked to its source.
struct Listing {
  std::string text;
  /// The mappings are in the order of `text`.
  std::vector<Mapping> mappings;

  /// Adds a mapping, or extends the last one if the new one continues it.
  void map(Range source, Range target) {
    if (!mappings.empty() && mappings.back().source == source &&
        mappings.back().target.end + 1 == target.begin)
      mappings.back().target.end = target.end;
    else
      mappings.push_back({source, target});
  }
};

} // namespace llvmlsp
