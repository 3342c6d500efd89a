// This file reports attribute-dropped for a function's own attribute with the
// wrong kind of value. The parser of `llvm.func` drops it, so only the text
// shows it.
#include "Parse/Errors.h"
#include "Rules/Attribute/Suspect.h"

#include "mlir/AsmParser/AsmParser.h"

namespace llvmlsp {

using namespace mlir;

/// Returns the text from the function's keyword `attributes` to its body, or a
/// little more.
static StringRef attributesTextOf(const Source &source, Operation *function) {
  Range range = source.fullRange(function);
  if (Region &body = function->getRegion(0);
      !body.empty() && source.isWritten(&body.front().front()))
    range.end = source.fullRange(&body.front().front()).begin;
  StringRef header = range.in(source.text());
  return header.substr(header.find("attributes"));
}

static void checkEntry(RuleContext &context, Operation *function,
                       Syntax entry) {
  StringRef name = entry.front().text;
  Attribute unit = UnitAttr::get(function->getContext());
  ErrorCollector collector(function->getContext());
  Attribute value =
      entry.value()
          ? parseAttribute(context.source.resolved(entry.value()).text(),
                           function->getContext())
          : unit;
  std::string refusal = value ? refusalOf(function, name, value) : "";
  auto flag = dyn_cast_if_present<BoolAttr>(value);
  bool isFlag = flag && refusalOf(function, name, unit).empty();
  // Dropping `no_inline = false` has the effect that was meant.
  if (refusal.empty() || (isFlag && !flag.getValue()))
    return;
  Finding &finding = context.report(
      Code::AttributeDropped, entry,
      "MLIR's parser silently drops this, so LLVM never sees it: " +
          StringRef(refusal).rtrim(": "));
  if (isFlag)
    finding.fix("Remove the value", entry.dropFront().remove());
}

void checkMistypedAttributes(RuleContext &context, Operation *function) {
  // This runs on every function, so no tree is built until a word is suspect.
  Lexer lexer(attributesTextOf(context.source, function));
  SmallVector<StringRef, 1> missing;
  for (Token token = lexer.nextCode(); !token.is(Token::End);
       token = lexer.nextCode())
    // `feature-ignored` reports `target_features`.
    if (token.is(Token::Word) && !token.is("target_features") &&
        function->getInherentAttr(token.text) == Attribute() &&
        !llvm::is_contained(missing, token.text))
      missing.push_back(token.text);
  for (StringRef name : missing)
    if (Syntax entry = context.source.syntaxOf(function).attribute(name);
        entry.front().is(Token::Word))
      checkEntry(context, function, entry);
}

} // namespace llvmlsp
