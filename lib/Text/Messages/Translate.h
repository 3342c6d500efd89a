#pragma once

#include "Base/Settings.h"
#include "Document/Slice.h"
#include "Findings/Report.h"
#include "Messages/Listing.h"
#include "Messages/Plan.h"
#include "Messages/Target.h"

namespace llvmlsp {

struct TranslateError {
  /// `Usage` is for a valid module that cannot be run in the way that was asked
  /// for.
  enum Reason : uint8_t { Source, NoTarget, Backend, ReadsFile, Usage };

  std::string message;
  std::optional<Range> range = {};
  Reason reason = Source;
};

/// The notes and errors of a translation, whatever its output is used for.
struct TranslationStatus {
  /// What the reader should know about how the result was made.
  std::vector<std::string> notes = {};
  /// A `not-translated` finding for each nested module that the result lacks.
  std::vector<Finding> omissions = {};
  std::optional<TranslateError> error = {};
  /// The parts of the configured target that the code's own target overrides.
  /// Each message is the code's value.
  std::vector<SettingFault> overruled = {};

  /// Shifts all of the status's ranges.
  void shift(Offset by) {
    for (Finding &omission : omissions)
      omission.shift(by);
    if (error && error->range)
      error->range = error->range->shifted(by);
  }
};

struct Translated {
  Listing listing = {};
  TranslationStatus status = {};
  /// What the rules have found, if the plan has them run.
  Report report = {Report::Faulty};
};

/// Asks for the LLVM IR or assembly of a slice's subjects, exactly as written:
/// no rule repairs anything here.
struct TranslateQuery {
  using Answer = Translated;

  Slice slice;
  Settings settings;
  Output output;
  /// Debug locations that the source does not spell out name this file.
  std::string fileName;
  /// An offset that picks the nested module or `gpu.module` to translate, if it
  /// is in one.
  std::optional<Offset> focus = {};
  Plan plan = {Plan::Output, Plan::None, Plan::Verdict};
  /// Whether inline asm may read files, as with `.include`.
  bool mayReadFiles = false;
  /// The function or global that is asked for, if the query is not for a
  /// module.
  std::optional<std::string> symbol = {};
  /// The chunks of a split file. `mlir-translate` reads such a file as one
  /// module, so the chunks are translated separately only if that fails.
  std::vector<Range> chunks = {};
  /// If the backend fails, whether to find out on which op, which takes many
  /// more runs.
  bool seeksCulprit = true;
};

} // namespace llvmlsp
