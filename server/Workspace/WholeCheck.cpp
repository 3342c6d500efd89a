#include "Workspace/WholeCheck.h"

namespace llvmlsp {

WholeCheck::WholeCheck(Engine &engine, Settings settings,
                       const Document &document, ArrayRef<Finding> known)
    : engine(engine), settings(std::move(settings)), document(document) {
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
      check(chunk, /*isBatch=*/true);
}

void WholeCheck::check(Range chunk, bool isBatch) {
  CheckQuery query = {Slice::whole(document.text(chunk)), settings};
  query.slice.isRecheck = true;
  query.slice.isBatch = isBatch;
  auto ticket = tickets.emplace(tickets.end());
  *ticket = engine.ask(
      query, Priority::Normal,
      [this, ticket, chunk, isBatch](const Outcome<Report> &outcome) {
        tickets.erase(ticket);
        const auto *report = std::get_if<Report>(&outcome);
        if (report && report->verdict == Report::Sound)
          return;
        // Finding the place takes longer, so that waits for a failure.
        if (isBatch)
          return check(chunk, /*isBatch=*/false);
        if (report)
          return keep(chunk, *report);
        // Time and memory that suffice for each item are no fault of the whole.
        if (const Death &death = std::get<Death>(outcome);
            death.cause == Death::Crash)
          findings.push_back({Code::ToolchainCrash,
                              death.progress.op.shifted(chunk.begin),
                              describe(death)});
      });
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
