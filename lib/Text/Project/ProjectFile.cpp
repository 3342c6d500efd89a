#include "Project/ProjectFile.h"

#include "Base/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace {

using Layer = ProjectFile::Layer;
using Value = ProjectFile::Value;

/// Of the format. A file that gives none has the first.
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
    function_ref<void(const YamlNode &)> read;
  };

  void fail(Range range, const Twine &message) {
    file.addFault({range, message.str()});
  }
  void failAsUnknown(const Value &name, StringRef kind,
                     ArrayRef<StringRef> known) {
    std::optional<StringRef> meant = nearestName(name.text, known);
    fail(name.range,
         "there is no " + kind + " '" + name.text + "'" +
             (meant ? "; did you mean '" + meant->str() + "'?" : ""));
  }

  std::optional<Value> scalar(const YamlNode &node) {
    if (node.kind == YamlNode::Scalar)
      return Value{node.text, node.range};
    if (node.kind != YamlNode::Null)
      fail(node.range, "expected a single value");
    return std::nullopt;
  }

  /// One value alone stands for a list of it.
  std::vector<Value> list(const YamlNode &node) {
    std::vector<Value> values;
    auto add = [&](const YamlNode &each) {
      if (std::optional<Value> value = scalar(each))
        values.push_back(std::move(*value));
    };
    if (node.kind == YamlNode::Sequence)
      for (const YamlNode *each : node.elements)
        add(*each);
    else
      add(node);
    return values;
  }

  void mapping(const YamlNode &node, ArrayRef<Key> keys) {
    auto names =
        llvm::to_vector(llvm::map_range(keys, std::mem_fn(&Key::name)));
    if (node.kind != YamlNode::Mapping && node.kind != YamlNode::Null)
      fail(node.range, "expected keys such as '" + names.front() + "'");
    llvm::StringSet<> seen;
    for (const YamlNode::Entry &entry : node.entries) {
      std::optional<Value> name = scalar(*entry.key);
      if (!name)
        continue;
      const Key *key =
          std::ranges::find(keys, StringRef(name->text), &Key::name);
      if (key == keys.end())
        failAsUnknown(*name, "key", names);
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

  /// As in a shell, a bare name is looked for on `PATH`.
  std::optional<Value> program(const YamlNode &node) {
    std::optional<Value> value = scalar(node);
    if (value && StringRef(value->text).contains('/'))
      value->text = absolute(value->text);
    return value;
  }

  void readGlobs(const YamlNode &node, ProjectFile::Globs &globs) {
    constexpr size_t kMostAlternatives = 1024;
    for (const Value &value : list(node)) {
      // LLVM's `*` matches a `/` too, but `**/` must also match nothing.
      StringRef written = value.text;
      written.consume_front("./");
      SmallVector<StringRef> parts;
      written.rtrim('/').split(parts, "**/");
      std::string &spelling =
          globs.spellings.emplace_back(llvm::join(parts, "{,*/}") + "{,/*}");
      if (auto pattern = llvm::GlobPattern::create(spelling, kMostAlternatives))
        globs.patterns.push_back(std::move(*pattern));
      else
        fail(value.range, llvm::toString(pattern.takeError()));
    }
  }

  void readTarget(const YamlNode &node, Layer &layer) {
    auto readFeatures = [&](const YamlNode &features) {
      for (const Value &each : list(features))
        if (!layer.features)
          layer.features = each;
        else
          layer.features = {layer.features->text + "," + each.text,
                            {layer.features->range.begin, each.range.end}};
    };
    mapping(node,
            {{"triple", [&](const YamlNode &n) { layer.triple = scalar(n); }},
             {"cpu", [&](const YamlNode &n) { layer.cpu = scalar(n); }},
             {"features", readFeatures}});
  }

  void readDisabled(const YamlNode &node, std::vector<Code> &codes) {
    for (const Value &value : list(node))
      if (std::optional<Code> code = parseCode(value.text))
        codes.push_back(*code);
      else
        failAsUnknown(value, "rule", codeSpellings());
  }

  void readVersion(const YamlNode &node) {
    std::optional<Value> value = scalar(node);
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
    auto target = [&](const YamlNode &n) { readTarget(n, layer); };
    auto rules = [&](const YamlNode &n) {
      mapping(n, {{"disabled", [&](const YamlNode &codes) {
                     readDisabled(codes, layer.disabledRules.emplace());
                   }}});
    };
    auto link = [&](const YamlNode &n) {
      layer.link.emplace();
      for (const Value &path : list(n))
        layer.link->push_back(absolute(path.text));
    };
    auto passPipeline = [&](const YamlNode &n) {
      layer.passPipeline = scalar(n);
    };
    auto tool = [&](const YamlNode &n) { layer.tool = program(n); };
    auto ptxas = [&](const YamlNode &n) { layer.ptxas = program(n); };
    auto files = [&](const YamlNode &n) {
      readGlobs(n, layer.files.emplace());
    };
    auto exclude = [&](const YamlNode &n) { readGlobs(n, file.exclude); };
    auto overrides = [&](const YamlNode &n) { readOverrides(n); };
    auto version = [&](const YamlNode &n) { readVersion(n); };

    SmallVector<Key> keys = {{"target", target}, {"rules", rules},
                             {"link", link},     {"passPipeline", passPipeline},
                             {"tool", tool},     {"ptxas", ptxas}};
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
    auto take = [&](auto... members) {
      ((merged.*members = layer.*members ? layer.*members : merged.*members),
       ...);
    };
    take(&Layer::triple, &Layer::cpu, &Layer::features, &Layer::passPipeline,
         &Layer::tool, &Layer::ptxas, &Layer::link, &Layer::disabledRules);
  }
  return merged;
}

} // namespace llvmlsp
