// The child process's half of `runTrials`.
#pragma once

#include "Codegen/Trial.h"

namespace llvmlsp {

/// What the child tells its parent about the module that it is compiling.
/// Trials are named by their positions in the module.
struct TrialEvent {
  enum Kind : uint8_t {
    /// The backend has accepted the target.
    SetUp,
    /// The first asm statement is about to be printed. Until then, nothing
    /// depends on the text of any.
    ReachedText,
    /// An error that came while the text of a statement was being printed.
    ErrorInText,
    OtherError,
    /// The module is done, and the next events are about the next one.
    Finished,
  };

  Kind kind = Finished;
  /// For an error, the trials that are known to have it. At the end, those
  /// whose statements were printed.
  std::vector<uint32_t> trials = {};
  BackendError error = {};
  /// At the end, there is one inspection for each of `trials` if there is an
  /// inspector.
  std::vector<std::string> inspections = {};
};

/// Compiles the `chosen` trials as one module, which may end the process. They
/// must agree in their target, their variation and their module asm.
void compileAsOneModule(ArrayRef<Trial> trials, ArrayRef<size_t> chosen,
                        const BackendDriver &driver, AsmInspector inspect,
                        function_ref<void(const TrialEvent &)> send);

} // namespace llvmlsp
