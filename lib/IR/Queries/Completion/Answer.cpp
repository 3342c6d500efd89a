#include "Parse/Toolchain.h"
#include "Queries/Answers.h"
#include "Queries/Completion/Topics.h"

namespace llvmlsp {

Completions answer(const CompletionQuery &query, Toolchain &toolchain) {
  const Question &question = query.question;
  auto triple = [&] {
    return question.subject.empty()
               ? answer(TargetQuery{query.slice, query.settings}, toolchain)
                     .triple
               : question.subject;
  };
  switch (question.topic) {
  case Question::Ops:
    return completeOps(question, toolchain.contextFor(0));
  case Question::DialectNames:
    return completeDialectNames(question.typed, toolchain.contextFor(0));
  case Question::Values:
    return completeValues(query, toolchain);
  case Question::Syntax:
    return completeSyntax(query, toolchain);
  case Question::OpAttributes:
    return completeOpAttributes(question.subject, toolchain.contextFor(0));
  case Question::ArgumentAttributes:
  case Question::ResultAttributes:
    return completeParamAttributes(query, toolchain);
  case Question::FunctionAttributes:
    return completeFunctionAttributes();
  case Question::Cases:
    return completeCases(question.subject);
  case Question::Types:
    return completeTypes(question.subject == "llvm", toolchain.contextFor(0));
  case Question::Predicates:
    return completePredicates(question.subject);
  case Question::Triples:
    return completeTriples(toolchain.backends, question.typed);
  case Question::Cpus:
    return completeCpus(toolchain.backends, triple());
  case Question::Features:
    return completeFeatures(toolchain.backends, question.typed, triple());
  case Question::Intrinsics:
    return completeIntrinsics(question.typed, triple());
  case Question::Constraints:
    return completeConstraints(question.typed, triple());
  }
  llvm_unreachable("every topic is handled");
}

} // namespace llvmlsp
