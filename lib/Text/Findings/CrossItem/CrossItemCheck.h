#pragma once

#include "Document/Slicer.h"
#include "Findings/Confirmation.h"
#include "Findings/Report.h"

#include <functional>

namespace llvmlsp {

/// One item's report, with the map from its offsets back to the document.
struct Result {
  NodeRef node;
  std::shared_ptr<const SliceMap> map;
  ItemReport report;

  /// Returns `finding` in offsets into the document, or nothing if its text has
  /// left the document.
  std::optional<Finding> place(Finding finding) const;
};

struct Suggestions {
  /// The name of the op that the fixes change.
  Range op;
  std::vector<Fix> fixes;
};

/// Finds what no single slice can show, from the reports of many.
///
/// The check is told whenever a result is added or removed, and should spend
/// time in proportion to those changes: `collect` runs on every keystroke.
class CrossItemCheck {
public:
  virtual ~CrossItemCheck() = default;

  /// Adds the result of a node that is in the document. `result` stays valid
  /// until it is removed.
  virtual void add(const Result &result) = 0;
  /// Removes a result. Its node may already have left the document.
  virtual void remove(const Result &result) = 0;
  /// This is called after a group of results has been added.
  virtual void flush() {}

  /// Returns false while the check waits for a worker.
  virtual bool isComplete() const { return true; }

  // Adds the check's findings. This and the next two functions use offsets into
  // the document.
  virtual void collect(std::vector<Finding> &findings) = 0;
  /// Returns a paragraph of Markdown to add to the hover at `offset`, in
  /// `node`.
  virtual std::string remarkAt(const Node &node, Offset offset) { return ""; }
  /// Returns optional improvements at `range`, which starts in `node`. They
  /// correct no fault.
  virtual Suggestions suggestionsAt(const Node &node, Range range) {
    return {};
  }
};

/// Each function sends a question to a worker. The answer is never delivered
/// during the call, and dropping the returned ticket withdraws the question.
struct AskBackend {
  std::function<std::shared_ptr<void>(const ProbeQuery &,
                                      std::function<void(ProbeAnswer)>)>
      alone;
  std::function<std::shared_ptr<void>(
      const JointProbeQuery &, std::function<void(std::vector<ProbeAnswer>)>)>
      jointly;
  /// The implementation adds the settings to the query. If the worker dies, the
  /// answer is empty.
  std::function<std::shared_ptr<void>(
      ConfirmationQuery,
      std::function<void(const ConfirmationQuery::Answer &)>)>
      confirm;
  /// This asks no worker, but builds the slice that `confirm` takes.
  std::function<MappedSlice(ArrayRef<Node *> subjects)> sliceOf;
};

/// This check finds names on which items disagree, or that only one item may
/// have.
std::unique_ptr<CrossItemCheck> createSharedNameCheck();
/// This check finds terminators at the top level that are not last.
std::unique_ptr<CrossItemCheck> createTerminatorCheck();
/// This check follows pointer promises and hazards through calls.
std::unique_ptr<CrossItemCheck> createPointerCheck();
/// This check reports the first asm of each chunk that has no target.
std::unique_ptr<CrossItemCheck> createUncheckedAsmCheck();
/// This check reports what real backends say. It calls `changed` when an answer
/// comes.
std::unique_ptr<CrossItemCheck>
createBackendCheck(AskBackend ask, std::function<void()> changed);

} // namespace llvmlsp
