#pragma once

#include "Base/Basics.h"

#include <deque>

namespace llvmlsp {

struct YamlNode {
  enum Kind : uint8_t { Null, Scalar, Sequence, Mapping };
  struct Entry {
    const YamlNode *key, *value;
    /// A merge key, `<<`, has brought it in. Such entries come last, and yield
    /// to an earlier one with the same key.
    bool isMerged = false;
  };

  Kind kind = Null;
  Range range = {};
  std::string text = {};
  std::vector<const YamlNode *> elements = {};
  std::vector<Entry> entries = {};
};

struct YamlFault {
  Range range;
  std::string message;

  bool operator==(const YamlFault &) const = default;
};

/// The first document of a YAML text, with its aliases and merge keys resolved.
/// LLVM's parser resolves neither, and can visit each node only once.
class YamlDocument {
public:
  explicit YamlDocument(StringRef text);
  YamlDocument(const YamlDocument &) = delete;

  /// Null if there is a `fault`, since what follows a mistake in the syntax
  /// cannot be told from noise.
  const YamlNode *root = nullptr;
  std::optional<YamlFault> fault;

private:
  class Builder;
  std::deque<YamlNode> nodes;
};

} // namespace llvmlsp
