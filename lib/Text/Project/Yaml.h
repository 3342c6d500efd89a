#pragma once

#include "Base/Basics.h"

#include <deque>

namespace llvmlsp {

struct YamlNode {
  enum Kind : uint8_t { Null, Scalar, Sequence, Mapping };
  struct Entry {
    const YamlNode *key, *value;
    /// A merge key, `<<`, has brought this entry in. Such entries come last,
    /// and yield to an earlier one with the same key.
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

  /// The root is null if there is a `fault`, since nothing after a syntax error
  /// can be trusted.
  const YamlNode *root = nullptr;
  std::optional<YamlFault> fault;

private:
  class Builder;
  std::deque<YamlNode> nodes;
};

} // namespace llvmlsp
