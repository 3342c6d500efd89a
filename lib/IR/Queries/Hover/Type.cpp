#include "Parse/Errors.h"
#include "Queries/Hover/Sections.h"
#include "Syntax/WordRoles.h"
#include "Target/TargetLayout.h"
#include "Translate/Translation.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {
namespace {

using namespace mlir;
using Index = SyntaxTree::Index;

constexpr size_t kMostFields = 32;

bool isInLlvmType(const SyntaxTree &tree, Index token) {
  for (Index opener = tree.places[token].bracket; opener != SyntaxTree::kNone;
       opener = tree.places[opener].bracket)
    if (tree[opener - 1].is(Token::Type) &&
        tree[opener - 1].text.starts_with("!llvm."))
      return true;
  return false;
}

/// Returns the type that `syntax` spells, if any.
Type parseTokens(const ParsedSlice &parsed, Syntax syntax) {
  const SyntaxTree &tree = *syntax.tree;
  std::string text;
  Offset done = syntax.range().begin;
  for (const Token &token : syntax.tokens())
    if (const auto *alias =
            token.is(Token::Type)
                ? parsed.state().getTypeAliasDef(token.text.drop_front())
                : nullptr) {
      text += tree.text({std::exchange(done, token.end()), token.offset});
      text += printed(alias->value);
    }
  text += tree.text({done, syntax.range().end});

  ErrorCollector ignored(parsed.context());
  if (Type type = parseType(text, parsed.context()))
    return type;
  // Inside an LLVM type, others go without their prefix.
  // Newer versions have `token` everywhere.
  return isInLlvmType(tree, syntax.begin) || text == "token"
             ? parseType("!llvm." + text, parsed.context())
             : Type();
}

/// Returns the innermost text at a token that has the form of a type.
Syntax typeSyntaxAt(const SyntaxTree &tree, Index first) {
  if (tree.places[first].role != TokenRole::Plain)
    return {};
  if ((tree[first].is("none") || tree[first].is("token")) &&
      !isTypeByPlace(tree, first) && !isInLlvmType(tree, first))
    return {};
  // The lanes and the element of `vector<4xf32>` are one token.
  if (Index opener = tree.places[first].bracket;
      tree[first].is(Token::Number) && tree[opener].is('<'))
    first = opener - 1;
  if (!tree[first].is(Token::Word) && !tree[first].is(Token::Type))
    return {};
  return tree.span(first,
                   tree[first + 1].is('<') ? tree.skip(first + 1) : first + 1);
}

struct ModuleLayout {
  llvm::DataLayout data;
  std::string origin;
};

/// Returns the data layout that the translator, and then `llc`, would derive
/// from the module's attributes.
std::optional<ModuleLayout> layoutOf(const SliceContext &rules,
                                     Operation *module) {
  const ParsedSlice &parsed = rules.parsed;
  ErrorCollector ignored(parsed.context());
  OwningOpRef<ModuleOp> empty = ModuleOp::create(module->getLoc());
  for (StringRef name : {"llvm.data_layout", "dlti.dl_spec"})
    if (Attribute value = module->getAttr(name))
      (*empty)->setAttr(name, value);
  bool hasOwn = !(*empty)->getAttrs().empty();
  if (failed(verify(*empty)))
    return std::nullopt;
  auto [llvmContext, translated, errors] = translateAsIs(*empty);
  if (!translated)
    return std::nullopt;
  if (hasOwn)
    return ModuleLayout{translated->getDataLayout(),
                        "the module's data layout"};

  Target target = rules.targets.of(module);
  if (rules.targets.backendOf(target))
    return ModuleLayout{dataLayoutOf(target),
                        "the data layout of " + Markdown::code(target.triple)};
  return ModuleLayout{translated->getDataLayout(),
                      "LLVM's default data layout"};
}

std::string bytes(llvm::TypeSize size) {
  return llvm::formatv("{0}{1} byte{2}", size.isScalable() ? "vscale × " : "",
                       size.getKnownMinValue(),
                       size.getKnownMinValue() == 1 ? "" : "s");
}

void showFields(llvm::StructType &type, const llvm::DataLayout &layout,
                Markdown &out) {
  if (type.getNumElements() == 0 || type.getNumElements() > kMostFields ||
      type.isScalableTy())
    return;
  std::vector<std::vector<std::string>> rows = {{"Field", "Type", "Offset"}};
  for (auto [index, field] : llvm::enumerate(type.elements())) {
    std::string name;
    llvm::raw_string_ostream stream(name);
    field->print(stream, /*IsForDebug=*/false, /*NoDetails=*/true);
    uint64_t offset = layout.getStructLayout(&type)->getElementOffset(index);
    rows.push_back(
        {std::to_string(index), Markdown::code(name), std::to_string(offset)});
  }
  out.table(rows);
}

class TypeExplainer {
public:
  explicit TypeExplainer(HoverContext &context)
      : context(context), parsed(context.rules.parsed) {}

