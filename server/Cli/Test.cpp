#include "Cli/Commands.h"
#include "Cli/Format.h"
#include "Cli/Paths.h"
#include "Platform/Files.h"
#include "Workspace/TestRun.h"
#include "Workspace/Workspace.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand testCommand("test", "Run lit tests, and check what they lower");

namespace {

cl::list<std::string> testPaths(cl::Positional, cl::OneOrMore,
                                cl::desc("PATH..."), cl::sub(testCommand),
                                cl::cat(optionCategory()));
FormatOption testFormat(testCommand);

/// Enough tests to keep the workers busy while the first one is slow.
constexpr size_t kMostRunningTests = 64;

/// One test, from when it is read until it is printed.
struct RunningTest {
  RunningTest(Workspace &workspace, std::string path)
      : path(std::move(path)),
        configuration(workspace.configurationFor(this->path)) {
    llvm::Expected<std::string> text = readFile(this->path);
    if (!text) {
      failure = llvm::toString(text.takeError());
      return;
    }
    document.replaceAll(*text);
    run.emplace(workspace.engine,
                TestSource(document,
                           this->path == "-" ? StringRef() : this->path,
                           configuration),
                [] {});
  }

  std::string path;
  Configuration configuration;
  Document document;
  /// There is none if `failure` says why not.
  std::optional<TestRun> run;
  std::string failure;
};

ExitStatus print(const RunningTest &test, Format &format) {
  if (!test.run) {
    format.addFailure(inputName(test.path), test.failure);
    return complain(test.failure);
  }
  FilePart file = {inputName(test.path), test.document};
  std::vector<Diagnostic> diagnostics = test.run->diagnostics();
  format.add(file, diagnostics);
  format.addTest(file, *test.run->result());
  format.endFile();
  return std::ranges::count(diagnostics, Severity::Error,
                            &Diagnostic::severity) > 0
             ? kInputHasErrors
             : kDone;
}

bool hasFollowedLine(const RunningTest &test) {
  return test.run &&
         llvm::any_of(test.run->result()->lines, [](const RunLineResult &line) {
           return line.verdict != RunLineResult::Skipped;
         });
}

} // namespace

ExitStatus runTest(Workspace &workspace) {
  std::vector<std::string> paths = expandPaths(testPaths, [&](StringRef path) {
    return workspace.projects.excludes(path);
  });
  std::unique_ptr<Format> format = testFormat.make(llvm::outs());
  ExitStatus status = kDone;
  bool hasFollowed = false;
  std::deque<RunningTest> running;
  for (size_t printed = 0; printed < paths.size() && !llvm::outs().has_error();
       ++printed) {
    while (printed + running.size() < paths.size() &&
           running.size() < kMostRunningTests)
      running.emplace_back(workspace, paths[printed + running.size()]);
    const RunningTest &test = running.front();
    workspace.runUntil([&] { return !test.run || test.run->isComplete(); });
    status = std::max(status, print(test, *format));
    hasFollowed |= hasFollowedLine(test);
    running.pop_front();
  }
  // A project file's faults are to stand above the summary.
  workspace.runUntil([&] { return workspace.projects.isIdle(); });
  format->finish();
  return hasFollowed || status != kDone
             ? status
             : complain("no RUN line could be followed");
}

} // namespace llvmlsp
