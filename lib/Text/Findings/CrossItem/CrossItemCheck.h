#pragma once

#include "Document/Slicer.h"
#include "Findings/Confirmation.h"
#include "Findings/Report.h"

#include <functional>

namespace llvmlsp {

/// One item's report, with the way from its offsets back to the document.
struct Result {
  NodeRef node;
  std::shared_ptr<const SliceMap> map;
  ItemReport report;

  /// `finding`, in offsets into the document. Nothing if its text has left.
  std::optional<Finding> place(Finding finding) const;
};

struct Suggestions {
  /// The name of the op that they change.
  Range op;
  std::vector<Fix> fixes;
};

/// Finds what no single slice can show, from the reports of many.
///
/// It is told of each result as it comes and goes, and should spend time in
/// proportion to those changes: `collect` runs on every keystroke.
class CrossItemCheck {
public:
  virtual ~CrossItemCheck() = default;

  /// The node is in the document. `result` stays valid until it is removed.
  virtual void add(const Result &result) = 0;
  /// The node may have left the document.
  virtual void remove(const Result &result) = 0;
  /// After some results that came together.
  virtual void flush() {}

  /// False while it waits for a worker.
  virtual bool isComplete() const { return true; }

  // All of these speak in offsets into the document.
  virtual void collect(std::vector<Finding> &findings) = 0;
  /// A paragraph of Markdown to add to the hover at `offset`, in `node`.
  virtual std::string remarkAt(const Node &node, Offset offset) { return ""; }
  /// Improvements at `range`, which starts in `node`, that mend no fault.
  virtual Suggestions suggestionsAt(const Node &node, Range range) {
    return {};
  }
};

/// Each sends a question to a worker. The answer never comes at once, and
/// dropping the result withdraws the question.
struct AskBackend {
  std::function<std::shared_ptr<void>(const ProbeQuery &,
                                      std::function<void(ProbeAnswer)>)>
      alone;
  std::function<std::shared_ptr<void>(
      const JointProbeQuery &, std::function<void(std::vector<ProbeAnswer>)>)>
      jointly;
  /// It adds the settings. A worker's death is an empty answer.
  std::function<std::shared_ptr<void>(
      ConfirmationQuery,
      std::function<void(const ConfirmationQuery::Answer &)>)>
      confirm;
  /// Asks no worker, but builds the slice that `confirm` takes.
  std::function<MappedSlice(ArrayRef<Node *> subjects)> sliceOf;
};

/// Names on which items disagree, or that only one of them may have.
std::unique_ptr<CrossItemCheck> createSharedNameCheck();
/// Terminators at the top level that are not last.
std::unique_ptr<CrossItemCheck> createTerminatorCheck();
/// Pointer promises and hazards, followed through calls.
std::unique_ptr<CrossItemCheck> createPointerCheck();
/// The first asm of each chunk that has no target.
std::unique_ptr<CrossItemCheck> createUncheckedAsmCheck();
/// What real backends say. Calls `changed` when an answer comes.
std::unique_ptr<CrossItemCheck>
createBackendCheck(AskBackend ask, std::function<void()> changed);

} // namespace llvmlsp
