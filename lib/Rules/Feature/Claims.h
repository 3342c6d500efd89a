#pragma once

#include "lib/Parse/ParsedSlice.h"
#include "lib/Source/Settings.h"
#include "lib/Target/ModuleTarget.h"

namespace llvmlsp {

/// One thing that a function or module says of its target.
struct TargetClaim {
  enum Kind : uint8_t { Triple, Cpu, TuneCpu, Features };
  enum Form : uint8_t {
    Attribute,   // key = value
    Passthrough, // passthrough = [["key", "value"]]
    TargetField, // llvm.target = #llvm.target<key = value>
  };

  Kind kind;
  Form form;
  StringRef key;
  /// The name, or each feature with its sign.
  SmallVector<StringRef, 1> values;

  /// Its string, or its `[...]` of strings, found through any aliases.
  Syntax syntaxIn(const ParsedSlice &parsed, mlir::Operation *op) const;
};

/// Of two of one kind, the translator keeps the later. `op` need not be
/// verified.
SmallVector<TargetClaim, 4> claimsOf(mlir::Operation *op);

/// Null if there is none of that kind.
const TargetClaim *claimInForce(ArrayRef<TargetClaim> claims,
                                TargetClaim::Kind kind);

/// The module's target, with the function's own CPU and features on top.
ModuleTarget targetOfFunction(mlir::Operation *function,
                              const Settings &settings);

} // namespace llvmlsp
