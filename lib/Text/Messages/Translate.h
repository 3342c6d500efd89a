#pragma once

#include "Base/Settings.h"
#include "Document/Slice.h"
#include "Findings/Report.h"
#include "Messages/Listing.h"
#include "Messages/Plan.h"
#include "Messages/Target.h"

namespace llvmlsp {

struct TranslateError {
  /// `Usage` is for a sound module that cannot be run as it is asked to.
  enum Reason : uint8_t { Source, NoTarget, Backend, ReadsFile, Usage };

  std::string message;
  std::optional<Range> range = {};
  Reason reason = Source;
};

/// What is to be said of a translation, whatever is made of it.
struct TranslationStatus {
  /// What the reader should know about how the result was made.
  std::vector<std::string> notes = {};
  /// A `not-translated` for each nested module that the result lacks.
  std::vector<Finding> omissions = {};
  std::optional<TranslateError> error = {};
  /// The parts of the configured target that lose to the code's own, which is
  /// the message.
  std::vector<SettingFault> overruled = {};

  /// Moves all of its ranges.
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

/// The LLVM IR or assembly of a slice's subjects, exactly as written: no rule
/// repairs anything here.
struct TranslateQuery {
  using Answer = Translated;

  Slice slice;
  Settings settings;
  Output output;
  /// Debug locations that the source does not spell out name this file.
  std::string fileName;
  /// Picks the nested module or `gpu.module` to translate, if it is in one.
  std::optional<Offset> focus = {};
  Plan plan = {Plan::Output, Plan::None, Plan::Verdict};
  /// Whether its asm may, as with `.include`.
  bool mayReadFiles = false;
  /// The function or global that is asked for, if it is not a module.
  std::optional<std::string> symbol = {};
  /// The chunks of a split file. `mlir-translate` reads that as one module, so
  /// only if that fails is each translated on its own.
  std::vector<Range> chunks = {};
  /// If the backend fails, whether to find out on which op, which takes many
  /// more runs.
  bool seeksCulprit = true;
};

} // namespace llvmlsp
