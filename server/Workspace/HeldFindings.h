#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// Findings that move with their items through edits, until such an item or its
/// slice changes.
class HeldFindings {
public:
  HeldFindings() = default;
  HeldFindings(const Document &document, ArrayRef<Finding> findings) {
    for (const Finding &finding : findings) {
      NodeRef node = document.nodeAt(finding.range.begin);
      held.push_back({node,
                      node->revision,
                      {finding.code, finding.range.shifted(-node->offset()),
                       finding.message}});
    }
  }

  void appendTo(std::vector<Finding> &findings) const {
    for (const auto &[node, revision, finding] : held)
      if (node->isLive && node->revision == revision)
        findings.push_back({finding.code, finding.range.shifted(node->offset()),
                            finding.message});
  }

private:
  struct Held {
    NodeRef node;
    uint32_t revision;
    /// The finding's range is relative to the item.
    Finding finding;
  };
  std::vector<Held> held;
};

} // namespace llvmlsp
