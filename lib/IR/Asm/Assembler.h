// A target's assembler, run without its backend. Each of these may crash.
#pragma once

#include "Base/Basics.h"
#include "Base/Target.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/MC/MCInst.h"

namespace llvm {
class MCSymbol;
class TargetMachine;
class Triple;
} // namespace llvm

namespace llvmlsp {

/// What some asm puts into the section that it starts in.
struct ParsedAsm {
  std::vector<llvm::MCInst> instructions;
  /// The position of the instruction that follows each label.
  llvm::DenseMap<const llvm::MCSymbol *, size_t> labels;
  /// The text that the instructions' locations point into.
  StringRef text;
  /// This is false if the asm also has raw bytes there, or code elsewhere.
  bool isAllInstructions = true;
};

/// Calls `use` if the target has an assembler, and that accepts the text.
void parseAsm(const llvm::TargetMachine &machine, StringRef text, bool isIntel,
              function_ref<void(const ParsedAsm &)> use);

/// Returns the register that the assembler takes `word` for, if any.
llvm::MCRegister registerNamed(const llvm::TargetMachine &machine,
                               StringRef word, bool isIntel);

/// Returns the messages of the assembler's errors on each line, when it has the
/// CPU and features of `target` in place of the machine's.
std::vector<std::string> errorsOnLines(const llvm::TargetMachine &machine,
                                       const Target &target,
                                       ArrayRef<StringRef> lines, bool isIntel);

/// Returns the mnemonics that the target's printer knows. The triple must have
/// a backend. This one cannot crash.
std::vector<StringRef> mnemonicsOf(const llvm::Triple &triple);

} // namespace llvmlsp
