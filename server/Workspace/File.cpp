#include "server/Workspace/File.h"

#include "lib/Rules/Toolchain/Structure.h"
#include "lib/Source/Links.h"
#include "server/Workspace/Directives.h"

namespace llvmlsp {

File::File(Engine &engine, std::string name)
    : name(std::move(name)), engine(engine),
      results(engine, [this] { hasNews = true; }),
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

bool File::isComplete() const {
  return checker.isComplete() && results.isComplete();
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

std::vector<Diagnostic> File::diagnostics() {
  if (text.isTooLarge())
    return {{documentTooLarge(text.size())}};

  std::vector<Finding> findings = results.findings();
  for (const Node *node : structuralNodes)
    llvm::append_range(findings, structureFindings(*node));
  // Every user of an alias may say the same thing about it.
  auto key = [](const Finding &f) {
    return std::tie(f.range, f.code, f.message);
  };
  auto notesKey = [](const Finding &f) {
    return f.notes.empty() ? Range() : f.notes.front().range;
  };
  llvm::sort(findings, [&](const Finding &a, const Finding &b) {
    return key(a) != key(b) ? key(a) < key(b) : notesKey(a) < notesKey(b);
  });
  auto repeats = std::ranges::unique(findings, {}, key);
  findings.erase(repeats.begin(), repeats.end());

  Directives directives(text);
  std::vector<Diagnostic> all;
  for (Finding &finding : findings) {
    if (llvm::is_contained(engine.disabledRules, finding.code) ||
        directives.isIgnored(finding))
      continue;
    Severity severity = directives.isExpected(finding)
                            ? Severity::Hint
                            : severityOf(finding.code);
    all.push_back({std::move(finding), severity});
  }
  return all;
}

std::optional<MappedSlice> File::sliceOf(Node &node) const {
  if (isUncheckable(node) || isBlocked(node) || isFatal(node))
    return std::nullopt;
  return buildSlice(unitOf(node));
}

} // namespace llvmlsp
