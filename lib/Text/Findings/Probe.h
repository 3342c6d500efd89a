// Questions for a real backend, asked after the other checks are done.
#pragma once

#include "Base/Target.h"
#include "Findings/AsmReading.h"
#include "Findings/Finding.h"

namespace llvmlsp {

struct ProbeAnswer;

/// After this many slow searches that find no remedy, a file's refusals are
/// reported as they are.
constexpr size_t kMostVainSearches = 8;

/// Whether one op compiles, for a triple that has a backend. It holds no
/// offsets, so that its answer can be shared between functions and kept across
/// edits.
struct ProbeQuery {
  using Answer = ProbeAnswer;
  static constexpr bool kIsWorthKeeping = true;

  enum Kind : uint8_t {
    Asm,
    /// One that belongs to a target.
    Intrinsic,
    /// Any other op, a signature or a global.
    Op,
  };

  Kind kind = Asm;
  Target target;
  /// A module whose one function holds that op.
  std::string ir;
  /// An intrinsic's name, or the words for an `Op` in a message.
  std::string subject = {};
  /// For asm, its constraints.
  std::string constraints = {};
  /// For PTX, the program that judges it, if any.
  std::string ptxas = {};
  /// For asm of which the answer should have a reading.
  bool wantsReading = false;
  /// False once the file has had its share of slow searches that found nothing.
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
  /// Empty for a crash.
  std::string message;
  /// Where the assembler stopped, in the asm with its operands filled in. Lines
  /// count from 1, so that 0 is for an error without a place.
  std::string sourceLine = {};
  uint32_t line = 0;
  uint32_t column = 0;
  /// The part of the constraints that the message is about, if any.
  std::optional<Range> constraint = {};
  /// If it is about a mnemonic: the nearest that fit its operands.
  std::vector<std::string> mnemonics = {};
  /// The symbol that it lacks the definition of, if that is the error.
  std::optional<std::string> undefinedSymbol = {};
};

/// The least change to a target that makes some code compile.
struct Remedy {
  std::string cpu;
  /// With their signs.
  std::vector<std::string> flags;
  /// The target's own flags that contradict those.
  std::vector<std::string> undone;
  /// The CPU is an older GPU, or one of another family, so code that is meant
  /// for the target's own cannot move to it.
  bool isOtherHardware = false;

  bool operator==(const Remedy &) const = default;
};

struct UnknownClobber {
  std::string name;
  /// In the constraints.
  Range range;
  /// The backend's name for it, if the assembler knows it as a register.
  std::string synonym;
  /// Otherwise, the names that it may be a slip for.
  std::vector<std::string> guesses = {};
};

struct ProbeAnswer {
  enum Verdict : uint8_t {
    /// It compiles, or what fails is not shown to be this op.
    Accepted,
    NeedsRemedy,
    /// It compiles with the fast-math flag `afn`.
    NeedsApproximation,
    /// Whatever the features.
    Refused,
    OverLimit,
    /// The worker died. Its one error says how.
    Died,
    /// `ptxas` could not be run. Its one error says why.
    ToolFailed,
    /// It failed among others, and is to be asked about alone.
    Deferred,
  };

  Verdict verdict = Accepted;
  std::vector<BackendError> errors = {};
  Remedy remedy = {};
  std::vector<UnknownClobber> unknownClobbers = {};
  /// For asm that the assembler accepts.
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
  /// For asm that does not say that it touches memory: how to say so.
  std::optional<std::vector<TextEdit>> toDeclareMemory = {};
  /// For arithmetic: how to add `afn`, if that can be done.
  std::vector<TextEdit> toApproximate = {};
  /// Its function is always inlined, which may make a variable a constant.
  bool awaitsInlining = false;
  /// No code of the compiler's runs after it, as in a naked function.
  bool neverReturns = false;
  /// The labels and the PTX variables that its asm defines, which other
  /// statements may use.
  std::vector<std::string> labels = {};
};

/// Where a function's target can be changed.
struct TargetSite {
  /// The name of its op.
  Range op = {};
  /// Its list of features and the string of its CPU, or else empty.
  Snippet features = {};
  Snippet cpu = {};
  std::optional<Insertion> slot = {};
  /// Those that it gets from its module or the settings. A list of its own
  /// would replace them, so it must repeat them.
  std::vector<std::string> inheritedFeatures = {};
};

/// One function's questions, and what it takes to turn answers into findings.
struct Probe {
  std::vector<ProbeQuery> queries = {};
  std::vector<ProbedOp> ops = {};
  /// The name of the function's or the global's op.
  Range owner = {};
  TargetSite site = {};
  /// Its features have a fault of their own, which may be why one is missing.
  bool areFeaturesInDoubt = false;

  /// Without a target there are no questions, but this: its first asm, and the
  /// place for a triple.
  std::optional<Range> uncheckedAsm = {};
  std::optional<Insertion> tripleSlot = {};
  /// No module is written around the function.
  bool needsModule = false;
  /// The symbols and macros that its asm defines, for other statements too.
  std::vector<std::string> asmDefinitions = {};
};

} // namespace llvmlsp
