#include "Codegen/AsmExpansion.h"

#include "Asm/AsmReader.h"
#include "Asm/AsmShape.h"
#include "Codegen/BackendDriver.h"
#include "Messages/Wire.h"

namespace llvmlsp {
namespace {

constexpr StringRef kMarker = "/*mlir-llvm-lsp*/";

std::string marked(StringRef text) { return (kMarker + text + kMarker).str(); }

/// The backend prints comments of its own around a statement.
StringRef betweenMarkers(StringRef printed) {
  return printed.split(kMarker).second.rsplit(kMarker).first;
}

/// Returns the probe with a register of its own for each output.
std::string withOutputsApart(const AsmShape &shape,
                             ArrayRef<Constraint> constraints) {
  std::vector<TextEdit> edits;
  for (const Constraint &constraint : constraints)
    if (constraint.kind == Constraint::Output && !constraint.isIndirect &&
        !constraint.isEarlyClobber)
      edits.push_back(TextEdit::insert(constraint.range.begin + 1, "&"));
  return shape.with(marked(shape.text), applyEdits(shape.constraints(), edits));
}

std::optional<AsmReading> readingOf(const TrialResult &result) {
  if (!result.compiles() || !result.inspection)
    return std::nullopt;
  StringRef bytes = *result.inspection;
  return wire::read<std::optional<AsmReading>>(bytes);
}

/// An operand may get a register that the template names, or that an
/// instruction implies. So what is said of an operand must hold for both
/// allocations, while either may show that another register is written.
AsmReading combine(AsmReading first, const std::optional<AsmReading> &second) {
  if (!second) {
    first.writtenInputs.clear();
    first.unsetOutputs.clear();
    return first;
  }
  auto keepCommon = [&](auto list, auto key) {
    std::erase_if(first.*list, [&](const auto &each) {
      return std::ranges::count((*second).*list, each.*key, key) == 0;
    });
  };
  keepCommon(&AsmReading::accesses, &AsmAccess::operand);
  keepCommon(&AsmReading::earlyWrites, &EarlyWrite::output);
  keepCommon(&AsmReading::writtenInputs, &WrittenInput::input);
  keepCommon(&AsmReading::unsetOutputs, &UnsetOutput::output);
  for (const UndeclaredWrite &write : second->undeclaredWrites)
    if (std::ranges::count(first.undeclaredWrites, write.name,
                           &UndeclaredWrite::name) == 0)
      first.undeclaredWrites.push_back(write);
  return first;
}

} // namespace

std::optional<std::string> expandAsm(StringRef ir, const Target &target) {
  AsmShape shape = *AsmShape::of(ir);
  std::string probe = shape.with(marked(shape.text));
  auto cutOut = [](size_t, const PrintedAsm &printed, const BackendDriver &) {
    return betweenMarkers(printed.text).str();
  };
  TrialResult result = runTrials(Trial{probe, &target}, cutOut).front();
  return result.compiles() ? result.inspection : std::nullopt;
}

std::vector<AsmReading> readAsm(ArrayRef<Trial> probes) {
  struct Statement {
    std::string text;
    std::vector<Constraint> constraints;
    std::string ir;
  };
  std::vector<Statement> statements;
  for (const Trial &probe : probes) {
    AsmShape shape = *AsmShape::of(probe.ir);
    std::vector<Constraint> constraints = parseConstraints(shape.constraints());
    std::string ir = withOutputsApart(shape, constraints);
    statements.push_back({shape.text, std::move(constraints), std::move(ir)});
  }
  std::vector<Trial> trials;
  for (auto [probe, statement] : llvm::zip(probes, statements))
    for (OperandRegisters registers :
         {OperandRegisters::Unnamed, OperandRegisters::Others})
      trials.push_back(
          {statement.ir, probe.target, Variation::None, registers});

  auto read = [&](size_t trial, PrintedAsm printed,
                  const BackendDriver &driver) {
    const Statement &statement = statements[trial / 2];
    printed.text = betweenMarkers(printed.text);
    std::string bytes;
    wire::write(bytes, readInstructions(driver.machine(), printed,
                                        statement.text, statement.constraints));
    return bytes;
  };
  std::vector<TrialResult> results = runTrials(trials, read);
  std::vector<AsmReading> readings(probes.size());
  for (auto [index, reading] : llvm::enumerate(readings))
    if (std::optional<AsmReading> first = readingOf(results[2 * index]))
      reading = combine(std::move(*first), readingOf(results[2 * index + 1]));
  return readings;
}

} // namespace llvmlsp
