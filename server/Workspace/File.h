#pragma once

#include "Findings/CrossItem/VersionCheck.h"
#include "Workspace/Checker.h"
#include "Workspace/FirstPass.h"
#include "Workspace/HeldFindings.h"
#include "Workspace/LinkCheck.h"
#include "Workspace/LogCheck.h"
#include "Workspace/ToolCheck.h"
#include "Workspace/WholeCheck.h"

namespace llvmlsp {

/// An open document with all that is known of it. Offsets are the document's.
class File {
public:
  File(Engine &engine, std::string name, std::string path = "");
  File(const File &) = delete;

  /// The name is a URI or a path, exactly as it was given.
  const std::string name;
  /// Where to look for a project file. It is empty if the document is not on
  /// disk.
  const std::string path;
  /// The client's number for the current text.
  int64_t version = 0;

  const Document &document() const { return text; }
  void edit(Range range, StringRef replacement);
  /// A file's first text gets a `FirstPass`, if that suits it. The pass then
  /// also translates the text, if `output` is given.
  void setText(StringRef contents, std::optional<Output> output = {});
  /// Returns null if there was no first pass, or the text or the settings have
  /// changed since.
  FirstPass *firstPass() { return first.get(); }
  /// Returns a pointer that expires with the next edit, or with the file.
  std::weak_ptr<const void> watchText() const { return edition; }
  const Configuration &configuration() const { return inForce; }
  void configure(Configuration configuration);
  /// Checks the file again if the project's tool or `ptxas` has been built,
  /// replaced or removed, and then returns true.
  bool refreshPrograms();
  /// Returns the version of MLIR that the file is read as: the one that is
  /// given, or else the newest whose syntax it has.
  unsigned mlirVersion() const;
  /// This applies to the items that are checked from now on.
  void setExcerpt(bool isExcerpt) { inForce.isExcerpt = isExcerpt; }
  /// Returns the settings, with the passes that a `RUN:` line gives the
  /// project's tool for the text at `offset`.
  Settings settingsForLowering(Offset offset = 0) const;
  /// For a log, the diagnostics are those that are new in each dump.
  bool isLog() const { return logCheck.has_value(); }
  enum class Timing : uint8_t { Never, AtOnce, WhenTypingPauses };
  /// From now on, the check of the items is followed by a `WholeCheck`.
  /// `isComplete` does not wait for a whole check that is put off until typing
  /// pauses.
  void checkAsWhole(Timing timing) { wholeTiming = timing; }
  /// Ends the pause, and has the file wait for the whole check of this text.
  void hurryWholeCheck() {
    isWholeCheckLate = false;
    pause.reset();
  }

  /// Returns the diagnostics in the order of the text. The list is partial
  /// until `isComplete`. Only those that touch `withFixes` have their fixes,
  /// which take longer to work out.
  std::vector<Diagnostic> diagnostics(std::optional<Range> withFixes = {});
  std::vector<Diagnostic> diagnosticsWithFixes() {
    return diagnostics(Range{0, text.size()});
  }
  /// Returns the diagnostics of the items that start in `range`, with fixes, in
  /// time that does not grow with the findings of the other items.
  std::vector<Diagnostic> diagnosticsWithin(Range range);
  bool isComplete() const;
  bool hasCheckedEdits() const;
  /// Runs `task` once the diagnostics are complete, or drops it with the file.
  /// Given an offset, an item elsewhere that hangs MLIR does not hold it up.
  void whenChecked(std::optional<Offset> offset, EventLoop::Task task) {
    waiting.push_back({offset, std::move(task)});
  }

  /// Returns the slice for a query about `node`. Returns nothing if MLIR must
  /// not see the node, because it is past a limit, needs a broken alias, or is
  /// known to crash or hang.
  std::optional<MappedSlice> sliceOf(Node &node, Run run = {}) const;
  bool hasSlice(const Node &node) const;
  bool isFatal(const Node &node) const { return results.isFatal(node); }
  /// Whether the node, or one that is checked with it, is known to crash the
  /// translator.
  bool crashesTranslator(Node &node) const;

  /// Returns the linked file's definition of the symbol that is declared at
  /// `offset`.
  std::optional<LinkCheck::Definition> linkedDefinitionAt(Offset offset) const;

  /// Returns paragraphs of Markdown to add to the hover at `offset`, in `node`.
  std::string remarksAt(const Node &node, Offset offset) const;
  /// Returns optional improvements at `range`, which correct no fault.
  std::vector<Fix> suggestionsAt(Range range) const;

private:
  friend class Workspace;

  struct Waiting {
    std::optional<Offset> offset;
    EventLoop::Task task;
  };

  std::vector<Finding> findingsOfItems(std::optional<Range> within = {});
  void spellFixes(std::vector<Fix> &fixes) const;
  unsigned versionShownByItems() const;
  /// Returns whether the file has started or stopped being read as a newer
  /// version.
  bool adoptVersion();
  void onWholeCheckProgress();
  bool readsAsLog();
  bool startJob();
  bool owesWholeCheck() const;
  void restartOtherChecks();
  void runReadyTasks();
  void apply(const Changes &changes);

  Engine &engine;
  Configuration inForce;
  FileStamp toolStamp, ptxasStamp;
  Document text;
  std::shared_ptr<const void> edition = std::make_shared<char>();
  /// The diagnostics may have changed since the workspace last said so.
  bool hasNews = true;
  Results results;
  LinkCheck &linkCheck;
  VersionCheck &versionCheck;
  /// The newest version whose syntax the file has, or 0 for none above ours.
  unsigned seenVersion = 0;
  /// The file has switched to a newer version with its present text and
  /// settings.
  bool hasBecomeNewer = false;
  Checker checker;
  std::unique_ptr<FirstPass> first;
  Timing wholeTiming = Timing::Never;
  /// The first pass has left nothing for a `WholeCheck` to find.
  bool isSoundAsWhole = false;
  /// The whole check follows a pause, which may still be running.
  bool isWholeCheckLate = false;
  std::optional<Pool::Ticket> pause;
  std::optional<WholeCheck> wholeCheck;
  /// The last whole check's findings are shown until the next whole check has
  /// ended, so that they do not blink at every keystroke.
  HeldFindings earlierWholeFindings;
  std::optional<ToolCheck> toolCheck;
  /// Last time, the tool accepted what we took for errors.
  bool wasOverruled = false;
  /// This is false only if no line holds a dump's header. It saves searching
  /// for one after each edit.
  bool mayHaveHeader = false;
  std::optional<LogCheck> logCheck;
  std::vector<Diagnostic> logDiagnostics;
  llvm::DenseSet<const Node *> structuralNodes;
  std::vector<Waiting> waiting;
};

} // namespace llvmlsp
