#include "Rules/Asm/Rules.h"

namespace llvmlsp {
namespace {

bool isReadWrite(const AsmStatement &statement, const Constraint &constraint) {
  return statement.spellingOf(constraint).starts_with("+");
}

/// Turns every `+r` into `=r` and a tied input. The ties go before the other
/// inputs, so that the operands keep their order, and `$N` is renumbered to
/// match. Returns no edits if the statement would still be wrong.
std::vector<TextEdit> tieReadWrites(const AsmStatement &statement) {
  std::vector<TextEdit> edits;
  std::string ties;
  unsigned outputs = 0;
  for (const Constraint &constraint : statement.constraints) {
    if (constraint.kind != Constraint::Output)
      break;
    if (isReadWrite(statement, constraint)) {
      edits.push_back({Range::sized(constraint.range.begin, 1), "="});
      ties += "," + std::to_string(outputs);
    } else if (constraint.isIndirect && !ties.empty()) {
      return {};
    }
    ++outputs;
  }
  size_t tieCount = edits.size();
  if (tieCount == 0)
    return {};
  edits.push_back(
      TextEdit::insert(statement.constraints[outputs - 1].range.end, ties));

  std::vector<Constraint> tied =
      parseConstraints(applyEdits(statement.op.getConstraints(), edits));
  if (llvm::any_of(
          tied, [](const Constraint &each) { return !each.fault.empty(); }) ||
      llvm::count_if(tied, std::mem_fn(&Constraint::takesOperand)) !=
          statement.op->getNumOperands() ||
      !statement.resultFits(
          llvm::count_if(tied, std::mem_fn(&Constraint::givesResult))))
    return {};

  for (TextEdit &edit : edits)
    edit.range = statement.inConstraints(edit.range);
  for (const Placeholder &each : statement.placeholders) {
    if (each.kind != Placeholder::Operand || each.index < outputs)
      continue;
    StringRef text = each.range.in(statement.op.getAsmString());
    size_t digits = text.find_first_not_of("${");
    Range number = Range::sized(each.range.begin + digits,
                                text.substr(digits).find_first_of(":}"));
    if (!text.ends_with("}"))
      number.end = each.range.end;
    edits.push_back(
        {statement.inTemplate(number), std::to_string(each.index + tieCount)});
  }
  return edits;
}

/// An empty constraint is shown by, and removed with, a comma beside it.
Range withComma(const AsmStatement &statement, Range range) {
  if (range.begin > 0)
    return {range.begin - 1, range.end};
  return Range::sized(
      0, std::min<size_t>(range.end + 1, statement.op.getConstraints().size()));
}

} // namespace

bool checkConstraintSyntax(RuleContext &context,
                           const AsmStatement &statement) {
  bool isSound = true;
  for (const Constraint &constraint : statement.constraints) {
    if (constraint.fault.empty())
      continue;
    StringRef text = statement.spellingOf(constraint);
    bool isEmpty = text.trim().empty();
    Range range = statement.inConstraints(
        isEmpty ? withComma(statement, constraint.range) : constraint.range);
    Finding &finding =
        context.report(Code::AsmConstraintSyntax, range, constraint.fault);

    if (isEmpty)
      finding.offer("Remove the empty constraint", {TextEdit::remove(range)});
    // A correction goes into a string literal as it is.
    else if (constraint.correction &&
             text.find_first_of("\"\\") == StringRef::npos)
      finding.fixes.push_back(
          {"Change to '" + *constraint.correction + "'",
           {{range, *constraint.correction}},
           /*isCertain=*/!text.starts_with("=") ||
               text.find_first_of(" @") != StringRef::npos});
    else if (isReadWrite(statement, constraint))
      if (std::vector<TextEdit> edits = tieReadWrites(statement);
          !edits.empty())
        finding.fixes.push_back(
            {"Use an output and a tied input", std::move(edits),
             /*isCertain=*/isSound}); // The first fix corrects them all.
    isSound = false;
  }
  return isSound;
}

} // namespace llvmlsp
