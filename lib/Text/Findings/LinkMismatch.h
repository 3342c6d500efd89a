#pragma once

#include "Findings/SymbolInterface.h"

namespace llvmlsp {

struct LinkFinding {
  Finding finding;
  /// The fault is a missing attribute, which the calls may have instead of the
  /// declaration.
  bool isMendedByCalls = false;
};

/// Compares a declaration with its definition, which is in the file at `path`.
std::vector<LinkFinding> findLinkMismatches(const SymbolInterface &declared,
                                            const SymbolInterface &defined,
                                            StringRef path);

} // namespace llvmlsp
