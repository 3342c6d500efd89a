#pragma once

#include "lib/Parse/ParsedSlice.h"
#include "lib/Rules/Reporter.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/DenseSet.h"

namespace llvmlsp {

/// What a rule on ops has to work with.
struct RuleContext {
  ParsedSlice &parsed;
  Reporter &reporter;
  /// Ops that a rule changed, whose translation is therefore not the user's.
  llvm::DenseSet<mlir::Operation *> repaired = {};
  /// For looking up callees without a scan of the slice.
  mlir::SymbolTableCollection symbols = {};
  /// The op that the rules are looking at, if any.
  mlir::Operation *op = nullptr;

  Finding &report(Code code, Range range, const Twine &message) {
    Finding &finding = reporter.report(code, range, message);
    finding.op = parsed.nameRange(op);
    return finding;
  }
};

/// The points at which a family of rules takes part in a check. Any may be
/// null.
///
/// One mistake gets one diagnostic because a rule that explains a failure also
/// repairs it: the toolchain never meets that fault, and goes on to the next.
struct RuleFamily {
  /// Before parsing, for every segment. May overwrite bytes of `text` so that
  /// the parser accepts them; no offset may move.
  void (*checkText)(Reporter &, llvm::MutableArrayRef<char> text) = nullptr;
  /// When the parser refuses a subject, which is then the item in hand. True if
  /// it reported a better explanation than the parser's.
  bool (*explainParseError)(Reporter &, const ParseError &) = nullptr;
  /// Before verifying, for every op of the slice, so it must trust nothing
  /// about the op. May change the op, but must not remove it.
  void (*checkUnverified)(RuleContext &, mlir::Operation *) = nullptr;
  /// After verifying, for every op of a subject, parents first.
  void (*checkVerified)(RuleContext &, mlir::Operation *) = nullptr;
};

extern const RuleFamily kToolchainRules;
extern const RuleFamily kLegacyRules;
extern const RuleFamily kParamAttrRules;
extern const RuleFamily kPointerRules;
extern const RuleFamily kAsmRules;
extern const RuleFamily kFeatureRules;
extern const RuleFamily kVectorRules;

inline constexpr const RuleFamily *kRuleFamilies[] = {
    &kToolchainRules, &kLegacyRules,  &kParamAttrRules, &kPointerRules,
    &kAsmRules,       &kFeatureRules, &kVectorRules};

} // namespace llvmlsp
