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
  /// The argument as `--arg` takes it. If it is empty, the argument is made up.
  std::string text;
  /// The contents of the file that `text` names.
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

/// The size of a grid or a block, or a position in one.
struct Coordinates {
  uint32_t x = 0, y = 0, z = 0;

  bool operator==(const Coordinates &) const = default;
};

/// How a kernel is launched. The kernel's module supplies what is not set.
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
  /// The function to run. By default it is `main`, or else the only kernel or
  /// public function.
  std::string function = {};
  std::vector<RunArgument> arguments = {};
  /// The signature is used only for a function that is written in the LLVM
  /// dialect.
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
  /// The name and the type as they are written, such as `%n` and `i32`.
  std::string name, type;
  /// The value, in the form that `--arg` takes.
  std::string text;
  bool isMadeUp = false;
};

/// A part of a result, or what a buffer holds afterwards.
struct RunOutput {
  /// A name such as `result 0`, `result 0.1` for a field, or `argument 2`.
  std::string name;
  Array contents;
  /// The index of the argument, if the output is one.
  std::optional<uint32_t> argument = {};
  /// This is false for a buffer that the run has not changed.
  bool isChanged = true;
};

/// The values that an op, or a block argument, has had in a run.
struct OpValues {
  Range range;
  /// How often the op has run.
  uint64_t count = 0;
  /// The op's first values, and its last if there are more. The list is empty
  /// if the op has no value.
  std::vector<std::string> values = {};
  /// In a kernel, the op's last value in each lane of the watched thread's
  /// warp. A lane's entry is empty if the op has not run there.
  std::vector<std::string> lanes = {};
};

/// A piece of printed text that may differ between two runs that behave alike.
struct PrintedPart {
  Range range;
  /// The bits of precision of a float's type. It is 0 for a part that is only
  /// an address.
  uint8_t precision = 0;
  double value = 0;
};

struct RunReport {
  enum Ending : uint8_t { Returned, Exited, Fault, Unsupported, Limit };

  /// If the status has an error, nothing has run.
  TranslationStatus status = {};
  std::string function = {};
  /// The passes that lowered the module before the run, if any.
  std::string lowering = {};
  /// There is no signature if the function has only LLVM's types.
  std::optional<RunSignature> signature = {};
  std::vector<RunInput> inputs = {};
  /// The first launch of a kernel, by the run or by its function.
  std::optional<KernelLaunch> launch = {};

  Ending ending = Returned;
  int32_t exitStatus = 0;
  uint64_t steps = 0;
  /// Each returned value, as a person reads it.
  std::vector<std::string> results = {};
  /// There are no outputs unless the program has run to its end. The run may
  /// still have a fault: poison in an output, a wrong element, or a leak.
  std::vector<RunOutput> outputs = {};
  std::string standardOutput = {}, standardError = {};
  /// The parts of `standardOutput`, in order.
  std::vector<PrintedPart> printedParts = {};
  /// Why the run has ended, if it did not end normally.
  std::vector<Finding> findings = {};
  /// Counts of bank conflicts and sectors, which are not faults.
  std::vector<Finding> remarks = {};
  /// The op that has last written `RunOptions::traced`.
  std::optional<Range> writer = {};
  /// The thread of `writer`, such as `thread 5 of block 1`, if that op is in a
  /// kernel.
  std::string writingThread = {};
  /// The ops are in the order of the text.
  std::vector<OpValues> ops = {};

  StringRef endingName() const {
    return std::array{"returned", "exited", "fault", "unsupported",
                      "limit"}[ending];
  }
};

/// Runs a function with every check. The plan of `source` is ignored.
struct RunQuery {
  using Answer = RunReport;

  TranslateQuery source;
  RunOptions options;
};

} // namespace llvmlsp
