#pragma once

#include "Arrays/Array.h"
#include "Messages/Translate.h"

namespace llvmlsp {

/// A function's types as MLIR spells them, in which a `memref` or a `tensor` is
/// one value. It lets a lowered function take the same inputs.
struct RunSignature {
  std::vector<std::string> parameters, results;
};

struct RunArgument {
  /// As `--arg` has it. It is made up if this is empty.
  std::string text;
  /// What the file that `text` names holds.
  std::optional<Array> file = {};
};

struct RunExpectation {
  /// The name of a `RunOutput`.
  std::string output;
  Array contents;
};

/// One element of an output, or one byte that is printed.
struct RunSpot {
  /// The name of a `RunOutput`, or empty for the standard output.
  std::string output;
  uint64_t index = 0;
};

/// The size of a grid or a block, or a place in one.
struct Coordinates {
  uint32_t x = 0, y = 0, z = 0;

  bool operator==(const Coordinates &) const = default;
};

/// How a kernel is launched. Its module gives what is missing.
struct LaunchOptions {
  std::optional<Coordinates> grid = {}, block = {};
  /// The size of the dynamic shared memory.
  std::optional<uint32_t> sharedBytes = {};
  /// Asks for `RunReport::remarks`.
  bool countsAccesses = false;
  /// The thread whose values `RunReport::ops` has.
  Coordinates watchedBlock = {}, watchedThread = {};
};

/// How a kernel has been launched.
struct KernelLaunch {
  Coordinates grid, block;
  uint32_t sharedBytes = 0, warpSize = 0;
};

struct RunOptions {
  /// By default `main`, or else the only kernel or public function.
  std::string function = {};
  std::vector<RunArgument> arguments = {};
  /// It counts only for a function that is written in the LLVM dialect.
  std::optional<RunSignature> signature = {};
  uint64_t seed = 0;
  uint64_t mostSteps = 2'000'000'000;
  uint32_t vscale = 2;
  bool findsLeaks = false;
  std::vector<RunExpectation> expectations = {};
  /// See `Tolerance`.
  std::optional<double> tolerance = {};
  /// Asks for `RunReport::writer`.
  std::optional<RunSpot> traced = {};
  /// Asks for `RunReport::ops`.
  bool watchesOps = false;
  LaunchOptions launch = {};
};

/// An argument that a run has taken.
struct RunInput {
  /// As they are written, such as `%n` and `i32`.
  std::string name, type;
  /// As `--arg` takes it.
  std::string text;
  bool isMadeUp = false;
};

/// A part of a result, or what a buffer holds afterwards.
struct RunOutput {
  /// Such as `result 0`, `result 0.1` for a field, or `argument 2`.
  std::string name;
  Array contents;
  /// The index of the argument, if it is one.
  std::optional<uint32_t> argument = {};
  /// False for a buffer that is as it was given.
  bool isChanged = true;
};

/// What an op, or an argument of a block, has been in a run.
struct OpValues {
  Range range;
  /// How often it has run.
  uint64_t count = 0;
  /// Its first values, and its last if there are more. Empty if it has none.
  std::vector<std::string> values = {};
  /// In a kernel: its last value in each lane of the watched thread's warp. A
  /// lane's is empty if it has not run there.
  std::vector<std::string> lanes = {};
};

/// Some printed text that may be spelt otherwise by a run that behaves alike.
struct PrintedPart {
  Range range;
  /// The bits of precision of a float's type. It is 0 for a part that only
  /// tells where something is in memory.
  uint8_t precision = 0;
  double value = 0;
};

struct RunReport {
  enum Ending : uint8_t { Returned, Exited, Fault, Unsupported, Limit };

  /// If it has an error, nothing has run.
  TranslationStatus status = {};
  std::string function = {};
  /// The passes that have lowered it first, if any.
  std::string lowering = {};
  /// Nothing if its types are only LLVM's.
  std::optional<RunSignature> signature = {};
  std::vector<RunInput> inputs = {};
  /// The first launch of a kernel, by the run or by its function.
  std::optional<KernelLaunch> launch = {};

  Ending ending = Returned;
  int32_t exitStatus = 0;
  uint64_t steps = 0;
  /// Each returned value, as a person reads it.
  std::vector<std::string> results = {};
  /// Empty unless the program has come to its end. It may still have a fault:
  /// poison in one of these, a wrong element, or a leak.
  std::vector<RunOutput> outputs = {};
  std::string standardOutput = {}, standardError = {};
  /// Those of `standardOutput`, in order.
  std::vector<PrintedPart> printedParts = {};
  /// Why it has ended, if not well.
  std::vector<Finding> findings = {};
  /// Counts of bank conflicts and sectors, which are no faults.
  std::vector<Finding> remarks = {};
  /// The op that has last written `RunOptions::traced`.
  std::optional<Range> writer = {};
  /// Such as `thread 5 of block 1`, if that op is a kernel's.
  std::string writingThread = {};
  /// In the order of the text.
  std::vector<OpValues> ops = {};

  StringRef endingName() const {
    return std::array{"returned", "exited", "fault", "unsupported",
                      "limit"}[ending];
  }
};

/// Runs a function with every check. The plan of `source` does not count.
struct RunQuery {
  using Answer = RunReport;

  TranslateQuery source;
  RunOptions options;
};

} // namespace llvmlsp
