#include "Workspace/ToolCheck.h"

namespace llvmlsp {

ToolCheck::ToolCheck(Engine &engine, const std::string &tool,
                     const Document &document, std::function<void()> changed)
    : engine(engine), tool(tool), document(document),
      changed(std::move(changed)) {
  for (Range range : document.chunks())
    chunks.push_back(
        {range.begin ? range
                     : Range{document.visibleLineRange(0).begin, range.end}});
  // The text may change again before anything else is done.
  ticket = engine.pool.defer([this] { checkNext(); });
}

void ToolCheck::checkNext() {
  if (isComplete())
    return changed();
  ticket = engine.ask(
      ToolQuery{tool, document.text(chunks[next].range)}, Priority::Background,
      [this](Outcome<ToolVerdict> outcome) {
        if (const auto *death = std::get_if<Death>(&outcome))
          outcome = ToolVerdict{describe(*death)};
        auto &[reason, errors] = std::get<ToolVerdict>(outcome);
        Chunk &chunk = chunks[next++];
        for (Finding &error : errors)
          error.shift(chunk.range.begin);
        if (reason.empty()) {
          chunk.errors = std::move(errors);
        } else {
          const Node &first = *document.nodeAt(chunk.range.begin);
          failure = {Code::ToolFailed, first.item.head.shifted(first.offset()),
                     reason};
          next = chunks.size();
        }
        checkNext();
      });
}

static bool isForToolToSay(Code code) {
  return code == Code::Syntax || code == Code::Verifier ||
         code == Code::LegacySyntax;
}

bool ToolCheck::amend(std::vector<Finding> &findings) const {
  auto lineOf = [&](const Finding &each) {
    return document.lineAt(each.range.begin);
  };
  bool hasOverruled = false;
  llvm::DenseSet<uint32_t> linesWithErrors;
  llvm::erase_if(findings, [&](const Finding &ours) {
    auto chunk = llvm::partition_point(chunks, [&](const Chunk &each) {
      return each.range.end <= ours.range.begin && &each != &chunks.back();
    });
    if (ours.code == Code::UnknownDialect)
      return !failure;
    if (chunk == chunks.end() || !chunk->errors)
      return false;
    // The tool stops at its first error, and verifies only what it has parsed.
    bool isAccepted = chunk->errors->empty() ||
                      (chunk->errors->front().code == Code::Verifier
                           ? ours.code != Code::Verifier
                           : lineOf(ours) < lineOf(chunk->errors->front()));
    if (isForToolToSay(ours.code) && isAccepted)
      return hasOverruled = true;
    if (severityOf(ours.code) == Severity::Error)
      linesWithErrors.insert(lineOf(ours));
    return false;
  });
  // Where both see a fault, ours has the narrower range and the fix.
  for (const Chunk &chunk : chunks)
    for (const Finding &error :
         chunk.errors ? ArrayRef(*chunk.errors) : ArrayRef<Finding>())
      if (!linesWithErrors.contains(lineOf(error)))
        findings.push_back(error);
  if (failure)
    findings.push_back(*failure);
  return hasOverruled;
}

} // namespace llvmlsp
