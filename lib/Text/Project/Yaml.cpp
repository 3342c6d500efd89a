#include "Project/Yaml.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace llvmlsp {

namespace yaml = llvm::yaml;

class YamlDocument::Builder {
public:
  Builder(YamlDocument &document, StringRef text)
      : document(document), text(text) {}

  void read() {
    llvm::SourceMgr sources;
    sources.setDiagHandler(
        [](const llvm::SMDiagnostic &error, void *self) {
          auto &builder = *static_cast<Builder *>(self);
          builder.fail(builder.rangeOf({error.getLoc(), error.getLoc()}),
                       "this is not YAML: " + error.getMessage());
        },
        this);
    yaml::Stream stream(text, sources);
    const YamlNode *first = nullptr;
    for (yaml::Document &each : stream) {
      const YamlNode *root = build(each.getRoot(), 0);
      if (document.fault)
        return;
      first = first ? first : root;
    }
    if (!document.fault)
      document.root = first;
  }

private:
  /// LLVM's parser recurses without limit, and aliases of aliases can make a
  /// short text stand for more than any memory holds.
  static constexpr unsigned kMostDepth = 64;
  static constexpr size_t kMostAliasedBytes = 1 << 20;

  struct Anchor {
    const YamlNode *node;
    /// About the length of its text, with its own aliases written out.
    size_t bytes;
  };

  Range rangeOf(llvm::SMRange range) const {
    auto offsetOf = [&](llvm::SMLoc place) -> Offset {
      return place.isValid()
                 ? std::clamp<ptrdiff_t>(place.getPointer() - text.data(), 0,
                                         text.size())
                 : 0;
    };
    return {offsetOf(range.Start), offsetOf(range.End)};
  }

  std::nullptr_t fail(Range range, const Twine &message) {
    if (!document.fault)
      document.fault = {range, message.str()};
    return nullptr;
  }

  const YamlNode *resolve(StringRef name) {
    Range range = rangeOf({llvm::SMLoc::getFromPointer(name.begin() - 1),
                           llvm::SMLoc::getFromPointer(name.end())});
    auto anchor = anchors.find(name);
    if (anchor == anchors.end())
      return fail(range, "no value before this has the anchor '&" + name +
                             "'; if this is a glob, put it in quotes");
    bytes += anchor->second.bytes;
    aliasedBytes += anchor->second.bytes;
    if (aliasedBytes > kMostAliasedBytes)
      return fail(range, "the aliases stand for more than 1 MiB of text");
    return anchor->second.node;
  }

  static bool isNull(const yaml::ScalarNode &scalar) {
    constexpr StringRef kSpellings[] = {"~", "null", "Null", "NULL"};
    return scalar.getRawTag() == "!!null" ||
           (scalar.getRawTag().empty() &&
            llvm::is_contained(kSpellings, scalar.getRawValue().rtrim()));
  }

  void buildEntries(yaml::MappingNode &mapping, YamlNode &node,
                    unsigned depth) {
    std::vector<const YamlNode *> merged;
    for (yaml::KeyValueNode &entry : mapping) {
      const YamlNode *key = build(entry.getKey(), depth);
      const YamlNode *value = key ? build(entry.getValue(), depth) : nullptr;
      if (!value)
        return;
      if (key->text != "<<")
        node.entries.push_back({key, value});
      else if (value->kind == YamlNode::Sequence)
        llvm::append_range(merged, value->elements);
      else
        merged.push_back(value);
    }
    for (const YamlNode *source : merged) {
      if (source->kind != YamlNode::Mapping)
        fail(source->range, "'<<' can merge only keys with their values");
      for (const YamlNode::Entry &entry : source->entries)
        node.entries.push_back({entry.key, entry.value, /*isMerged=*/true});
    }
  }

  /// Returns null after a fault. The parser must then not be advanced.
  const YamlNode *build(yaml::Node *parsed, unsigned depth) {
    if (!parsed || document.fault)
      return fail({}, "this is not YAML");
    if (auto *alias = llvm::dyn_cast<yaml::AliasNode>(parsed))
      return resolve(alias->getName());
    YamlNode &node = document.nodes.emplace_back();
    node.range = rangeOf(parsed->getSourceRange());
    if (depth > kMostDepth)
      return fail(node.range, "this is nested too deeply");

    size_t bytesBefore = bytes;
    if (auto *scalar = llvm::dyn_cast<yaml::ScalarNode>(parsed)) {
      if (SmallVector<char> storage; !isNull(*scalar))
        node = {YamlNode::Scalar, node.range, scalar->getValue(storage).str()};
    } else if (auto *block = llvm::dyn_cast<yaml::BlockScalarNode>(parsed)) {
      node = {YamlNode::Scalar, node.range, block->getValue().trim().str()};
    } else if (auto *mapping = llvm::dyn_cast<yaml::MappingNode>(parsed)) {
      node.kind = YamlNode::Mapping;
      buildEntries(*mapping, node, depth + 1);
    } else if (auto *sequence = llvm::dyn_cast<yaml::SequenceNode>(parsed)) {
      node.kind = YamlNode::Sequence;
      for (yaml::Node &element : *sequence)
        if (!node.elements.emplace_back(build(&element, depth + 1)))
          break;
    }
    if (document.fault)
      return nullptr;
    bytes += node.text.size() + 1;
    if (!parsed->getAnchor().empty())
      anchors[parsed->getAnchor()] = {&node, bytes - bytesBefore};
    return &node;
  }

  YamlDocument &document;
  StringRef text;
  llvm::StringMap<Anchor> anchors;
  /// The size of the nodes so far, with their aliases written out.
  size_t bytes = 0;
  size_t aliasedBytes = 0;
};

YamlDocument::YamlDocument(StringRef text) { Builder(*this, text).read(); }

} // namespace llvmlsp
