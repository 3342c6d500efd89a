#pragma once

#include "Document/Document.h"
#include "Workspace/Engine.h"

#include <list>

namespace llvmlsp {

/// Takes whole chunks through the toolchain, as `translate` would, for any
/// fault between items that no cross-item check knows of. That costs as much as
/// translating them, so a large document waits for a pause in the typing.
class WholeCheck {
public:
  /// Leaves out the chunks in which `known` has a fault already.
  WholeCheck(Engine &engine, Settings settings, const Document &document,
             ArrayRef<Finding> known, Priority priority,
             std::function<void()> changed);
  WholeCheck(const WholeCheck &) = delete;

  bool isComplete() const { return tickets.empty(); }
  /// The findings use offsets into the document.
  std::vector<Finding> findings;

private:
  void check(Range chunk, Plan::Detail detail);
  void settle(Range chunk, Plan::Detail detail, const Outcome<Report> &outcome);
  void keep(Range chunk, const Report &report);

  Engine &engine;
  Settings settings;
  const Document &document;
  Priority priority;
  std::function<void()> changed;
  std::list<Pool::Ticket> tickets;
};

} // namespace llvmlsp
