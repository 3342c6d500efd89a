// These functions turn a backend's answers into findings.
#pragma once

#include "Findings/Codes.h"
#include "Findings/Confirmation.h"
#include "Findings/Probe.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp {

/// How often the asm of a document defines each symbol and macro.
using AsmDefinitions = llvm::StringMap<unsigned>;

/// What is known of an op beyond the answer to its probe.
struct ProbeSurroundings {
  /// Whether the op's real function fails too.
  function_ref<bool(const ProbedOp &)> isConfirmed;
  const AsmDefinitions &definitions;
  /// Returns how often the name is among the `labels` of the document's ops.
  function_ref<unsigned(StringRef)> countLabels;
  /// Whether the op's module has a function or a global of that name.
  function_ref<bool(StringRef)> isSymbol;
};

/// Returns the ops whose probes have failed, if there are any. `answers` has
/// one for each of the probe's queries.
std::optional<SuspectDefinition>
suspectsOf(const Probe &probe, ArrayRef<const ProbeAnswer *> answers);

/// An answer is null while it is awaited.
std::vector<Finding> findingsOf(const Probe &probe,
                                ArrayRef<const ProbeAnswer *> answers,
                                const ProbeSurroundings &surroundings);

/// Adds what follows from the registers and the memory that the asm uses.
void addReading(std::vector<Finding> &findings, const ProbedOp &op,
                const ProbeAnswer &answer);

/// Returns the range in the asm statement that an error is about.
Range placeError(const ProbedOp &op, const BackendError &error);

} // namespace llvmlsp
