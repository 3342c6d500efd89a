#include "Rules/Asm/Rules.h"

namespace llvmlsp {

void checkDead(RuleContext &context, const AsmStatement &statement) {
  if (statement.resultType() || statement.op.getHasSideEffects())
    return;
  // This is how the importer spells C's `asm("..." : "=m"(x))`.
  if (statement.op->getNumResults() == 1 &&
      llvm::any_of(statement.constraints, [](const Constraint &each) {
        return each.kind == Constraint::Output;
      }))
    return;

  context
      .report(Code::AsmDead, statement.nameRange(),
              "this asm has no result and no 'has_side_effects', so "
              "'--canonicalize' deletes it")
      .offer("Add 'has_side_effects'", statement.addSideEffects());
}

} // namespace llvmlsp
