#pragma once

#include "Base/Basics.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

/// One thing that a function or module says of its target.
struct TargetClaim {
  enum Kind : uint8_t { Triple, Cpu, TuneCpu, Features };
  enum Form : uint8_t {
    Attribute,   // key = value
    Passthrough, // passthrough = [["key", "value"]]
    TargetField, // llvm.target = #llvm.target<key = value>
    GpuTarget,   // gpu.module @m [#nvvm.target<key = value>]
  };

  Kind kind;
  Form form;
  StringRef key;
  /// The name, or each feature with its sign.
  SmallVector<StringRef, 1> values = {};
  /// For a field of a target attribute: that attribute's triple.
  StringRef triple = {};
  /// The index among a `gpu.module`'s targets.
  unsigned index = 0;
};

/// Returns the op's claims. If two have the same kind, the later one counts.
/// `op` need not be verified.
SmallVector<TargetClaim, 4> claimsOf(mlir::Operation *op);

/// Returns the claim of that kind that counts, or null if there is none.
const TargetClaim *claimInForce(ArrayRef<TargetClaim> claims,
                                TargetClaim::Kind kind);

} // namespace llvmlsp
