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
  /// The function that held the code when the pass ran. After inlining, that is
  /// not the function in which the op is written.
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
  /// These figures are known only on a GPU.
  Figure scalarRegisters = {}, occupancy = {}, sharedBytes = {};
  std::optional<InstructionCounts> instructions = {};
};

struct Explanation {
  TranslationStatus status = {};
  /// Both lists are in the order of the text.
  std::vector<Remark> remarks = {};
  std::vector<Resources> functions = {};
};

/// Asks what the optimiser and the backend do with a module.
struct ExplainQuery {
  using Answer = Explanation;

  TranslateQuery source;
  /// A regular expression for the passes whose remarks are wanted. If it is
  /// empty, the answer is a digest of the most useful remarks.
  std::string passes = {};
};

/// A function's LLVM IR, as a pass has left it.
struct LlvmStep {
  /// The pass's two names, such as `early-cse` and `EarlyCSEPass`.
  std::string pass, name;
  std::string text;
};

struct OpHistory {
  /// The step that removed the op's last instruction, or 0.
  uint32_t step = 0;
  /// The line of that instruction in the previous step, counted from 0.
  uint32_t line = 0;
  /// A sentence that says what happened to the op.
  std::string message;
};

struct LlvmPasses {
  TranslationStatus status = {};
  /// The function as it was translated, and then after each pass that changed
  /// it.
  std::vector<LlvmStep> steps = {};
  std::optional<OpHistory> fate = {};
};

/// Follows the function `source.symbol` through the pipeline of its module.
struct LlvmPassesQuery {
  using Answer = LlvmPasses;

  TranslateQuery source;
  /// Asks what happens to the op at this offset.
  std::optional<Offset> op = {};
};

} // namespace llvmlsp
