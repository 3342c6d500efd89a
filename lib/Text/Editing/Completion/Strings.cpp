#include "Editing/Completion/Sites.h"
#include "Syntax/InlineAsm.h"
#include "Syntax/TargetNames.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

/// For a string in a `passthrough` list, alone or as the first of a pair.
bool namesFunctionAttribute(const SyntaxTree &tree, Index token) {
  Index list = tree.places[token].bracket;
  if (!tree[list].is('['))
    return tree.keyBefore(token) == "passthrough";
  return tree.keyBefore(list) == "passthrough" ||
         (token == list + 1 &&
          tree.keyBefore(tree.places[list].bracket) == "passthrough");
}

std::optional<Question> questionAt(const SyntaxTree &tree, Index token) {
  if (Syntax constraints =
          asmSyntaxOf({tree, tree.places[token].op}).constraints;
      constraints && token == constraints.begin)
    return Question{Question::Constraints};
  if (std::optional<TargetName> name = targetNameAt(tree, token)) {
    constexpr std::array kTopics = {Question::Triples, Question::Cpus,
                                    Question::Features};
    return Question{kTopics[name->kind], name->triple};
  }
  if (namesFunctionAttribute(tree, token))
    return Question{Question::FunctionAttributes};
  const Token &previous = tree[token - 1];
  if (previous.is("llvm.call_intrinsic") || tree.keyBefore(token) == "intrin")
    return Question{Question::Intrinsics};
  if (previous.is("llvm.icmp") || previous.is("llvm.fcmp"))
    return Question{Question::Predicates, previous.text.str()};
  return std::nullopt;
}

} // namespace

void planInString(const SyntaxTree &tree, Index token, CompletionPlan &plan) {
  plan.question = questionAt(tree, token);
  if (!plan.question)
    return;
  Question::Topic topic = plan.question->topic;
  if (topic == Question::Features || topic == Question::Constraints) {
    size_t finished = plan.typed.rfind(',') + 1;
    plan.replaced.begin += finished;
    plan.typed.erase(0, finished);
  }
  // What is offered depends on the sign or the modifiers that are typed.
  plan.isIncomplete =
      topic == Question::Features || topic == Question::Constraints ||
      topic == Question::Intrinsics || topic == Question::Triples;
}

} // namespace llvmlsp
