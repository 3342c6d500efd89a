#include "Base/Printable.h"
#include "Cli/Commands.h"
#include "Cli/Fixes.h"
#include "Cli/Format.h"
#include "Cli/Input.h"
#include "Cli/Paths.h"
#include "Cli/ProgressLine.h"
#include "Findings/Diagnostics.h"
#include "Findings/Directives.h"
#include "Findings/Structure.h"
#include "Platform/LogDecoding.h"
#include "Platform/LogFiles.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand checkCommand("check", "Report what is wrong with MLIR files");

namespace {

cl::list<std::string> paths(cl::Positional, cl::OneOrMore, cl::desc("PATH..."),
                            cl::sub(checkCommand), cl::cat(optionCategory()));
FormatOption formatOption(checkCommand);
cl::opt<bool> shouldFix("fix",
                        cl::desc("Apply the fixes that have one right answer"),
                        cl::sub(checkCommand), cl::cat(optionCategory()));
cl::opt<bool> warningsAreErrors("werror", cl::desc("Treat warnings as errors"),
                                cl::sub(checkCommand),
                                cl::cat(optionCategory()));

cl::opt<bool> verifiesDiagnostics(
    "verify-diagnostics",
    cl::desc("Report each expected-* comment that nothing matches"),
    cl::sub(checkCommand), cl::cat(optionCategory()));
cl::opt<bool> requiresChecked(
    "require-checked",
    cl::desc("Fail if anything is unchecked for lack of a target or a dialect"),
    cl::sub(checkCommand), cl::cat(optionCategory()));
cl::opt<bool> takesLogs(
    "log", cl::desc("Take each path as one pass log, also a folder of dumps"),
    cl::sub(checkCommand), cl::cat(optionCategory()));

/// Enough open files to keep the workers busy while the first one is slow.
constexpr size_t kMostOpenFiles = 64;
constexpr size_t kMostOpenBytes = 32 << 20;
/// One fix can uncover the next, but two that undo each other must not loop.
constexpr unsigned kMostFixRounds = 64;

/// One input, from when it is read until it is printed.
struct Entry {
  std::string path;
  /// The file is null if it could not be opened. `failure` then says why.
  File *file = nullptr;
  std::string failure = {};
  /// A log is read dump by dump, when its turn comes.
  std::optional<Log> log = {};
  bool isFixable = false;
  unsigned fixRounds = 0;
  /// The text as it was read, once a fix has changed it.
  std::string original = {};
  /// This is set when there is nothing left to wait for.
  std::optional<std::vector<Diagnostic>> diagnostics = {};

  bool canAdvance() const { return !diagnostics && file->isComplete(); }
};

/// Checks several files at a time, and prints them in order.
class CheckRun {
public:
  CheckRun(Workspace &workspace, Format &format, ArrayRef<std::string> inputs)
      : workspace(workspace), format(format), inputs(inputs) {}

  ExitStatus run() {
    for (size_t printed = 0;
         printed < inputs.size() && !llvm::outs().has_error(); ++printed) {
      if (inputs.size() > 1)
        progress.show(
            llvm::formatv("checked {0} of {1} files", printed, inputs.size()));
      while (printed + entries.size() < inputs.size() && hasRoom())
        entries.push_back(open(inputs[printed + entries.size()]));
      while (!entries.front().diagnostics)
        advance();
      progress.clear();
      finish(entries.front());
      // The last file is not closed, since the kernel frees it sooner at exit.
      if (entries.front().file && printed + 1 < inputs.size())
        workspace.close(inputName(entries.front().path));
      entries.pop_front();
    }
    // A project file's faults must be printed above the summary.
    workspace.runUntil([&] { return workspace.projects.isIdle(); });
    format.finish();
    return status;
  }

private:
  bool hasRoom() const {
    size_t bytes = 0;
    for (const Entry &entry : entries)
      bytes += entry.file ? entry.file->document().size() : 0;
    return entries.size() < kMostOpenFiles && bytes < kMostOpenBytes;
  }

  static Entry entryOfLog(const std::string &path, llvm::Expected<Log> log) {
    Entry entry = {path};
    entry.diagnostics.emplace();
    if (log)
      entry.log = std::move(*log);
    else
      entry.failure = llvm::toString(log.takeError());
    return entry;
  }

