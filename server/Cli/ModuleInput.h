#pragma once

#include "Cli/LineColumn.h"
#include "Cli/Options.h"
#include "Log/LogReader.h"
#include "Workspace/TranslationScope.h"
#include "Workspace/Workspace.h"

#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

/// The options of a command that takes one module.
struct ModuleOptions {
  ModuleOptions(llvm::cl::SubCommand &command, StringRef levelHelp,
                StringRef functionHelp);

  llvm::cl::opt<std::string> path;
  llvm::cl::opt<unsigned> level;
  llvm::cl::opt<std::string> function;
  llvm::cl::opt<std::string> dump;

  unsigned levelOr(unsigned otherwise) const {
    return level.getNumOccurrences() ? level.getValue() : otherwise;
  }
};

/// The file that those options name or, of a pass log, one state of its module.
class ModuleInput {
public:
  /// For `output`, see `File::setText`.
  static llvm::Expected<ModuleInput> open(Workspace &workspace,
                                          const ModuleOptions &options,
                                          std::optional<Output> output = {});

  File &file;
  /// What `--function` names, or null.
  Node *symbol = nullptr;
  /// If the input is a log, this has just read the dump that the file holds.
  std::shared_ptr<const LogReader> log;

  /// Returns the file, with the map from its places to those of the input.
  FilePart part() const;

  /// Waits for the file's diagnostics, and prints them the first time.
  void check();

  /// Asks about `scope` while the file is being checked. The status is in
  /// offsets into the document.
  template <typename Query>
  Query::Answer ask(const TranslationScope &scope, const Query &query) {
    std::optional<typename Query::Answer> answer;
    Pool::Ticket ticket =
        workspace.engine.ask(query, Priority::Interactive, [&](auto outcome) {
          answer = orRefusal(std::move(outcome));
        });
    check();
    // The worker may be hanging on a fatal item, so do not wait for it.
    if (holdsFatalItem(file, scope.range))
      return {.status = unsafe()};
    workspace.runUntil([&] { return answer.has_value(); });
    scope.place(answer->status);
    return std::move(*answer);
  }

  /// Returns the output that `open` was asked for, unless the text did not suit
  /// a first pass.
  std::optional<Translated> translationOfFirstPass();

  static TranslationStatus unsafe() {
    return {.error =
                TranslateError{"it cannot be translated safely; see 'check'"}};
  }

  /// Prints what the diagnostics have not said already.
  ExitStatus report(TranslationStatus status);

private:
  ModuleInput(Workspace &workspace, File &file)
      : file(file), workspace(workspace) {}

  void note(const Twine &message);

  Workspace &workspace;
  std::optional<std::vector<Diagnostic>> known;
  bool isExplained = false;
  bool hasSyntaxError = false;
  llvm::StringSet<> noted;
};

/// Writes `text` to what `-o` names.
ExitStatus writeOutput(StringRef path, StringRef text);

} // namespace llvmlsp
