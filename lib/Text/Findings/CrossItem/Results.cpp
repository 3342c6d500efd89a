#include "Findings/CrossItem/Results.h"

namespace llvmlsp {

std::optional<Finding> Result::place(Finding finding) const {
  auto move = [&](Range &range) {
    std::optional<Range> moved = map->toDocument(range);
    range = moved.value_or(range);
    return moved.has_value();
  };
  if (!move(finding.range) || (!finding.op.empty() && !move(finding.op)))
    return std::nullopt;
  llvm::erase_if(finding.notes, [&](Note &note) { return !move(note.range); });
  llvm::erase_if(finding.fixes, [&](Fix &fix) {
    return !llvm::all_of(fix.edits,
                         [&](TextEdit &edit) { return move(edit.range); });
  });
  return finding;
}

Results::Results(AskBackend ask, std::function<void()> changed) {
  checks.push_back(createSharedNameCheck());
  checks.push_back(createTerminatorCheck());
  checks.push_back(createPointerCheck());
  checks.push_back(createUncheckedAsmCheck());
  checks.push_back(createBackendCheck(std::move(ask), std::move(changed)));
}

void Results::set(Result result) {
  erase(*result.node);
  std::unique_ptr<Result> &stored = byNode[result.node.get()];
  stored = std::make_unique<Result>(std::move(result));
  if (!stored->report.findings.empty())
    withFindings.insert(stored.get());
  for (const std::unique_ptr<CrossItemCheck> &check : checks)
    check->add(*stored);
}

void Results::erase(const Node &node) {
  auto found = byNode.find(&node);
  if (found == byNode.end())
    return;
  for (const std::unique_ptr<CrossItemCheck> &check : checks)
    check->remove(*found->second);
  withFindings.erase(found->second.get());
  byNode.erase(found);
}

void Results::flush() {
  for (const std::unique_ptr<CrossItemCheck> &check : checks)
    check->flush();
}

bool Results::isComplete() const {
  return llvm::all_of(checks,
                      [](const auto &check) { return check->isComplete(); });
}

bool Results::isFatal(const Node &node) const {
  auto found = byNode.find(&node);
  return found != byNode.end() &&
         llvm::any_of(found->second->report.findings,
                      [](const Finding &finding) {
                        return finding.code == Code::ToolchainCrash ||
                               finding.code == Code::Limit;
                      });
}

bool Results::crashesTranslator(const Node &node) const {
  auto found = byNode.find(&node);
  return found != byNode.end() && found->second->report.crashesTranslator;
}

std::vector<Finding> Results::findingsOf(ArrayRef<Node *> nodes) {
  std::vector<Finding> all;
  for (const Node *node : nodes)
    if (auto found = byNode.find(node); found != byNode.end())
      for (const Finding &finding : found->second->report.findings)
        if (std::optional<Finding> placed = found->second->place(finding))
          all.push_back(std::move(*placed));
  for (const std::unique_ptr<CrossItemCheck> &check : checks)
    check->collect(all);
  return all;
}

std::vector<Finding> Results::findings() {
  std::vector<Finding> all;
  for (const Result *result : withFindings)
    for (const Finding &finding : result->report.findings)
      if (std::optional<Finding> placed = result->place(finding))
        all.push_back(std::move(*placed));
  for (const std::unique_ptr<CrossItemCheck> &check : checks)
    check->collect(all);
  return all;
}

} // namespace llvmlsp
