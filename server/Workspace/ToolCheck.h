#pragma once

#include "Document/Document.h"
#include "Workspace/Engine.h"

namespace llvmlsp {

/// Has the project's own tool parse and verify each chunk, in the background.
class ToolCheck {
public:
  ToolCheck(Engine &engine, const std::string &tool, const Document &document,
            std::function<void()> changed);
  ToolCheck(const ToolCheck &) = delete;

  bool isComplete() const { return next == chunks.size(); }
  /// Corrects `findings`, since the tool has the last word on what parses and
  /// verifies. Returns true if that removes one of our errors.
  bool amend(std::vector<Finding> &findings) const;

private:
  struct Chunk {
    Range range;
    /// This is empty until the tool has checked the chunk.
    std::optional<std::vector<Finding>> errors = {};
  };
  void checkNext();

  Engine &engine;
  std::string tool;
  const Document &document;
  std::function<void()> changed;
  std::vector<Chunk> chunks;
  size_t next = 0;
  std::optional<Finding> failure;
  Pool::Ticket ticket;
};

} // namespace llvmlsp
