// Compiles probes, each of which is a module of one small function, in as few
// processes and pipelines as their failures allow.
#pragma once

#include "Findings/Probe.h"
#include "Platform/Forked.h"

namespace llvmlsp {

class BackendDriver;
struct PrintedAsm;

/// What is done to a probe before it is compiled.
enum class Variation : uint8_t {
  None,
  /// Unless the probe is asm, the backend does not optimise it. That is much
  /// quicker, but a failure is then only a suspicion.
  Unoptimised,
  /// The op that the probe asks about is taken out, which shows whether that op
  /// is to blame.
  WithoutSubject,
  /// The probe goes through `opt -O2`, which expands some intrinsics.
  Optimised,
  /// The probe's arithmetic gets the flag `afn`.
  Approximated,
};

/// Where the operands of a probe's asm are when it is printed.
enum class OperandRegisters : uint8_t {
  AsAllocated,
  /// The operands avoid the registers that the template names, if there are
  /// enough others.
  Unnamed,
  /// The operands avoid both those registers and the ones that `Unnamed` gives
  /// them.
  Others
};

struct Trial {
  StringRef ir;
  const Target *target;
  Variation variation = Variation::None;
  OperandRegisters registers = OperandRegisters::AsAllocated;
};

struct TrialResult {
  Forked::Ending ending = Forked::Finished;
  /// There are no errors if the probe compiled. A backend's death counts as an
  /// error.
  std::vector<BackendError> errors = {};
  /// Whether every error came while the text of its asm was being printed.
  bool isTextAtFault = false;
  /// What an `AsmInspector` has returned for the trial.
  std::optional<std::string> inspection = {};

  bool compiles() const { return errors.empty(); }
};

/// An inspector is called in the child process with the position of a trial,
/// and with the assembly that its statement became.
using AsmInspector = function_ref<std::string(
    size_t trial, const PrintedAsm &printed, const BackendDriver &driver)>;

/// Returns, for each trial, the result that it would have alone. Probes are
/// compiled down to an object file; with an inspector, only to assembly that no
/// assembler has seen.
std::vector<TrialResult> runTrials(ArrayRef<Trial> trials,
                                   AsmInspector inspect = {});

} // namespace llvmlsp