  bool explain(const HoverToken &at) {
    const SyntaxTree &tree = context.tree;
    if (at.token.is('(') && tree[at.index - 1].is('<'))
      explainSkippedFields(at);
    return explainToken(tree, at.index, at.op);
  }

private:
  /// The item's tree has no tokens for a long list of fields.
  void explainSkippedFields(const HoverToken &opener) {
    const SyntaxTree &tree = context.tree;
    Range fields = {opener.token.end(), tree[opener.index + 1].offset};
    if (!tree[opener.index + 1].is(')') || fields.empty())
      return;
    auto [first, isNew] = firstFields.try_emplace(
        {tree.text(fields), moduleAround(opener.op)}, fields.begin);
    if (!isNew)
      return context.out.addRepetition(fields, first->second);
    SyntaxTree whole((kStructOpening + tree.text(fields) + ")>").str(),
                     fields.begin - kStructOpening.size());
    for (Index index = 0; index < whole.size(); ++index)
      if (fields.contains(whole[index].offset))
        explainToken(whole, index, opener.op);
  }

  bool explainToken(const SyntaxTree &tree, Index index, Operation *op) {
    Syntax syntax = typeSyntaxAt(tree, index);
    if (!syntax)
      return false;
    // Each number of a long `array<i32: ...>` leads to the same text.
    if (Range range = syntax.range(); range != lastRange) {
      Operation *module = moduleAround(op);
      auto [text, isNew] =
          texts[{module, isInLlvmType(tree, syntax.begin)}].try_emplace(
              tree.text(range));
      if (Type type = isNew ? parseTokens(parsed, syntax) : Type())
        text->second = context.out.text(describe(type, module));
      lastRange = range;
      lastText = text->second;
    }
    if (!lastText.empty())
      context.out.addToken(tree[index].range(), lastRange, lastText);
    return !lastText.empty();
  }

  /// Returns null for an alias that no module is in sight of.
  Operation *moduleAround(Operation *op) const {
    if (context.tree[0].isAliasName() && parsed.itemOps().empty())
      return nullptr;
    Operation *module = op ? op : parsed.root().getOperation();
    while (!module->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
           !module->hasTrait<OpTrait::SymbolTable>())
      module = module->getParentOp();
    return module;
  }

  std::string describe(Type type, Operation *module) {
    Markdown out;
    if (!LLVM::isCompatibleType(type)) {
      out.codeBlock("mlir", printed(type));
      return out.str();
    }
    llvm::Type *translated = translator.translateType(type);
    out.codeBlock("llvm", printed(*translated));
    if (!module || !translated->isSized())
      return out.str();

    auto [entry, isNew] = layouts.try_emplace(module);
    if (isNew)
      entry->second = layoutOf(context.rules, module);
    if (const std::optional<ModuleLayout> &layout = entry->second) {
      out.paragraph(llvm::formatv(
          "Size {0}, alignment {1}, under {2}.",
          bytes(layout->data.getTypeAllocSize(translated)),
          layout->data.getABITypeAlign(translated).value(), layout->origin));
      if (auto *structure = dyn_cast<llvm::StructType>(translated))
        showFields(*structure, layout->data, out);
    }
    return out.str();
  }

  HoverContext &context;
  const ParsedSlice &parsed;
  llvm::LLVMContext llvmContext;
  LLVM::TypeToLLVMIRTranslator translator{llvmContext};
  std::map<Operation *, std::optional<ModuleLayout>> layouts;
  /// The hover of each spelling, by its module and by whether it stands inside
  /// an LLVM type. It is empty for what is not a type.
  std::map<std::pair<Operation *, bool>, llvm::StringMap<HoverText>> texts;
  DenseMap<std::pair<StringRef, Operation *>, Offset> firstFields;
  Range lastRange;
  HoverText lastText;
};

} // namespace

void explainTypes(HoverContext &context) {
  TypeExplainer explainer(context);
  context.explainEach(
      [&](const HoverToken &at) { return explainer.explain(at); });
}

} // namespace llvmlsp
