#pragma once

#include "lib/Query/Hover.h"
#include "lib/Rules/Report.h"
#include "lib/Source/Slicer.h"

namespace llvmlsp {

struct Engine;

/// One item's report, with the way from its offsets back to the document.
struct Result {
  NodeRef node;
  std::shared_ptr<const SliceMap> map;
  ItemReport report;

  /// `finding`, in offsets into the document. Nothing if its text has left.
  std::optional<Finding> place(Finding finding) const;
};

/// Finds what no single slice can show, from the reports of many.
///
/// It is told of each result as it comes and goes, and should spend time in
/// proportion to those changes: `collect` runs on every keystroke.
class Join {
public:
  virtual ~Join() = default;

  /// The node is in the document. `result` stays valid until it is removed.
  virtual void add(const Result &result) = 0;
  /// The node may have left the document.
  virtual void remove(const Result &result) = 0;
  /// False while it waits for a worker.
  virtual bool isComplete() const { return true; }

  // All of these speak in offsets into the document.
  virtual void collect(std::vector<Finding> &findings) = 0;
  /// A paragraph of Markdown to add to the hover at `offset`, in `node`.
  virtual std::string remarkAt(const Node &node, Offset offset) { return ""; }
  /// Improvements at `range`, which starts in `node`, that mend no fault.
  virtual std::vector<Fix> suggestionsAt(const Node &node, Range range) {
    return {};
  }
};

/// Named structs that two items spell differently.
std::unique_ptr<Join> createStructJoin();
/// Pointer promises, followed through calls.
std::unique_ptr<Join> createPointerJoin();
/// What real backends say. Calls `changed` when an answer comes.
std::unique_ptr<Join> createProbeJoin(Engine &engine,
                                      std::function<void()> changed);

} // namespace llvmlsp
