#include "Asm/Constraints.h"

#include "Codegen/BackendDriver.h"
#include "Queries/Completion/Topics.h"

#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

namespace llvmlsp {
namespace {

struct Vocabulary {
  /// These start with the codes that every target has.
  std::string places = "rmo";
  std::string constants = "inXp";
  std::vector<std::string> registers;
};

Vocabulary vocabularyOf(StringRef triple) {
  Vocabulary known;
  std::optional<BackendDriver> driver = llvm::expectedToOptional(
      BackendDriver::create({Target::FromModule, triple.str()}));
  if (!driver)
    return known;
  const llvm::TargetSubtargetInfo &subtarget = driver->subtarget();

  using Lowering = llvm::TargetLowering;
  for (char letter :
       StringRef("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
    Lowering::ConstraintType kind =
        subtarget.getTargetLowering()->getConstraintType({&letter, 1});
    if (kind == Lowering::C_Register || kind == Lowering::C_RegisterClass ||
        kind == Lowering::C_Memory)
      known.places += letter;
    else if (kind != Lowering::C_Unknown)
      known.constants += letter;
  }
  const llvm::TargetRegisterInfo &registers = *subtarget.getRegisterInfo();
  for (const llvm::TargetRegisterClass *group : registers.regclasses())
    for (llvm::MCPhysReg each : *group)
      // Names with a `_` are tuples that the backend makes up.
      if (StringRef name = registers.getRegAsmName(each); !name.contains('_'))
        known.registers.push_back(name.lower());
  llvm::sort(known.registers,
             [](StringRef a, StringRef b) { return a.compare_numeric(b) < 0; });
  known.registers.erase(llvm::unique(known.registers), known.registers.end());
  return known;
}

} // namespace

Completions completeConstraints(StringRef typed, StringRef triple) {
  Completions found;
  auto offer = [&](const std::string &text) {
    if (Constraint constraint = parseConstraints(text).front();
        constraint.fault.empty())
      found.push_back(
          {text, Completion::Keyword, describeConstraint(constraint, triple)});
  };
  std::string modifiers =
      typed.take_front(typed.find_first_not_of("=&*%~")).str();
  bool isClobber = modifiers.starts_with('~');
  Vocabulary known = triple.empty() ? Vocabulary() : vocabularyOf(triple);
  if (!isClobber)
    for (char letter :
         known.places + (modifiers.starts_with('=') ? "" : known.constants))
      offer(modifiers + letter);
  if (modifiers.empty())
    for (const char *output : {"=r", "=&r", "=*m"})
      offer(output);
  if (isClobber || modifiers.empty())
    for (const char *clobber : {"~{memory}", "~{cc}"})
      offer(clobber);
  if (isClobber || typed.contains('{'))
    for (const std::string &name : known.registers)
      offer((Twine(modifiers) + "{" + name + "}").str());
  return found;
}

} // namespace llvmlsp
