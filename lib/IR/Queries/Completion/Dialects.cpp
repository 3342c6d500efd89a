// The names of ops, types and attributes.
#include "Queries/Completion/Topics.h"
#include "Syntax/Manual.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/OperationSupport.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using namespace mlir;

Completion documented(StringRef text, StringRef name, Completion::Kind kind) {
  const ManualPage *page = manualPage(name);
  return {text.str(), kind, page ? page->summary.str() : "",
          page ? page->description.str() : ""};
}

void addOps(StringRef dialect, size_t dropped, MLIRContext &context,
            Completions &out) {
  if (!context.getOrLoadDialect(dialect))
    return;
  std::vector<StringRef> names;
  for (RegisteredOperationName op : context.getRegisteredOperations())
    if (op.getDialectNamespace() == dialect)
      names.push_back(op.getStringRef());
  llvm::sort(names);
  for (StringRef name : names)
    out.push_back(documented(name.drop_front(dropped), name, Completion::Op));
}

/// `prefix` is a text such as `!llvm.`.
void addMnemonics(const std::string &prefix, MLIRContext &context,
                  Completions &out) {
  Completion::Kind kind =
      prefix.starts_with('!') ? Completion::Type : Completion::Attribute;
  for (const ManualPage &page : manualPagesStartingWith(prefix))
    out.push_back(documented(page.name, page.name, kind));
  // A project's own dialect is not in the manual, nor is what C++ defines.
  for (const Completion &keyword :
       expectedAfter(prefix.substr(0, 1) + "x = " + prefix, context))
    out.push_back({prefix + keyword.text, kind});
  if (prefix == "!llvm.")
    for (StringRef name :
         {LLVM::LLVMVoidType::name, LLVM::LLVMTokenType::name,
          LLVM::LLVMLabelType::name, LLVM::LLVMMetadataType::name})
      out.push_back({"!" + name.str(), kind});
}

void addDialects(StringRef sigil, MLIRContext &context, Completions &out) {
  for (StringRef dialect : context.getAvailableDialects())
    out.push_back({(sigil + dialect).str(), Completion::Dialect, "dialect"});
}

} // namespace

Completions completeOps(const Question &question, MLIRContext &context) {
  Completions found;
  if (StringRef typed = question.typed; typed.contains('.')) {
    addOps(typed.split('.').first, 0, context, found);
    return found;
  }
  if (question.subject == "func" || question.subject == "builtin")
    addOps(question.subject, question.subject.size() + 1, context, found);
  addOps("llvm", 0, context, found);
  addDialects("", context, found);
  return found;
}

Completions completeTypes(bool isWithinLlvm, MLIRContext &context) {
  Completions found;
  for (StringRef name : {"i1", "i8", "i16", "i32", "i64", "i128", "f16", "bf16",
                         "f32", "f64", "f80", "f128", "vector"})
    found.push_back({name.str(), Completion::Type});
  if (!isWithinLlvm)
    for (StringRef name :
         {"index", "memref", "tensor", "complex", "tuple", "none"})
      found.push_back({name.str(), Completion::Type});
  for (Completion &own : completeDialectNames("!llvm.", context)) {
    own.text.erase(0, isWithinLlvm ? own.text.find('.') + 1 : 0);
    found.push_back(std::move(own));
  }
  return found;
}

Completions completeCases(StringRef attribute) {
  Completions found;
  if (const ManualPage *page = manualPage(attribute))
    for (StringRef each : llvm::split(page->cases, ' '))
      if (!each.empty())
        found.push_back({each.str()});
  return found;
}

Completions completeDialectNames(StringRef typed, MLIRContext &context) {
  Completions found;
  bool hasDialect = typed.contains('.');
  addMnemonics(hasDialect ? typed.split('.').first.str() + "."
                          : typed.take_front().str() + "llvm.",
               context, found);
  if (!hasDialect)
    addDialects(typed.take_front(), context, found);
  return found;
}

} // namespace llvmlsp
