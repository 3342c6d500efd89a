#include "Project/ProjectFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

namespace llvmlsp {

namespace {

using Layer = ProjectFile::Layer;

/// The version of the file format. A file that names none has version 1.
constexpr unsigned kVersion = 1;
constexpr size_t kMostFaults = 1000;

class Reader {
public:
  Reader(ProjectFile &file, StringRef folder) : file(file), folder(folder) {}

  void read(StringRef text) {
    YamlDocument document(text);
    if (document.fault)
      file.addFault(*document.fault);
    else if (document.root)
      readLayer(*document.root, /*isOverride=*/false);
  }

private:
  struct Key {
    StringRef name;
    std::function<void(const YamlNode &)> read;
  };

  void fail(Range range, const Twine &message) {
    file.addFault({range, message.str()});
  }

  /// Returns null for a null, and after a fault.
  const YamlNode *scalar(const YamlNode &node) {
    if (node.kind == YamlNode::Scalar)
      return &node;
    if (node.kind != YamlNode::Null)
      fail(node.range, "expected a single value");
    return nullptr;
  }

  /// One value alone stands for a list of it.
  std::vector<const YamlNode *> list(const YamlNode &node) {
    std::vector<const YamlNode *> values =
        node.kind == YamlNode::Sequence ? node.elements : std::vector{&node};
    std::erase_if(values, [&](const YamlNode *each) { return !scalar(*each); });
    return values;
  }

  void mapping(const YamlNode &node, ArrayRef<Key> keys) {
    auto names =
        llvm::to_vector(llvm::map_range(keys, std::mem_fn(&Key::name)));
    if (node.kind != YamlNode::Mapping && node.kind != YamlNode::Null)
      fail(node.range, "expected keys such as '" + names.front() + "'");
    llvm::StringSet<> seen;
    for (const YamlNode::Entry &entry : node.entries) {
      const YamlNode *name = scalar(*entry.key);
      if (!name)
        continue;
      const Key *key =
          std::ranges::find(keys, StringRef(name->text), &Key::name);
      if (key == keys.end())
        fail(name->range, describeUnknown("key", name->text, names));
      else if (seen.insert(key->name).second)
        key->read(*entry.value);
      else if (!entry.isMerged)
        fail(name->range, "'" + key->name + "' is given twice");
    }
  }

  std::string absolute(StringRef path) const {
    llvm::SmallString<256> result = path;
    llvm::sys::path::make_absolute(folder, result);
    return result.str().str();
  }

  std::string wordFor(const SettingRow &row, StringRef text) const {
    // As in a shell, a program's bare name is looked for on `PATH`.
    if (row.kind == SettingKind::Files ||
        (row.kind == SettingKind::Program && text.contains('/')))
      return absolute(text);
    if (std::optional<bool> flag = llvm::yaml::parseBool(text);
        flag && row.kind == SettingKind::Flag)
      return *flag ? "true" : "false";
    return text.str();
  }

  void readSetting(const YamlNode &node, const SettingRow &row, Layer &layer) {
    if (!row.isList() && row.kind != SettingKind::CommaList && !scalar(node))
      return;
    ProjectFile::Value value;
    for (const YamlNode *each : list(node)) {
      std::string word = wordFor(row, each->text);
      if (std::optional<std::string> fault = row.faultIn(word)) {
        fail(each->range, *fault);
        continue;
      }
      // An alias may lead to an earlier place.
      value.range = value.words.empty()
                        ? each->range
                        : Range{std::min(value.range.begin, each->range.begin),
                                std::max(value.range.end, each->range.end)};
      value.words.push_back(std::move(word));
    }
    if (row.isList() || !value.words.empty())
      layer.values[row.key] = std::move(value);
  }

  /// Returns the keys that may follow `prefix`, such as "target.", in the key
  /// of a setting.
  SmallVector<Key> settingKeys(StringRef prefix, Layer &layer) {
    SmallVector<Key> keys;
    for (const SettingRow &row : settingTable()) {
      StringRef name = row.key.substr(prefix.size()).split('.').first;
      if (!row.key.starts_with(prefix) ||
          std::ranges::count(keys, name, &Key::name) > 0)
        continue;
      StringRef path = row.key.take_front(prefix.size() + name.size() + 1);
      keys.push_back({name, [this, &row, &layer, path](const YamlNode &node) {
                        if (path == row.key)
                          readSetting(node, row, layer);
                        else
                          mapping(node, settingKeys(path, layer));
                      }});
    }
    return keys;
  }

  void readGlobs(const YamlNode &node, ProjectFile::Globs &globs) {
    constexpr size_t kMostAlternatives = 1024;
    for (const YamlNode *value : list(node)) {
      // LLVM's `*` matches a `/` too, but `**/` must also match nothing.
      StringRef written = value->text;
      written.consume_front("./");
      SmallVector<StringRef> parts;
      written.rtrim('/').split(parts, "**/");
      std::string &spelling =
          globs.spellings.emplace_back(llvm::join(parts, "{,*/}") + "{,/*}");
      if (auto pattern = llvm::GlobPattern::create(spelling, kMostAlternatives))
        globs.patterns.push_back(std::move(*pattern));
      else
        fail(value->range, llvm::toString(pattern.takeError()));
    }
  }

  void readVersion(const YamlNode &node) {
    const YamlNode *value = scalar(node);
    if (unsigned version = 0;
        value && (!llvm::to_integer(value->text, version) || version == 0 ||
                  version > kVersion))
      fail(value->range, "this release reads version " + Twine(kVersion) +
                             " of the file, and not '" + value->text + "'");
  }

  void readOverrides(const YamlNode &node) {
    if (node.kind != YamlNode::Sequence && node.kind != YamlNode::Null)
      fail(node.range, "expected a list, with a '-' before each override");
    for (const YamlNode *each : node.elements)
      readLayer(*each, /*isOverride=*/true);
  }

  void readLayer(const YamlNode &node, bool isOverride) {
    Layer &layer = file.layers.emplace_back();
    auto files = [&](const YamlNode &n) {
      readGlobs(n, layer.files.emplace());
    };
    auto exclude = [&](const YamlNode &n) { readGlobs(n, file.exclude); };
    auto overrides = [&](const YamlNode &n) { readOverrides(n); };
    auto version = [&](const YamlNode &n) { readVersion(n); };

    SmallVector<Key> keys = settingKeys("", layer);
    if (isOverride)
      keys.push_back({"files", files});
    else
      keys.append({{"exclude", exclude},
                   {"overrides", overrides},
                   {"version", version}});
    mapping(node, keys);
    if (isOverride && !layer.files) {
      fail(node.range, "an override needs 'files'");
      layer.files.emplace();
    }
  }

  ProjectFile &file;
  StringRef folder;
};

} // namespace

ProjectFile::ProjectFile(StringRef text, StringRef folder) {
  Reader(*this, folder).read(text);
}

void ProjectFile::addFault(YamlFault fault) {
  if (faults.size() < kMostFaults && !llvm::is_contained(faults, fault))
    faults.push_back(std::move(fault));
}

bool ProjectFile::Globs::matches(StringRef path) const {
  return llvm::any_of(patterns, [&](const llvm::GlobPattern &pattern) {
    return pattern.match(path);
  });
}

Layer ProjectFile::mergedFor(StringRef path) const {
  Layer merged;
  for (const Layer &layer : layers) {
    if (layer.files && !layer.files->matches(path))
      continue;
    for (const auto &[key, value] : layer.values)
      merged.values[key] = value;
  }
  return merged;
}

} // namespace llvmlsp
