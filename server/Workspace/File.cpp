#include "Workspace/File.h"

#include "Document/Links.h"
#include "Findings/Diagnostics.h"
#include "Findings/SafeFixes.h"
#include "Findings/Structure.h"

namespace llvmlsp {

static AskBackend backendsOf(Engine &engine) {
  return [&engine](const ProbeQuery &query,
                   std::function<void(ProbeAnswer)> done) {
    return std::make_shared<Pool::Ticket>(engine.ask(
        query, Priority::Background,
        [done = std::move(done)](Outcome<ProbeAnswer> outcome) {
          if (const auto *death = std::get_if<Death>(&outcome))
            outcome = ProbeAnswer{ProbeAnswer::Died, {{describe(*death)}}};
          done(std::move(std::get<ProbeAnswer>(outcome)));
        }));
  };
}

File::File(Engine &engine, std::string name)
    : name(std::move(name)), engine(engine),
      results(backendsOf(engine), [this] { hasNews = true; }),
      checker(engine, text, results, [this] { hasNews = true; }) {}

void File::edit(Range range, StringRef replacement) {
  edition = std::make_shared<char>();
  apply(text.replace(range, replacement));
}

void File::setText(StringRef contents) {
  edition = std::make_shared<char>();
  apply(text.replaceAll(contents));
}

void File::apply(const Changes &changes) {
  hasNews = true;
  wholeCheck.reset();
  for (const NodeRef &node : changes.gone)
    structuralNodes.erase(node.get());
  for (const NodeRef &node : changes.stale) {
    if (node->isLive && mayHaveStructureFindings(*node))
      structuralNodes.insert(node.get());
    else
      structuralNodes.erase(node.get());
  }
  checker.apply(changes);
}

void File::recheck() {
  Changes changes;
  Invalidation invalidation(changes);
  for (Node *node = text.firstNode(); node; node = node->next())
    invalidation.touch(*node);
  apply(changes);
}

void File::checkAsWhole() { wholeCheck.emplace(engine, text, findings()); }

bool File::isComplete() const {
  return checker.isComplete() && results.isComplete() &&
         (!wholeCheck || wholeCheck->isComplete());
}

void File::runReadyTasks() {
  for (Waiting &each : std::exchange(waiting, {})) {
    if (isComplete() ||
        (each.offset && !checker.isStale(text.nodeAt(*each.offset)) &&
         results.isComplete()))
      each.task();
    else
      waiting.push_back(std::move(each));
  }
}

std::vector<Finding> File::findings() {
  std::vector<Finding> all = results.findings();
  for (const Node *node : structuralNodes)
    llvm::append_range(all, structureFindings(*node));
  if (wholeCheck)
    llvm::append_range(all, wholeCheck->findings);
  return all;
}

std::vector<Diagnostic> File::diagnostics(std::optional<Range> withFixes) {
  if (text.isTooLarge())
    return {{documentTooLarge(text.size())}};
  return toDiagnostics(text, findings(), engine.disabledRules, withFixes);
}

std::optional<MappedSlice> File::sliceOf(Node &node) const {
  if (isUncheckable(node) || isBlocked(node) || isFatal(node))
    return std::nullopt;
  return buildSlice(unitOf(node));
}

bool File::crashesTranslator(Node &node) const {
  return llvm::any_of(unitOf(node), [&](const Node *member) {
    return results.crashesTranslator(*member);
  });
}

std::string File::remarksAt(const Node &node, Offset offset) const {
  std::string all;
  for (const std::unique_ptr<CrossItemCheck> &check : results.crossItemChecks())
    if (std::string remark = check->remarkAt(node, offset); !remark.empty())
      all += "\n\n" + remark;
  return all;
}

std::vector<Fix> File::suggestionsAt(Range range) const {
  std::vector<Fix> all;
  const Node *node = text.nodeAt(range.begin);
  if (!node)
    return all;
  for (const std::unique_ptr<CrossItemCheck> &check :
       results.crossItemChecks()) {
    auto [op, fixes] = check->suggestionsAt(*node, range);
    for (Fix &fix : fixes)
      if (std::optional<Fix> safe = makeSafe(text, std::move(fix), op))
        all.push_back(std::move(*safe));
  }
  return all;
}

} // namespace llvmlsp
