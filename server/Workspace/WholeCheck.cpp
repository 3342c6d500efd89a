#include "Workspace/WholeCheck.h"

namespace llvmlsp {

WholeCheck::WholeCheck(Engine &engine, Settings settings,
                       const Document &document, ArrayRef<Finding> known,
                       Priority priority, std::function<void()> changed)
    : engine(engine), settings(std::move(settings)), document(document),
      priority(priority), changed(std::move(changed)) {
  llvm::DenseSet<const Scope *> faulty;
  // An unknown op stops the translator, but an unknown attribute need not.
  auto isOfUnknownOp = [&](const Finding &finding) {
    return finding.code == Code::UnknownDialect &&
           document.text(finding.range).find_first_of("!#") != 0;
  };
  for (const Finding &finding : known)
    if (severityOf(finding.code) == Severity::Error || isOfUnknownOp(finding))
      faulty.insert(document.nodeAt(finding.range.begin)->scope->chunk);

  for (Range chunk : document.chunks())
    if (!faulty.contains(document.nodeAt(chunk.begin)->scope->chunk))
      check(chunk, Plan::Verdict);
}

void WholeCheck::check(Range chunk, Plan::Detail detail) {
  CheckQuery query = {Slice::whole(document.text(chunk)),
                      settings,
                      {Plan::Check, Plan::None, detail}};
  auto ticket = tickets.emplace(tickets.end());
  *ticket =
      engine.ask(query, priority,
                 [this, ticket, chunk, detail](const Outcome<Report> &outcome) {
                   tickets.erase(ticket);
                   settle(chunk, detail, outcome);
                   changed();
                 });
}

void WholeCheck::settle(Range chunk, Plan::Detail detail,
                        const Outcome<Report> &outcome) {
  const auto *report = std::get_if<Report>(&outcome);
  if (report && report->verdict == Report::Sound)
    return;
  // Finding the place takes longer, so it is done only after a failure.
  if (detail == Plan::Verdict)
    return check(chunk, Plan::Everything);
  if (report)
    return keep(chunk, *report);
  // If each item is within the limits of time and memory, it is not a fault
  // that the whole exceeds them.
  if (const Death &death = std::get<Death>(outcome);
      death.cause == Death::Crash)
    findings.push_back({Code::ToolchainCrash,
                        death.progress.op.shifted(chunk.begin),
                        describe(death)});
}

void WholeCheck::keep(Range chunk, const Report &report) {
  for (const ItemReport &item : report.items)
    for (const Finding &finding : item.findings)
      if (severityOf(finding.code) == Severity::Error) {
        findings.push_back(
            {finding.code, finding.range, finding.message, finding.notes});
        findings.back().shift(chunk.begin);
      }
}

} // namespace llvmlsp
