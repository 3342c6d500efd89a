#include "Codegen/AsmExpansion.h"

#include "Asm/AsmReader.h"
#include "Asm/AsmShape.h"
#include "Codegen/BackendDriver.h"
#include "Messages/Wire.h"

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/InlineAsm.h"

namespace llvmlsp {
namespace {

constexpr StringRef kMarker = "/*mlir-llvm-lsp*/";

/// Returns the probe with a register of its own for each output, and with asm
/// that lists all of its operands after its text.
std::string withOperandsListed(const AsmShape &shape,
                               ArrayRef<Constraint> constraints) {
  std::vector<TextEdit> edits;
  std::string text = (kMarker + shape.text + kMarker).str();
  for (auto [index, constraint] : llvm::enumerate(constraints)) {
    if (constraint.givesResult() && !constraint.isEarlyClobber)
      edits.push_back(TextEdit::insert(constraint.range.begin + 1, "&"));
    text += ("${" + Twine(index) + "}" + kMarker).str();
  }
  return shape.with(text, applyEdits(shape.constraints(), edits));
}

/// `printed` is what a probe from `withOperandsListed` has become.
AsmReading readPrinted(StringRef printed, ArrayRef<Constraint> constraints,
                       const llvm::InlineAsm &statement,
                       const BackendDriver &driver) {
  SmallVector<StringRef> parts;
  printed.split(parts, kMarker);
  if (parts.size() != constraints.size() + 3)
    return {};
  ArrayRef<llvm::Type *> arguments = statement.getFunctionType()->params();
  SmallVector<AsmOperand> operands;
  for (auto [constraint, spelling] :
       llvm::zip(constraints, llvm::drop_begin(parts, 2)))
    operands.push_back(
        {&constraint,
         constraint.takesOperand() && arguments.consume_front()->isPointerTy(),
         spelling});
  return readInstructions(driver.machine(), parts[1], operands,
                          statement.getDialect() == llvm::InlineAsm::AD_Intel);
}

} // namespace

std::optional<std::string> expandAsm(StringRef ir, const Target &target) {
  AsmShape shape = *AsmShape::of(ir);
  std::string marked = shape.with((kMarker + shape.text + kMarker).str());
  auto cutOut = [](size_t, const llvm::InlineAsm &, const BackendDriver &,
                   StringRef printed) {
    return printed.split(kMarker).second.rsplit(kMarker).first.str();
  };
  TrialResult result = runTrials(Trial{marked, &target}, cutOut).front();
  return result.compiles() ? result.inspection : std::nullopt;
}

std::vector<AsmReading> readAsm(ArrayRef<Trial> probes) {
  std::vector<std::vector<Constraint>> operands;
  std::vector<std::string> listing;
  for (const Trial &probe : probes) {
    AsmShape shape = *AsmShape::of(probe.ir);
    operands.push_back(parseConstraints(shape.constraints()));
    std::erase_if(operands.back(), [](const Constraint &each) {
      return each.kind == Constraint::Clobber;
    });
    listing.push_back(withOperandsListed(shape, operands.back()));
  }
  std::vector<Trial> trials;
  for (auto [probe, ir] : llvm::zip(probes, listing))
    trials.push_back({ir, probe.target});

  auto read = [&](size_t trial, const llvm::InlineAsm &statement,
                  const BackendDriver &driver, StringRef printed) {
    std::string bytes;
    wire::write(bytes,
                readPrinted(printed, operands[trial], statement, driver));
    return bytes;
  };
  std::vector<AsmReading> readings(probes.size());
  for (auto [reading, result] : llvm::zip(readings, runTrials(trials, read)))
    if (result.compiles() && result.inspection) {
      StringRef bytes = *result.inspection;
      reading = wire::read<AsmReading>(bytes);
    }
  return readings;
}

} // namespace llvmlsp
