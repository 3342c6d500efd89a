#pragma once

#include "Messages/Explain.h"

#include "llvm/Support/JSON.h"

namespace llvmlsp {

/// A compiled function whose resources or instructions differ between two
/// builds. A build that lacks the function has no figures.
struct CostChange {
  std::optional<Resources> before, after;

  /// Returns a line such as "@f: vector loads 2 to 0, scalar loads 0 to 16".
  std::string summary() const;
  /// Writes the attributes of an object.
  void write(llvm::json::OStream &out) const;
};

/// Functions of one name, as in different nested modules, pair up in turn.
std::vector<CostChange> findCostChanges(ArrayRef<Resources> before,
                                        ArrayRef<Resources> after);

} // namespace llvmlsp
