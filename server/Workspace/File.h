#pragma once

#include "Workspace/Checker.h"
#include "Workspace/WholeCheck.h"

namespace llvmlsp {

/// An open document with all that is known of it. Offsets are the document's.
class File {
public:
  File(Engine &engine, std::string name);
  File(const File &) = delete;

  /// A URI or a path, exactly as it was given.
  const std::string name;
  /// The client's number for the current text.
  int64_t version = 0;

  const Document &document() const { return text; }
  void edit(Range range, StringRef replacement);
  void setText(StringRef contents);
  /// Expires with the next edit, or with the file.
  std::weak_ptr<const void> watchText() const { return edition; }
  /// For when the settings change.
  void recheck();
  /// Once it is complete: adds a `WholeCheck`, which holds until the next edit.
  void checkAsWhole();

  /// In the order of the text. Partial until `isComplete`. Only those that
  /// touch `withFixes` have their fixes, which take longer to work out.
  std::vector<Diagnostic> diagnostics(std::optional<Range> withFixes = {});
  std::vector<Diagnostic> diagnosticsWithFixes() {
    return diagnostics(Range{0, text.size()});
  }
  bool isComplete() const;
  bool hasCheckedEdits() const { return checker.hasCheckedEdits(); }
  /// Runs `task` once the diagnostics are complete, or drops it with the file.
  void whenComplete(EventLoop::Task task) {
    waiting.push_back({std::nullopt, std::move(task)});
  }
  /// The same, but an item elsewhere that hangs MLIR does not hold it up.
  void whenChecked(Offset offset, EventLoop::Task task) {
    waiting.push_back({offset, std::move(task)});
  }

  /// The slice in which to ask about `node`. Nothing if MLIR must not see it:
  /// it is past a limit, needs a broken alias, or is known to crash or hang.
  std::optional<MappedSlice> sliceOf(Node &node) const;
  bool isFatal(const Node &node) const { return results.isFatal(node); }
  /// Whether the node, or one that is checked with it, is known to.
  bool crashesTranslator(Node &node) const;

  /// Paragraphs of Markdown to add to the hover at `offset`, in `node`.
  std::string remarksAt(const Node &node, Offset offset) const;
  /// Improvements at `range` that mend no fault.
  std::vector<Fix> suggestionsAt(Range range) const;

private:
  friend class Workspace;

  struct Waiting {
    std::optional<Offset> offset;
    EventLoop::Task task;
  };

  std::vector<Finding> findings();
  void runReadyTasks();
  void apply(const Changes &changes);

  Engine &engine;
  Document text;
  std::shared_ptr<const void> edition = std::make_shared<char>();
  /// The diagnostics may have changed since the workspace last said so.
  bool hasNews = true;
  Results results;
  Checker checker;
  std::optional<WholeCheck> wholeCheck;
  llvm::DenseSet<const Node *> structuralNodes;
  std::vector<Waiting> waiting;
};

} // namespace llvmlsp
