#include "lib/Parse/Errors.h"
#include "lib/Query/Hover/Sections.h"
#include "lib/Query/Sketch/Sketch.h"
#include "lib/Target/Machine.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {
namespace {

using namespace mlir;
using Index = Sketch::Index;

/// An alias may stand for a large constant, or for a program's debug info.
constexpr size_t kLongestValue = 2000;
constexpr size_t kMostFields = 32;

/// The type that tokens `first` to `last` spell, if any.
Type parseTokens(const ParsedSlice &parsed, const Sketch &sketch, Index first,
                 Index last) {
  std::string text;
  for (Index i = first; i <= last; ++i) {
    const auto *alias =
        sketch[i].is(Token::Type)
            ? parsed.state().getTypeAliasDef(sketch[i].text.drop_front())
            : nullptr;
    if (i > first && sketch[i].offset > sketch[i - 1].end())
      text += ' ';
    text += alias ? printed(alias->value) : sketch[i].text.str();
  }

  ErrorCollector ignored(parsed.context());
  if (Type type = parseType(text, parsed.context()))
    return type;
  // Inside an LLVM type, others go without their prefix.
  for (Index opener = sketch.places[first].bracket; opener != Sketch::kNone;
       opener = sketch.places[opener].bracket)
    if (sketch[opener - 1].is(Token::Type) &&
        sketch[opener - 1].text.starts_with("!llvm."))
      return parseType("!llvm." + text, parsed.context());
  return {};
}

/// The innermost type at the cursor, which becomes the hover's range.
Type findType(HoverContext &context) {
  const ParsedSlice &parsed = context.rules.parsed;
  Range item = parsed.slice.segmentAt(context.token.offset).range;
  Sketch sketch(item.in(parsed.text()).str(), item.begin);
  Index first = sketch.at(context.token.offset);
  if (first == Sketch::kNone || sketch.places[first].role != Sketch::Plain)
    return {};
  // The lanes and the element of `vector<4xf32>` are one token.
  if (Index opener = sketch.places[first].bracket;
      sketch[first].is(Token::Number) && sketch[opener].is('<'))
    first = opener - 1;
  if (!sketch[first].is(Token::Word) && !sketch[first].is(Token::Type))
    return {};

  Index last =
      sketch[first + 1].is('<') ? sketch.places[first + 1].last : first;
  Type type = parseTokens(parsed, sketch, first, last);
  if (type)
    context.range = sketch.rangeOf(first, last);
  return type;
}

struct Layout {
  llvm::DataLayout data;
  std::string origin;
};

/// What the translator, and then `llc`, would make of the module's attributes.
std::optional<Layout> layoutAt(HoverContext &context,
                               llvm::LLVMContext &llvmContext) {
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
  std::unique_ptr<llvm::Module> translated =
      translateModuleToLLVMIR(*empty, llvmContext);
  if (!translated)
    return std::nullopt;
  if (hasOwn)
    return Layout{translated->getDataLayout(), "the module's data layout"};

  ModuleTarget target = targetOf(module, context.rules.reporter.settings);
  if (target.origin != ModuleTarget::None &&
      llvm::expectedToOptional(
          retarget(*translated, target, llvm::CodeGenOptLevel::None)))
    return Layout{translated->getDataLayout(),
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
      translated->isSized() ? layoutAt(context, llvmContext) : std::nullopt;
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
  StringRef value =
      parsed.resolved(Syntax(context.token)).range().in(parsed.text());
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
