// Finds the value, symbol or op that each remaining token stands for.
#include "Parse/Errors.h"
#include "Parse/StandInDialect.h"
#include "Queries/Hover/LlvmIr.h"
#include "Syntax/QuotedString.h"
#include "Translate/Prepare.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Returns the values that each name stands for, by its offset: several for
/// `%0:2`.
DenseMap<Offset, ValueRange> valuesByOffset(const ParsedSlice &parsed) {
  DenseMap<Offset, ValueRange> values;
  auto add = [&](const AsmParserState::SMDefinition &name, ValueRange named) {
    if (name.loc.isValid())
      values.try_emplace(parsed.toRange(name.loc).begin, named);
    for (SMRange use : name.uses)
      values.try_emplace(parsed.toRange(use).begin, named);
  };
  for (const auto &block : parsed.state().getBlockDefs())
    for (auto [index, argument] : llvm::enumerate(block.arguments))
      if (index < block.block->getNumArguments())
        add(argument, block.block->getArguments().slice(index, 1));
  for (const auto &op : parsed.state().getOpDefs()) {
    unsigned end = op.op->getNumResults();
    for (const auto &group : llvm::reverse(op.resultGroups)) {
      add(group.definition,
          op.op->getResults().slice(group.startIndex, end - group.startIndex));
      end = group.startIndex;
    }
  }
  return values;
}

class OpExplainer {
public:
  explicit OpExplainer(HoverContext &context)
      : context(context), parsed(context.rules.parsed), out(context.out),
        version(context.rules.targets.settings.version()),
        values(valuesByOffset(parsed)),
        noTranslation(out.text(context.noTranslation)) {
    // A translation moves ops, so all that depends on their places comes first.
    SymbolTableCollection tables;
    for (const HoverToken &at : context.tokens) {
      if (!at.op || !noTranslation.empty())
        continue;
      if (!modules.contains(at.op))
        modules[at.op] = enclosingModule(at.op);
      if (at.token.is(Token::Symbol))
        if (Operation *symbol = tables.lookupNearestSymbolFrom(
                at.op, StringAttr::get(parsed.context(),
                                       unquotedName(at.token.text)))) {
          symbols[at.index] = symbol;
          modules[symbol] = enclosingModule(symbol);
        }
    }
  }

  void explainTokens() {
    for (const HoverToken &at : context.tokens) {
      if (!isInOp(at))
        continue;
      HoverText preamble = context.preambles.lookup(at.index);
      if (ValueRange named = valuesAt(at); !named.empty())
        context.show(at.token, ofValues(at, named));
      else if (Operation *symbol = symbols.lookup(at.index))
        context.show(at.token, ofOp(symbol));
      else if (StringRef name = opNamedAt(at); !name.empty())
        context.show(at.token, out.join(out.join(preamble, ofOp(at.op)),
                                        documentation(name)));
      else if (!preamble.empty())
        context.show(at.token, out.join(preamble, ofOp(at.op)));
    }
  }

  /// Any other text of an op shows that op.
  void explainTheRest() {
    for (ArrayRef<HoverToken> rest = context.tokens; !rest.empty();) {
      const HoverToken &first = rest.front();
      ArrayRef<HoverToken> own = rest.take_while(
          [&](const HoverToken &at) { return at.op == first.op; });
      rest = rest.drop_front(own.size());
      if (isInOp(first))
        out.addOp({first.token.offset, own.back().token.end()}, ofOp(first.op));
    }
  }

private:
  bool isInOp(const HoverToken &at) const {
    return at.op || (context.hasSyntaxError && !noTranslation.empty() &&
                     !context.tree[0].isAliasName());
  }

  StringRef opNamedAt(const HoverToken &at) const {
    if (!at.token.isName())
      return "";
    if (at.op && at.token.range() == parsed.nameRange(at.op))
      return parsed.nameOf(at.op);
    return context.tree.places[at.index].role == TokenRole::OpName
               ? at.token.text.trim('"')
               : "";
  }

  ValueRange valuesAt(const HoverToken &at) const {
    if (!at.token.is(Token::Value) || !at.op)
      return {};
    ValueRange named = values.lookup(at.token.offset);
    size_t number = 0;
    if (context.tree.isResultNumber(at.index + 1) &&
        !context.tree[at.index + 1].text.drop_front().getAsInteger(10,
                                                                   number) &&
        number < named.size())
      return named.slice(number, 1);
    return named;
  }

  TranslationDisplay &displayAround(Operation *op) {
    std::unique_ptr<TranslationDisplay> &display = displays[modules.at(op)];
    if (!display)
      display = std::make_unique<TranslationDisplay>(context, modules.at(op));
    return *display;
  }

  HoverText ofOp(Operation *op) {
    if (!noTranslation.empty())
      return noTranslation;
    auto [text, isNew] = opTexts.try_emplace(op);
    if (isNew)
      text->second = out.text(displayAround(op).ofOp(op));
    return text->second;
  }

  HoverText ofValues(const HoverToken &at, ValueRange named) {
    auto [text, isNew] = valueTexts.try_emplace({named.front(), named.size()});
    if (!isNew)
      return text->second;
    HoverText all = out.join(ofTypes(at.token.text, named), noTranslation);
    std::string last;
    for (Value value : noTranslation.empty() ? named : ValueRange())
      if (std::string own = displayAround(at.op).ofValue(value); own != last)
        all = out.join(all, out.text(last = std::move(own)));
    return text->second = all;
  }

  HoverText ofTypes(StringRef name, ValueRange named) {
    std::string types;
    for (Value value : named) {
      // Only its uses could have told the type of a stand-in's result.
      if (isStandIn(value.getDefiningOp()) && isa<NoneType>(value.getType()))
        return {};
      auto [text, isNew] = typeTexts.try_emplace(value.getType());
      if (isNew)
        text->second =
            version.isNewer() && isa<LLVM::LLVMTokenType>(value.getType())
                ? "token"
                : printed(value.getType());
      (types += types.empty() ? "" : ", ") += text->second;
    }
    Markdown markdown;
    markdown.codeBlock("mlir", name.str() + " : " + shortened(types));
    return out.text(markdown.str());
  }

  HoverText documentation(StringRef name) {
    auto [text, isNew] = documentations.try_emplace(name);
    if (std::string page = isNew ? documentationOf(name) : ""; !page.empty())
      text->second =
          out.text("---\n\n" + page +
                   (version.isOlder() || version.isNewer()
                        ? "\n\n*From the manual of MLIR 22, in its syntax.*"
                        : ""));
    return text->second;
  }

  HoverContext &context;
  const ParsedSlice &parsed;
  HoverTableWriter &out;
  MlirVersion version;
  DenseMap<Offset, ValueRange> values;
  HoverText noTranslation;
  /// The op that each `@symbol` names.
  DenseMap<SyntaxTree::Index, Operation *> symbols;
  /// The module whose translation holds each op.
  DenseMap<Operation *, Operation *> modules;
  DenseMap<Operation *, std::unique_ptr<TranslationDisplay>> displays;

  DenseMap<Operation *, HoverText> opTexts;
  DenseMap<std::pair<Value, size_t>, HoverText> valueTexts;
  DenseMap<Type, std::string> typeTexts;
  llvm::StringMap<HoverText> documentations;
};

} // namespace

void explainOps(HoverContext &context) {
  OpExplainer explainer(context);
  explainer.explainTokens();
  explainer.explainTheRest();
}

} // namespace llvmlsp
