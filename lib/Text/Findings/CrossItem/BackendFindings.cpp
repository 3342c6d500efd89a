#include "Findings/CrossItem/BackendFindings.h"

#include "Findings/FeatureMissing.h"
#include "Syntax/QuotedString.h"

namespace llvmlsp {
namespace {

void addUnknownClobbers(std::vector<Finding> &findings, const ProbedOp &op,
                        const ProbeQuery &query,
                        ArrayRef<UnknownClobber> unknown) {
  if (unknown.empty() || op.constraints.text.empty())
    return;
  QuotedString text(Lexer(op.constraints.text).next());
  for (const UnknownClobber &clobber : unknown) {
    StringRef name = clobber.name;
    Range range = text.sourceOf(clobber.range).shifted(op.constraints.offset);
    Finding &finding = findings.emplace_back(
        Finding{Code::AsmClobberUnknown, range,
                (query.target.triple + " has no register '" + name +
                 "', so LLVM ignores this clobber")
                    .str()});
    finding.op = op.op;
    if (clobber.nearest.empty() || name.empty())
      continue;
    finding.message += "; did you mean '" + clobber.nearest + "'?";
    finding.offer("Change to '" + clobber.nearest + "'",
                  {{range, clobber.nearest}});
  }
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
    findings.push_back(
        {Code::AsmBackend, placeError(op, error), std::move(message)});
    // What comes after a failure to place the operands is only its consequence.
    if (error.line == 0)
      break;
  }
}

std::string subjectOf(const ProbeQuery &query) {
  if (query.kind == ProbeQuery::Intrinsic)
    return "'" + query.intrinsic + "'";
  return query.kind == ProbeQuery::Asm ? "this asm" : "this scalable vector";
}

} // namespace

std::vector<Finding> findingsOf(const Probe &probe,
                                ArrayRef<const ProbeAnswer *> answers) {
  std::vector<Finding> findings;
  bool lacksAnyFeature = false;
  const ProbedOp *scalable = nullptr;
  auto addMissing = [&](const ProbedOp &op) {
    const ProbeAnswer &answer = *answers[op.query];
    if (!probe.areFeaturesInDoubt)
      findings.push_back(missingFeature(placeError(op, answer.errors.front()),
                                        subjectOf(probe.queries[op.query]),
                                        answer.remedy, probe.site));
    lacksAnyFeature = true;
  };

  for (const ProbedOp &op : probe.ops) {
    const ProbeQuery &query = probe.queries[op.query];
    const ProbeAnswer *answer = answers[op.query];
    if (!answer)
      continue;
    if (answer->verdict == ProbeAnswer::Died) {
      findings.push_back(
          {Code::ToolchainCrash, op.range, answer->errors.front().message});
      continue;
    }
    addUnknownClobbers(findings, op, query, answer->unknownClobbers);
    if (answer->verdict == ProbeAnswer::Accepted)
      continue;
    if (query.kind == ProbeQuery::ScalableVector)
      scalable = scalable ? scalable : &op;
    else if (answer->verdict == ProbeAnswer::NeedsRemedy)
      addMissing(op);
    else if (query.kind == ProbeQuery::Asm)
      addAsmErrors(findings, op, query, *answer);
    else
      findings.push_back({Code::FeatureMissing, op.range,
                          subjectOf(query) +
                              " belongs to another target; no feature of " +
                              query.target.triple +
                              " supplies it, and LLVM's backend fails on it"});
  }
  // Every op on such a vector lacks the same thing, so one speaks for all.
  if (scalable && !lacksAnyFeature)
    addMissing(*scalable);
  return findings;
}

} // namespace llvmlsp
