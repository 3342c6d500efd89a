#include "Rules/Feature/Rules.h"
#include "Syntax/QuotedString.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

/// The parser drops a wrongly typed attribute of `llvm.func`, as lowering does
/// that of `func.func`, so only the text shows it.
void checkIgnoredFeatures(RuleContext &context, Operation *function) {
  constexpr StringRef kKey = "target_features";
  const Source &source = context.source;
  if (function->getAttrOfType<LLVM::TargetFeaturesAttr>(kKey) ||
      (!isa<LLVM::LLVMFuncOp>(function) &&
       function->getName().getStringRef() != "func.func") ||
      !source.fullRange(function).in(source.text()).contains(kKey))
    return;
  Syntax written = source.syntaxOf(function).attribute(kKey).value();
  Syntax value = source.resolved(written);
  // A forced target has removed the attribute.
  if (!value || context.targets.forcedAt(function))
    return;

  Finding &finding = context.report(
      Code::FeatureIgnored, value.range(),
      "MLIR silently drops a 'target_features' that is not a "
      "'#llvm.target_features<[...]>', so the function gets none of these");
  std::vector<std::string> flags;
  for (const Token &token : value.tokens()) {
    if (token.is(Token::String))
      llvm::append_range(flags, flagsMeantBy(QuotedString(token).value()));
    else if (!token.is(Token::Punctuation))
      return;
  }
  // A list that is right as it stands keeps its layout.
  bool isList =
      written.front().is('[') &&
      llvm::equal(flags,
                  llvm::map_range(FeatureList(written).entries(),
                                  std::mem_fn(&FeatureList::Entry::flag)));
  Range range = written.range();
  finding.fix(
      "Make it a '#llvm.target_features'",
      isList
          ? std::vector{TextEdit::insert(range.begin, "#llvm.target_features<"),
                        TextEdit::insert(range.end, ">")}
          : std::vector{TextEdit{range, spellFeaturesAttribute(flags)}});
}

} // namespace llvmlsp
