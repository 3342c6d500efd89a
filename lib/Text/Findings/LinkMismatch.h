#pragma once

#include "Findings/SymbolInterface.h"

namespace llvmlsp {

struct LinkFinding {
  Finding finding;
  /// The fault is an attribute that is missing, which a call can have instead.
  bool isMendedByCalls = false;
};

/// Holds a declaration against its definition, which is in the file at `path`.
std::vector<LinkFinding> findLinkMismatches(const SymbolInterface &declared,
                                            const SymbolInterface &defined,
                                            StringRef path);

} // namespace llvmlsp
