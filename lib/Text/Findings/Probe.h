// Questions for a real backend, asked after the other checks are done.
#pragma once

#include "Base/Target.h"
#include "Findings/AsmReading.h"
#include "Findings/Finding.h"

namespace llvmlsp {

struct ProbeAnswer;

/// After this many slow searches that find no remedy, the backend's refusals in
/// a file are reported without a search.
constexpr size_t kMostVainSearches = 8;

/// Asks whether one op compiles, for a triple that has a backend. It holds no
/// offsets, so that its answer can be shared between functions and kept across
/// edits.
struct ProbeQuery {
  using Answer = ProbeAnswer;
  static constexpr bool kIsWorthKeeping = true;

  enum Kind : uint8_t {
    Asm,
    /// An intrinsic that belongs to a target.
    Intrinsic,
    /// Any other op, a signature or a global.
    Op,
  };

  Kind kind = Asm;
  Target target;
  /// A module whose one function holds that op.
  std::string ir;
  /// An intrinsic's name, or how a message refers to an `Op`.
  std::string subject = {};
  /// For asm, its constraints.
  std::string constraints = {};
  /// For PTX, the program that checks it, if any.
  std::string ptxas = {};
  /// Whether the answer for asm should include an `AsmReading`.
  bool wantsReading = false;
  /// This is false once the file has had `kMostVainSearches` slow searches that
  /// found nothing.
  bool seeksRemedy = true;

  auto operator<=>(const ProbeQuery &) const = default;
};

/// Asks for the answer to each of several probes. One pipeline for many costs
/// far less than one for each.
struct JointProbeQuery {
  using Answer = std::vector<ProbeAnswer>;
  static constexpr bool kIsWorthKeeping = true;

  std::vector<ProbeQuery> probes;
};

struct BackendError {
  /// The message is empty for a crash.
  std::string message;
  /// Where the assembler stopped, in the asm with its operands filled in. Lines
  /// count from 1, so that 0 is for an error without a place.
  std::string sourceLine = {};
  uint32_t line = 0;
  uint32_t column = 0;
  /// The part of the constraints that the message is about, if any.
  std::optional<Range> constraint = {};
  /// If the error is about a mnemonic, the nearest mnemonics that fit its
  /// operands.
  std::vector<std::string> mnemonics = {};
  /// The symbol whose definition is missing, if that is the error.
  std::optional<std::string> undefinedSymbol = {};
};

/// The least change to a target that makes some code compile.
struct Remedy {
  std::string cpu;
  /// The features to add, each with its sign.
  std::vector<std::string> flags;
  /// The target's own features that contradict `flags`.
  std::vector<std::string> undone;
  /// The CPU is an older GPU, or one of another family, so code that is meant
  /// for the target's own cannot move to it.
  bool isOtherHardware = false;

  bool operator==(const Remedy &) const = default;
};

struct UnknownClobber {
  std::string name;
  /// The clobber's range in the constraints.
  Range range;
  /// The backend's name for the clobber, if the assembler knows it as a
  /// register.
  std::string synonym;
  /// If there is no synonym, the names that it may be a typo of.
  std::vector<std::string> guesses = {};
};

struct ProbeAnswer {
  enum Verdict : uint8_t {
    /// The op compiles, or the failure cannot be attributed to it.
    Accepted,
    NeedsRemedy,
    /// The op compiles with the fast-math flag `afn`.
    NeedsApproximation,
    /// The backend refuses the op, whatever the features.
    Refused,
    OverLimit,
    /// The worker died. The answer's one error says how.
    Died,
    /// `ptxas` could not be run. The answer's one error says why.
    ToolFailed,
    /// The op failed in a joint probe, and has to be probed alone.
    Deferred,
  };

  Verdict verdict = Accepted;
  std::vector<BackendError> errors = {};
  Remedy remedy = {};
  std::vector<UnknownClobber> unknownClobbers = {};
  /// What the instructions do, if the assembler accepts the asm.
  AsmReading reading = {};
  /// Every remedy was tried in a process of its own, which takes long.
  bool hasSearchedInVain = false;
};

/// A piece of a slice, kept for placing answers when the slice is gone.
struct Snippet {
  Offset offset = 0;
  std::string text;
};

/// An op about which a query asks.
struct ProbedOp {
  uint32_t query = 0;
  Range range;
  /// The name of the op.
  Range op = {};
  /// For asm, its two string literals.
  Snippet asmTemplate = {};
  Snippet constraints = {};
  /// For asm that does not declare that it accesses memory, the edits that
  /// declare it.
  std::optional<std::vector<TextEdit>> toDeclareMemory = {};
  /// For arithmetic, the edits that add `afn`, if that can be done.
  std::vector<TextEdit> toApproximate = {};
  /// The op's function is always inlined, which may make a variable a constant.
  bool awaitsInlining = false;
  /// No compiler-generated code runs after the op, as in a naked function.
  bool neverReturns = false;
  /// The labels and the PTX variables that its asm defines, which other
  /// statements may use.
  std::vector<std::string> labels = {};
};

/// Where a function's target can be changed.
struct TargetSite {
  /// The name of the function's op.
  Range op = {};
  /// The function's list of features and the string of its CPU. Each is empty
  /// if it is not written.
  Snippet features = {};
  Snippet cpu = {};
  std::optional<Insertion> slot = {};
  /// The features that the function gets from its module or the settings. A
  /// list of its own would replace them, so it must repeat them.
  std::vector<std::string> inheritedFeatures = {};
};

/// One function's queries, and what is needed to turn their answers into
/// findings.
struct Probe {
  std::vector<ProbeQuery> queries = {};
  std::vector<ProbedOp> ops = {};
  /// The name of the function's or the global's op.
  Range owner = {};
  TargetSite site = {};
  /// The function's features have a fault of their own, which may be why one is
  /// missing.
  bool areFeaturesInDoubt = false;

  /// Without a target there are no queries. Instead, these give the function's
  /// first asm and the place where a triple can be added.
  std::optional<Range> uncheckedAsm = {};
  std::optional<Insertion> tripleSlot = {};
  /// No module is written around the function.
  bool needsModule = false;
  /// The symbols and macros that the function's asm defines, which other
  /// statements may use.
  std::vector<std::string> asmDefinitions = {};
};

} // namespace llvmlsp
