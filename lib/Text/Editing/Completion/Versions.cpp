// What another version of MLIR spells differently from ours.
#include "Editing/Completion/Sites.h"
#include "Syntax/WordRoles.h"
#include "Versions/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

constexpr unsigned kLargestCommonAlignment = 128;

const ManualField *fieldOf(StringRef op, StringRef name) {
  const ManualPage *page = manualPage(op);
  return page ? page->field(name) : nullptr;
}

void planListKey(const SyntaxTree &tree, Index token, ArrayRef<StringRef> keys,
                 CompletionPlan &plan) {
  StringRef op = tree.nameOf(tree.places[token].op);
  SmallVector<Syntax, 4> entries = tree.elementsOf(tree.places[token].bracket);
  for (StringRef key : keys)
    if (llvm::none_of(entries, [&](Syntax entry) {
          return entry.begin != token && entry.front().text == key;
        }))
      plan.known.push_back({key.str(), Completion::Key, ("of " + op).str()});
}

/// For a value that follows `attribute =`, perhaps in brackets.
bool planValue(StringRef op, StringRef attribute, bool isInBrackets,
               CompletionPlan &plan) {
  const ManualField *field = fieldOf(op, attribute);
  if (!field || isInBrackets != (field->kind == ManualField::Defined))
    return false;
  if (field->kind == ManualField::Defined) {
    plan.question = {Question::Cases, field->detail.str()};
  } else if (field->kind == ManualField::Cases) {
    for (StringRef each : llvm::drop_begin(llvm::split(field->detail, ' ')))
      plan.known.push_back({each.split('=').first.str()});
  } else if (field->kind == ManualField::Unit) {
    plan.known = {{"true"}, {"false"}};
  } else if (attribute == "alignment") {
    for (unsigned bytes = 1; bytes <= kLargestCommonAlignment; bytes *= 2)
      plan.known.push_back({std::to_string(bytes), Completion::Attribute});
  }
  return true;
}

/// Returns the number of operands before `token`, or nothing past the operands.
std::optional<size_t> operandPosition(const SyntaxTree &tree, Index token) {
  size_t commas = 0;
  for (Index each = tree.ops[tree.places[token].op].name; each < token;
       each = tree.skip(each)) {
    if (tree[each].is(':'))
      return std::nullopt;
    commas += tree[each].is(',');
  }
  return commas;
}

} // namespace

bool planInOtherSyntax(const SyntaxTree &tree, Index token,
                       CompletionPlan &plan) {
  Vocabulary vocabulary(plan.version);
  Index opener = tree.places[token].bracket;
  StringRef op = tree.nameOf(tree.places[token].op);
  if (plan.version <= MlirVersion::kOwn || op.empty() ||
      tree.isGeneric(tree.places[token].op))
    return false;
  const Token &previous = tree[token - 1];
  bool startsElement = previous.is('<') || previous.is(',');

  if (isInPropertyList(tree, token)) {
    SmallVector<StringRef> keys = vocabulary.listKeys(op);
    if (startsElement)
      planListKey(tree, token, keys, plan);
    else if (llvm::is_contained(keys, tree.keyBefore(token)))
      planValue(op, tree.keyBefore(token), /*isInBrackets=*/false, plan);
    return !keys.empty();
  }
  if (opener == SyntaxTree::kNone) {
    std::optional<size_t> position = operandPosition(tree, token);
    if (position && (previous.is(',') || previous.is('|')))
      for (StringRef word : vocabulary.operandWords(op, *position))
        plan.known.push_back({word.str()});
    return !plan.known.empty() ||
           planValue(op, vocabulary.attributeSetBy(op, tree.keyBefore(token)),
                     /*isInBrackets=*/false, plan);
  }

  if (!tree[opener].is('<') || !startsElement ||
      tree.places[opener].bracket != SyntaxTree::kNone)
    return false;
  // A clause that is named after its attribute needs no row.
  StringRef keyword = tree[opener - 1 - tree[opener - 1].is('=')].text;
  StringRef attribute = vocabulary.attributeSetBy(op, keyword);
  return planValue(op, attribute.empty() ? keyword : attribute,
                   /*isInBrackets=*/true, plan);
}

void planOtherNames(const SyntaxTree &tree, Index token, CompletionPlan &plan) {
  Vocabulary vocabulary(plan.version);
  auto add = [&](StringRef name, Completion::Kind kind) {
    plan.added.push_back(
        {name.str(), kind, "in MLIR " + std::to_string(plan.version)});
  };
  StringRef typed = plan.typed, subject = plan.question->subject;
  std::string dialect = typed.split('.').first.str() + ".";
  bool isGeneric = tree.isGeneric(tree.places[token].op);
  switch (plan.question->topic) {
  case Question::Ops:
    for (const std::string &name :
         vocabulary.addedNames(typed.contains('.') ? dialect : "llvm."))
      add(name, Completion::Op);
    return;
  case Question::DialectNames:
    for (const std::string &name : vocabulary.addedNames(
             typed.contains('.') ? dialect
                                 : typed.take_front().str() + "llvm."))
      add(name,
          typed.starts_with('!') ? Completion::Type : Completion::Attribute);
    return;
  case Question::OpAttributes:
    for (StringRef name : vocabulary.addedAttributes(subject, isGeneric))
      add(name, Completion::Key);
    if (!isGeneric)
      plan.movedKeys = vocabulary.movedAttributes(subject);
    return;
  default:
    return;
  }
}

bool isRefused(const CompletionPlan &plan, const Completion &completion) {
  if (plan.version == MlirVersion::kOwn)
    return false;
  if (completion.kind == Completion::Key)
    return llvm::is_contained(plan.movedKeys, completion.text);
  return llvm::is_contained(
             {Completion::Op, Completion::Type, Completion::Attribute},
             completion.kind) &&
         Vocabulary(plan.version).refuses(completion.text);
}

} // namespace llvmlsp
