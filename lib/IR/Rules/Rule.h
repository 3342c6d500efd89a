#pragma once

#include "Analysis/IntrinsicFacts.h"
#include "Findings/Report.h"
#include "Parse/Source.h"
#include "Target/TargetModel.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

struct Memo;

/// What a rule on ops has to work with. It lasts for one check.
struct RuleContext {
  const Source &source;
  TargetModel targets;
  Memo &memo;

  /// The report of the current item.
  ItemReport *item = nullptr;
  /// The item is to be checked, and is not there only for others to refer to.
  bool isSubject = true;
  /// The item's outermost op, and the one that the rules are looking at.
  mlir::Operation *outermost = nullptr;
  mlir::Operation *op = nullptr;

  /// Ops that a rule changed, whose translation is therefore not the user's.
  llvm::DenseSet<mlir::Operation *> repaired = {};
  /// A rule found a fault that it cannot repair, and that the translator must
  /// not meet.
  bool isUntranslatable = false;

  /// Has the target's assembler read an asm statement of a function. It is null
  /// inside a compiler, where no process may be started.
  const AsmReading *(*assemble)(RuleContext &, mlir::Operation *op,
                                mlir::Operation *function) = nullptr;

  // These cache what need not be worked out again for the next op.
  mlir::SymbolTableCollection symbols = {};
  IntrinsicFacts intrinsics = {};
  llvm::DenseSet<mlir::Type> soundTypes = {};
  llvm::StringSet<> soundClaims = {};

  /// The result is valid until the next report.
  Finding &report(Code code, Range range, const Twine &message) {
    return item->findings.emplace_back(
        Finding{code, range, message.str(), {}, {}, source.nameRange(op)});
  }
  /// Reports on some text of the current op or, if that is empty, on the op's
  /// name.
  Finding &report(Code code, Syntax where, const Twine &message) {
    return report(code, where.rangeOr(source.nameRange(op)), message);
  }
};

/// Returns a phrase such as "1 operand" or "no operands".
inline std::string counted(size_t count, StringRef noun) {
  return ((count ? Twine(count) : Twine("no")) + " " + noun +
          (count == 1 ? "" : "s"))
      .str();
}

} // namespace llvmlsp
