// The wording of `unknown-dialect`, for the worker that reports it and for the
// command line, which sums it up.
#pragma once

#include "Findings/Finding.h"

#include <set>

namespace llvmlsp {

std::string unknownDialectMessage(StringRef dialect);
/// The dialect is known, but a project has added ops, types or attributes.
std::string unknownExtensionMessage(StringRef dialect);
/// `what` names something that only a newer MLIR has, such as an op's name in
/// quotes.
std::string inexpressibleMessage(StringRef what);

/// Gathers the `unknown-dialect` findings of many files into one sentence.
class UnknownDialects {
public:
  void add(const Finding &finding);
  /// Returns an empty string if nothing was added.
  std::string sentence() const;

private:
  std::set<std::string> dialects, extended, inexpressible;
};

} // namespace llvmlsp
