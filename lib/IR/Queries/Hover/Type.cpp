#include "Parse/Errors.h"
#include "Queries/Hover/Sections.h"
#include "Syntax/SyntaxTree.h"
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

/// An alias may stand for a large constant, or for a program's debug info.
constexpr size_t kLongestValue = 2000;
constexpr size_t kMostFields = 32;

/// The type that tokens `first` to `last` spell, if any.
Type parseTokens(const ParsedSlice &parsed, const SyntaxTree &tree, Index first,
                 Index last) {
  std::string text;
  for (Index i = first; i <= last; ++i) {
    const auto *alias =
        tree[i].is(Token::Type)
            ? parsed.state().getTypeAliasDef(tree[i].text.drop_front())
            : nullptr;
    if (i > first && tree[i].offset > tree[i - 1].end())
      text += ' ';
    text += alias ? printed(alias->value) : tree[i].text.str();
  }

  ErrorCollector ignored(parsed.context());
  if (Type type = parseType(text, parsed.context()))
    return type;
  // Inside an LLVM type, others go without their prefix.
  for (Index opener = tree.places[first].bracket; opener != SyntaxTree::kNone;
       opener = tree.places[opener].bracket)
    if (tree[opener - 1].is(Token::Type) &&
        tree[opener - 1].text.starts_with("!llvm."))
      return parseType("!llvm." + text, parsed.context());
  return {};
}

/// The innermost type at the cursor, which becomes the hover's range.
Type findType(HoverContext &context) {
  const ParsedSlice &parsed = context.rules.parsed;
  Range item = parsed.slice.segmentAt(context.token.offset).range;
  SyntaxTree tree(item.in(parsed.text()).str(), item.begin);
  Index first = tree.at(context.token.offset);
  if (first == SyntaxTree::kNone || tree.places[first].role != TokenRole::Plain)
    return {};
  // The lanes and the element of `vector<4xf32>` are one token.
  if (Index opener = tree.places[first].bracket;
      tree[first].is(Token::Number) && tree[opener].is('<'))
    first = opener - 1;
  if (!tree[first].is(Token::Word) && !tree[first].is(Token::Type))
    return {};

  Index last = tree[first + 1].is('<') ? tree.places[first + 1].last : first;
  Type type = parseTokens(parsed, tree, first, last);
  if (type)
    context.range = tree.rangeOf(first, last);
  return type;
}

struct Layout {
  llvm::DataLayout data;
  std::string origin;
};

/// What the translator, and then `llc`, would make of the module's attributes.
std::optional<Layout> layoutAt(HoverContext &context) {
  const ParsedSlice &parsed = context.rules.parsed;
  // An alias is checked alone, out of sight of any module.
  if (parsed.itemOps().empty())
    return std::nullopt;
  Operation *module = context.op ? context.op : parsed.root().getOperation();
  while (!module->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
         !module->hasTrait<OpTrait::SymbolTable>())
    module = module->getParentOp();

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
    return Layout{translated->getDataLayout(), "the module's data layout"};

  Target target = context.rules.targets.of(module);
  if (context.rules.targets.backendOf(target))
    return Layout{dataLayoutOf(target),
                  "the data layout of " + Markdown::code(target.triple)};
  return Layout{translated->getDataLayout(), "LLVM's default data layout"};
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

void showLlvmType(HoverContext &context, Type type) {
  llvm::LLVMContext llvmContext;
  llvm::Type *translated =
      LLVM::TypeToLLVMIRTranslator(llvmContext).translateType(type);
  context.out.codeBlock("llvm", printed(*translated));
  std::optional<Layout> layout =
      translated->isSized() ? layoutAt(context) : std::nullopt;
  if (!layout)
    return;
  context.out.paragraph(llvm::formatv(
      "Size {0}, alignment {1}, under {2}.",
      bytes(layout->data.getTypeAllocSize(translated)),
      layout->data.getABITypeAlign(translated).value(), layout->origin));
  if (auto *structure = dyn_cast<llvm::StructType>(translated))
    showFields(*structure, layout->data, context.out);
}

bool explainAttributeAlias(HoverContext &context) {
  const ParsedSlice &parsed = context.rules.parsed;
  if (!parsed.state().getAttributeAliasDef(context.token.text.drop_front()))
    return false;
  StringRef value = parsed.resolved(parsed.valueOfAlias(context.token))
                        .range()
                        .in(parsed.text());
  context.out.codeBlock("mlir", value.take_front(kLongestValue).str() +
                                    (value.size() > kLongestValue ? " …" : ""));
  return true;
}

} // namespace

bool explainType(HoverContext &context) {
  if (context.token.is(Token::Attribute))
    return explainAttributeAlias(context);
  if (context.token.is(Token::Value) || context.token.is(Token::String))
    return false;
  Type type = findType(context);
  if (!type)
    return false;
  if (LLVM::isCompatibleType(type))
    showLlvmType(context, type);
  else
    context.out.codeBlock("mlir", printed(type));
  return true;
}

} // namespace llvmlsp
