#include "Findings/CrossItem/BackendFindings.h"

#include "Base/Spelling.h"
#include "Base/UpstreamMessages.h"
#include "Findings/FeatureMissing.h"
#include "Syntax/AsmStrings.h"
#include "Syntax/QuotedString.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

std::string valueOf(const Snippet &string) {
  return string.text.empty()
             ? ""
             : QuotedString(Lexer(string.text).next()).value().str();
}

void addUnknownClobbers(std::vector<Finding> &findings, const ProbedOp &op,
                        const ProbeQuery &query,
                        ArrayRef<UnknownClobber> unknown) {
  if (unknown.empty() || op.constraints.text.empty())
    return;
  QuotedString text(Lexer(op.constraints.text).next());
  for (const UnknownClobber &clobber : unknown) {
    StringRef name = clobber.name;
    Range range = text.sourceOf(clobber.range).shifted(op.constraints.offset);
    Finding &finding =
        findings.emplace_back(Finding{Code::AsmClobberUnknown, range});
    finding.op = op.op;
    if (!clobber.synonym.empty()) {
      finding.message = llvm::formatv(
          "LLVM knows '{0}' only as '{1}' in a clobber, and ignores this one",
          name, clobber.synonym);
      finding.offer("Change to '" + clobber.synonym + "'",
                    {{range, clobber.synonym}});
      continue;
    }
    finding.message =
        llvm::formatv("{0} has no register '{1}', so LLVM ignores this clobber",
                      query.target.triple, name);
    finding.message +=
        didYouMean(llvm::to_vector_of<StringRef>(clobber.guesses));
    for (const std::string &guess : clobber.guesses)
      finding.offer("Change to '" + guess + "'", {{range, guess}});
  }
}

/// Whether another statement or the module defines what the assembler lacks.
bool isDefinedElsewhere(const ProbedOp &op, const BackendError &error,
                        const ProbeSurroundings &surroundings) {
  if (!error.undefinedSymbol)
    return false;
  auto isLabel = [&](StringRef name) {
    return surroundings.countLabels(name) > llvm::count(op.labels, name);
  };
  StringRef name = *error.undefinedSymbol;
  std::string text = valueOf(op.asmTemplate);
  SmallVector<StringRef> words = wordsOfAsm(text);
  // The assembler makes up a name for a numbered label.
  if (name.empty() || !StringRef(text).contains(name))
    return llvm::any_of(words, [&](StringRef word) {
      return isNumberedLabelUse(word) && isLabel(word.drop_back());
    });
  // PTX declares `r0` to `r3` as `r<4>`, and a private global gets a prefix.
  return isLabel(name) || isLabel((name.rtrim("0123456789") + "<").str()) ||
         surroundings.isSymbol(name) ||
         ((name.consume_front(".L") || name.consume_front("L")) &&
          surroundings.isSymbol(name));
}

/// Whether the op may fail only because it is compiled apart from the rest.
bool isExcused(const ProbedOp &op, const BackendError &error,
               const ProbeSurroundings &surroundings) {
  StringRef message = error.message;
  if (isDefinedElsewhere(op, error, surroundings))
    return true;
  if (op.awaitsInlining && (upstream::isAboutUnsuitableOperand(message) ||
                            upstream::isAboutVariableOperand(message)))
    return true;
  return llvm::any_of(wordsOfAsm(error.sourceLine), [&](StringRef word) {
    // The assembler has seen the definitions that are in this statement.
    return surroundings.definitions.lookup(word) > 0 &&
           !llvm::is_contained(definitionsInAsm(valueOf(op.asmTemplate)), word);
  });
}

void addAsmErrors(std::vector<Finding> &findings, const ProbedOp &op,
                  const ProbeQuery &query, const ProbeAnswer &answer) {
  std::string backend = "the backend for " + query.target.triple;
  if (answer.verdict == ProbeAnswer::OverLimit)
    findings.push_back({Code::AsmBackend, op.range,
                        backend + " runs out of time or memory on this asm"});

  for (const BackendError &error : answer.errors) {
    std::string message = backend + " refuses this asm: " + error.message;
    if (error.message.empty())
      message = backend + " crashes on this asm; check that each constraint "
                          "suits its operand's type";
    else if (error.line != 0)
      message = "the assembler refuses '" +
                StringRef(error.sourceLine).trim().str() +
                "': " + error.message;
    Finding &finding = findings.emplace_back(
        Finding{Code::AsmBackend, placeError(op, error), std::move(message)});
    finding.op = op.op;
    StringRef marked =
        finding.range.shifted(-op.asmTemplate.offset).in(op.asmTemplate.text);
    if (marked == StringRef(error.sourceLine)
                      .substr(error.column)
                      .take_while(isAsmWordChar))
      for (const std::string &mnemonic : error.mnemonics)
        finding.offer("Change to '" + mnemonic + "'",
                      {{finding.range, mnemonic}});
    // What comes after a failure to place the operands is only its consequence.
    if (error.line == 0)
      break;
  }
}

