#include "CheckLines/Update/CheckedRuns.h"

#include "Document/Parts.h"
#include "Lit/RunLine.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp {
namespace {

std::vector<TestPart> partsOfTest(StringRef test) {
  Document document;
  document.replaceAll(test);
  return partsWithCode(document);
}

/// What the commands of one RUN line show.
struct FileCheckCalls {
  explicit FileCheckCalls(const RunLine &line) {
    for (const ShellPipeline &pipeline : line.pipelines)
      for (const ShellCommand &command : pipeline.commands) {
        for (const Redirection &redirection : command.redirections)
          readsMessages |=
              redirection.kind == "2>&" || redirection.kind == "&>";
        Invocation call(command);
        if (!call.program.contains_insensitive("FileCheck"))
          continue;
        ++count;
        mustFail |= call.mustFail;
        if (std::optional<FileCheckOptions> options = llvm::expectedToOptional(
                FileCheckOptions::parse(call.arguments)))
          llvm::append_range(prefixes, options->prefixes);
      }
    // A line that cannot be read may use any prefix, and most use this one.
    if (count == 0 && StringRef(line.command).contains("FileCheck"))
      count = 1;
    if (count > 0 && prefixes.empty())
      prefixes = FileCheckOptions().prefixes;
  }

  unsigned count = 0;
  bool mustFail = false;
  bool readsMessages = false;
  std::vector<std::string> prefixes;
};

std::string obstacleOf(const FileCheckCalls &calls, const RunLineResult &line) {
  if (line.verdict == RunLineResult::Skipped)
    return "it is skipped: " + line.reason;
  if (calls.mustFail)
    return "its FileCheck is meant to fail";
  if (calls.count > 1)
    return "it calls FileCheck more than once";
  if (calls.readsMessages)
    return "its FileCheck reads a tool's messages too";
  if (!line.fileCheck)
    return line.failures.empty() ? "they are in another file"
                                 : line.failures.front().message;
  return line.output.empty() ? "its output is empty" : "";
}

} // namespace

CheckedRuns::CheckedRuns(const TestQuery &query,
                         ArrayRef<RunLineResult> lines) {
  auto leave = [&](const RunLineResult &line, const Twine &reason) {
    // Nobody needs to hear of the lines that pass.
    if (line.verdict != RunLineResult::Passed)
      remarks.push_back(
          {line.range,
           ("the checks of this RUN line are not updated: " + reason).str()});
  };
  // New checks could not be tried against the lines that use these prefixes.
  llvm::StringMap<unsigned> blocked;
  std::vector<TestPart> parts = partsOfTest(query.text);
  std::vector<RunLine> written = readRunLines(query.text);
  for (auto [index, source, line] : llvm::enumerate(written, lines)) {
    FileCheckCalls calls(source);
    if (calls.count == 0)
      continue;
    if (line.fileCheck)
      llvm::append_range(calls.prefixes, line.fileCheck->prefixes);
    llvm::append_range(prefixes, calls.prefixes);
    std::string obstacle = obstacleOf(calls, line), part;
    if (obstacle.empty() && line.fileCheck->checkFile != query.path) {
      for (const TestPart &each : parts)
        if (StringRef(line.fileCheck->checkFile).ends_with("/" + each.name))
          part = each.name;
      if (part.empty() && !StringRef(source.command).contains("%s"))
        obstacle = "they are in a part that has no MLIR";
    }
    if (obstacle.empty()) {
      runs.push_back({index, line.line, source.command, *line.fileCheck, part});
      continue;
    }
    leave(line, obstacle);
    if (line.verdict != RunLineResult::Passed)
      for (const std::string &prefix : calls.prefixes)
        blocked.try_emplace(prefix, line.line);
  }

  llvm::erase_if(runs, [&](const CheckedRun &run) {
    for (const std::string &prefix : run.options.prefixes)
      if (blocked.contains(prefix)) {
        leave(lines[run.index], "it shares the prefix " + prefix +
                                    " with the one on line " +
                                    Twine(blocked.at(prefix)));
        return true;
      }
    return false;
  });
}

Range rangeOfCheckFile(StringRef test, StringRef part) {
  if (!part.empty())
    for (const TestPart &each : partsOfTest(test))
      if (each.name == part)
        return each.range;
  return Range::sized(0, test.size());
}

} // namespace llvmlsp