  Entry open(const std::string &path) {
    Entry entry = {path};
    if (takesLogs || (!shouldFix && isLogFile(path)))
      return entryOfLog(path, openLogInput(path));

    llvm::Expected<std::string> bytes = readFile(path);
    // For a regular file that is not to be fixed, `isLogFile` has already said
    // that it is not a log.
    if (bytes &&
        (shouldFix || path == "-" || !llvm::sys::fs::is_regular_file(path))) {
      llvm::Expected<std::optional<std::string>> log = logTextIn(path, *bytes);
      if (!log)
        return entryOfLog(path, log.takeError());
      if (*log && !shouldFix)
        return entryOfLog(path,
                          logOfText(inputName(path).str(), std::move(**log)));
      if (*log && **log != *bytes)
        return entryOfLog(
            path, llvm::createStringError("cannot fix '" + inputName(path) +
                                          "': it is packed or in UTF-16"));
    }
    entry.isFixable = shouldFix && bytes && !isMlirBytecode(*bytes);
    llvm::Expected<File &> file =
        bytes ? openInput(workspace, path, std::move(*bytes))
              : bytes.takeError();
    if (file) {
      entry.file = &*file;
      file->checkAsWhole(File::Timing::AtOnce);
      return entry;
    }
    entry.diagnostics.emplace();
    llvm::handleAllErrors(
        file.takeError(),
        [&](const InputTooLarge &error) {
          entry.file = &workspace.open(error.name);
          entry.diagnostics->push_back({documentTooLarge(error.bytes)});
        },
        [&](const llvm::ErrorInfoBase &error) {
          entry.failure = error.message();
        });
    return entry;
  }

  /// Waits until some file is checked. If it can be fixed, it is checked again.
  void advance() {
    workspace.runUntil(
        [&] { return llvm::any_of(entries, std::mem_fn(&Entry::canAdvance)); });
    for (Entry &entry :
         llvm::make_filter_range(entries, std::mem_fn(&Entry::canAdvance))) {
      std::optional<std::string> fixed;
      if (entry.isFixable && entry.fixRounds < kMostFixRounds)
        fixed = fixedText(*entry.file, entry.file->diagnosticsWithFixes());
      if (fixed) {
        if (entry.fixRounds++ == 0)
          entry.original = entry.file->document().text();
        entry.file->setText(*fixed);
      } else {
        entry.diagnostics = entry.file->diagnosticsWithFixes();
      }
    }
  }

  void finish(Entry &entry) {
    if (entry.log)
      return checkLog(entry.path, *entry.log);
    if (!entry.file)
      return fail(entry.path, entry.failure);
    if (entry.isFixable) {
      save(entry);
      addObstacles(*entry.file, *entry.diagnostics);
    }
    print({entry.file->name, entry.file->document()},
          std::move(*entry.diagnostics));
    format.endFile();
  }

  void checkLog(const std::string &path, const Log &log) {
    if (takesLogs &&
        !llvm::expectedToOptional(DumpScanner().next(log)).value_or(true))
      return fail(path, ("'" + inputName(path) +
                         "' is not a pass log: it has no 'IR Dump' header")
                            .str());
    auto found = [&](const LogReader &reader, std::vector<Diagnostic> first) {
      Document text;
      text.replaceAll(reader.text());
      print({log[reader.dump().part].name, text, reader.dump().offset,
             reader.dump().line, &reader.savedText()},
            std::move(first));
    };
    LogCheck check(workspace.engine, found, [] {});
    check.start([&] { return log; }, workspace.configurationFor(path));
    workspace.runUntil([&] { return check.isComplete(); });
    if (!check.failure.empty())
      return fail(path, check.failure);
    format.endFile();
  }

  void print(const FilePart &part, std::vector<Diagnostic> diagnostics) {
    if (verifiesDiagnostics) {
      for (Finding &unmet :
           Directives(part.document).unmetExpectations(diagnostics))
        diagnostics.push_back({std::move(unmet)});
      sortByPlace(diagnostics);
    }
    for (auto &[finding, severity, pass] : diagnostics) {
      bool isUnchecked = finding.code == Code::UnknownDialect ||
                         finding.code == Code::AsmUnchecked;
      if ((warningsAreErrors && severity == Severity::Warning) ||
          (requiresChecked && isUnchecked))
        severity = Severity::Error;
      if (severity == Severity::Error)
        status = std::max(status, kInputHasErrors);
    }
    format.add(part, diagnostics);
  }

  void save(const Entry &entry) {
    std::string text = entry.file->document().text();
    if (llvm::Error error = saveChangedInput(
            entry.path, entry.fixRounds > 0 ? entry.original : text, text,
            "fixed"))
      fail(entry.path, llvm::toString(std::move(error)));
  }

  void fail(StringRef path, const std::string &message) {
    status = complain(message);
    format.addFailure(inputName(path), message);
  }

  Workspace &workspace;
  Format &format;
  ArrayRef<std::string> inputs;
  ProgressLine progress;
  std::deque<Entry> entries;
  ExitStatus status = kDone;
};

} // namespace

ExitStatus runCheck(Workspace &workspace) {
  if (takesLogs && shouldFix)
    return complain("--log does not go with --fix");
  std::vector<std::string> inputs(paths.begin(), paths.end());
  if (!takesLogs)
    inputs = expandPaths(paths, [&](StringRef path) {
      return workspace.projects.excludes(path);
    });
  if (inputs.empty())
    llvm::WithColor::warning(llvm::errs(), "mlir-llvm-lsp")
        << "no .mlir files found\n";
  // The fixed text of stdin has nowhere else to go than stdout.
  llvm::raw_ostream &out = shouldFix && llvm::is_contained(inputs, "-")
                               ? llvm::errs()
                               : llvm::outs();
  return CheckRun(workspace, *formatOption.make(out), inputs).run();
}

} // namespace llvmlsp