std::string subjectOf(const ProbeQuery &query) {
  if (query.kind == ProbeQuery::Intrinsic)
    return "'" + query.subject + "'";
  return query.kind == ProbeQuery::Asm ? "this asm" : query.subject;
}

Finding unsupported(const ProbedOp &op, const ProbeQuery &query,
                    const ProbeAnswer &answer) {
  const std::string &reason = answer.errors.front().message;
  Finding finding = {
      Code::BackendUnsupported, op.range,
      llvm::formatv("the backend for {0} {1} {2}{3}{4}", query.target.triple,
                    reason.empty() ? "crashes on" : "refuses", subjectOf(query),
                    reason.empty() ? "" : ": ", reason)};
  finding.op = op.op;
  if (answer.verdict != ProbeAnswer::NeedsApproximation)
    return finding;
  finding.message +=
      "; allow an approximation with the flag 'afn', or call a library";
  if (!op.toApproximate.empty())
    finding.offer("Allow an approximation with 'afn'", op.toApproximate);
  return finding;
}

void addRefusal(std::vector<Finding> &findings, const ProbedOp &op,
                const ProbeQuery &query, const ProbeAnswer &answer) {
  if (query.kind == ProbeQuery::Asm)
    addAsmErrors(findings, op, query, answer);
  else if (query.kind == ProbeQuery::Op)
    findings.push_back(unsupported(op, query, answer));
  else
    findings.push_back({Code::FeatureMissing, op.range,
                        subjectOf(query) +
                            " belongs to another target; no feature of " +
                            query.target.triple +
                            " supplies it, and LLVM's backend fails on it"});
}

bool isSuspicion(const ProbeAnswer &answer) {
  return llvm::is_contained({ProbeAnswer::NeedsRemedy,
                             ProbeAnswer::NeedsApproximation,
                             ProbeAnswer::Refused, ProbeAnswer::OverLimit},
                            answer.verdict);
}

} // namespace

std::optional<SuspectDefinition>
suspectsOf(const Probe &probe, ArrayRef<const ProbeAnswer *> answers) {
  std::vector<SuspectOp> suspects;
  for (const ProbedOp &op : probe.ops) {
    const ProbeAnswer &answer = *answers[op.query];
    // All the ops on a type that the target lacks get one finding.
    bool lacksType = answer.verdict == ProbeAnswer::NeedsRemedy &&
                     probe.queries[op.query].kind == ProbeQuery::Op;
    if (isSuspicion(answer))
      suspects.push_back({op.op.begin, lacksType ? UINT32_MAX : op.query,
                          answer.verdict == ProbeAnswer::OverLimit});
  }
  if (suspects.empty())
    return std::nullopt;
  std::ranges::sort(suspects, {}, &SuspectOp::op);
  return SuspectDefinition{probe.owner.begin, probe.queries.front().target,
                           std::move(suspects)};
}

std::vector<Finding> findingsOf(const Probe &probe,
                                ArrayRef<const ProbeAnswer *> answers,
                                const ProbeSurroundings &surroundings) {
  std::vector<Finding> findings;
  bool lacksAnyFeature = false;
  auto addMissing = [&](const ProbedOp &op) {
    const ProbeAnswer &answer = *answers[op.query];
    if (!probe.areFeaturesInDoubt)
      findings.push_back(missingFeature(placeError(op, answer.errors.front()),
                                        subjectOf(probe.queries[op.query]),
                                        answer.remedy, probe.site));
    lacksAnyFeature = true;
  };

  const ProbedOp *plain = nullptr;
  for (const ProbedOp &op : probe.ops) {
    const ProbeQuery &query = probe.queries[op.query];
    const ProbeAnswer *answer = answers[op.query];
    if (!answer)
      continue;
    addUnknownClobbers(findings, op, query, answer->unknownClobbers);
    addReading(findings, op, *answer);
    if ((isSuspicion(*answer) && !surroundings.isConfirmed(op)) ||
        llvm::any_of(answer->errors, [&](const BackendError &error) {
          return isExcused(op, error, surroundings);
        }))
      continue;
    switch (answer->verdict) {
    case ProbeAnswer::Accepted:
      break;
    case ProbeAnswer::Died:
    case ProbeAnswer::ToolFailed:
      findings.push_back({answer->verdict == ProbeAnswer::Died
                              ? Code::ToolchainCrash
                              : Code::ToolFailed,
                          op.range, answer->errors.front().message});
      break;
    case ProbeAnswer::NeedsRemedy:
      if (query.kind != ProbeQuery::Op)
        addMissing(op);
      else if (!plain || plain->op == probe.site.op)
        plain = &op;
      break;
    default:
      addRefusal(findings, op, query, *answer);
    }
  }
  // Every op on a type that the target lacks fails alike, so only one is
  // reported.
  if (plain && !lacksAnyFeature)
    addMissing(*plain);
  return findings;
}

} // namespace llvmlsp
