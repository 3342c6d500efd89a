#include "server/Workspace/File.h"

#include "lib/Rules/Toolchain/Structure.h"
#include "lib/Source/Links.h"
#include "server/Workspace/Directives.h"
#include "server/Workspace/SafeFixes.h"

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

/// `reports` are one finding, as each of the users of an alias reports it.
static std::vector<Fix> fixesOf(const Document &document,
                                ArrayRef<Finding> reports) {
  std::vector<Fix> fixes;
  for (const Fix &fix : reports.front().fixes) {
    SmallVector<Range> ops;
    for (const Finding &report : reports)
      if (llvm::is_contained(report.fixes, fix))
        ops.push_back(report.op);
    if (std::optional<Fix> safe = makeSafe(document, fix, ops))
      fixes.push_back(std::move(*safe));
  }
  return fixes;
}

std::vector<Diagnostic> File::diagnostics(std::optional<Range> withFixes) {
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
    return std::pair(f.notes.empty() ? Range() : f.notes.front().range, f.op);
  };
  llvm::sort(findings, [&](const Finding &a, const Finding &b) {
    return key(a) != key(b) ? key(a) < key(b) : notesKey(a) < notesKey(b);
  });

  Directives directives(text);
  std::vector<Diagnostic> all;
  for (auto first = findings.begin(), next = first; first != findings.end();
       first = next) {
    Finding &finding = *first;
    next = std::find_if(first, findings.end(), [&](const Finding &other) {
      return key(other) != key(finding);
    });
    finding.fixes = withFixes && withFixes->touches(finding.range)
                        ? fixesOf(text, ArrayRef(&*first, next - first))
                        : std::vector<Fix>();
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
