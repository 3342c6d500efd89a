#include "Base/Spelling.h"
#include "Codegen/Compile.h"
#include "Codegen/Probe.h"
#include "Syntax/AsmStrings.h"

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"

#include <set>

namespace llvmlsp {

/// Each is tried with the assembler.
constexpr size_t kMostCandidates = 8;

/// Those of the target's printer that are one slip away.
static std::set<std::string> mnemonicsNear(StringRef word,
                                           const llvm::Triple &triple) {
  std::string error;
  const llvm::Target &target =
      *llvm::TargetRegistry::lookupTarget(triple, error);
  std::unique_ptr<llvm::MCRegisterInfo> registers(
      target.createMCRegInfo(triple));
  std::unique_ptr<llvm::MCInstrInfo> instructions(target.createMCInstrInfo());
  llvm::MCTargetOptions options;
  std::unique_ptr<llvm::MCAsmInfo> syntax(
      target.createMCAsmInfo(*registers, triple, options));
  std::set<std::string> found;
  // The second variant, where there is one, is Intel's or Apple's.
  for (unsigned variant : {0, 1}) {
    std::unique_ptr<llvm::MCInstPrinter> printer(target.createMCInstPrinter(
        triple, variant, *syntax, *instructions, *registers));
    llvm::MCInst instruction;
    for (unsigned opcode = 0; printer && opcode < instructions->getNumOpcodes();
         ++opcode) {
      instruction.setOpcode(opcode);
      StringRef mnemonic = StringRef(printer->getMnemonic(instruction).first)
                               .take_while(isAsmWordChar);
      if (nearestName(word, mnemonic, 1))
        found.insert(mnemonic.str());
    }
  }
  return found;
}

void explainMnemonic(const ProbeQuery &query, const Subtarget &backend,
                     BackendError &error) {
  StringRef message = error.message, line = error.sourceLine;
  auto [complaint, guesses] = message.split("did you mean: ");
  if (error.line == 0 || (!complaint.contains("mnemonic") && guesses.empty()))
    return;
  // After a prefix, the assembler points at the start of the statement.
  if (StringRef quoted = complaint.split('\'').second.split('\'').first;
      line.substr(error.column).contains(quoted))
    error.column = line.find(quoted, error.column);
  StringRef word = line.substr(error.column).take_while(isAsmWordChar);

  std::set<std::string> candidates;
  for (StringRef guess : wordsOfAsm(guesses))
    candidates.insert(guess.str());
  if (candidates.empty())
    candidates = mnemonicsNear(word, backend.triple());
  for (const std::string &candidate : candidates)
    if (candidates.size() <= kMostCandidates &&
        llvm::none_of(
            tryRespelling(query.ir, query.target, word, candidate).errors,
            [&](const BackendError &left) {
              return left.line == error.line || left.line == 0;
            }))
      error.mnemonics.push_back(candidate);
}

} // namespace llvmlsp
