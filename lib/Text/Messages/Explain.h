#pragma once

#include "Messages/Translate.h"

#include <array>

namespace llvmlsp {

/// What one of LLVM's passes says of an op.
struct Remark {
  enum Kind : uint8_t { Passed, Missed, Analysis };

  Range range;
  Kind kind = Passed;
  std::string pass;
  std::string message;
  /// Where the code was by then, which after inlining is not where it is
  /// written.
  std::string function;
  /// Another op that the message is about.
  std::optional<Range> related = {};

  StringRef kindName() const {
    return std::array{"passed", "missed", "analysis"}[kind];
  }
};

/// A compiled function's instructions. One that both loads and stores counts as
/// each of those, and any other has one kind.
struct InstructionCounts {
  uint64_t vectorLoads = 0, scalarLoads = 0, vectorStores = 0, scalarStores = 0;
  uint64_t vectorOperations = 0, calls = 0, branches = 0, asmStatements = 0;
  uint64_t others = 0;
};

/// What a compiled function needs. A figure that is unknown is empty.
struct Resources {
  using Figure = std::optional<uint64_t>;

  std::string name;
  Range range;
  Figure registers = {}, spills = {}, stackBytes = {};
  /// Only on a GPU.
  Figure scalarRegisters = {}, occupancy = {}, sharedBytes = {};
  std::optional<InstructionCounts> instructions = {};
};

struct Explanation {
  TranslationStatus status = {};
  /// Both in the order of the text.
  std::vector<Remark> remarks = {};
  std::vector<Resources> functions = {};
};

/// What the optimiser and the backend make of a module.
struct ExplainQuery {
  using Answer = Explanation;

  TranslateQuery source;
  /// A regular expression for the passes to hear. Without it, a digest of the
  /// telling ones.
  std::string passes = {};
};

/// A function's LLVM IR, as a pass has left it.
struct LlvmStep {
  /// Such as `early-cse` and `EarlyCSEPass`.
  std::string pass, name;
  std::string text;
};

struct OpHistory {
  /// The step that ended the op's last instruction, or 0.
  uint32_t step = 0;
  /// That instruction's, from 0, in the step before.
  uint32_t line = 0;
  /// A sentence.
  std::string message;
};

struct LlvmPasses {
  TranslationStatus status = {};
  /// As translated, and then after each pass that changed it.
  std::vector<LlvmStep> steps = {};
  std::optional<OpHistory> fate = {};
};

/// Follows the function `source.symbol` through the pipeline of its module.
struct LlvmPassesQuery {
  using Answer = LlvmPasses;

  TranslateQuery source;
  /// Asks for the fate of the op here.
  std::optional<Offset> op = {};
};

} // namespace llvmlsp
