#include "Project/ProjectFile.h"

#include "Base/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace llvmlsp {

namespace {

namespace yaml = llvm::yaml;
using Layer = ProjectFile::Layer;
using Value = ProjectFile::Value;

/// Of the format. A file that gives none has the first.
constexpr unsigned kVersion = 1;

class Reader {
public:
  Reader(ProjectFile &file, StringRef text, StringRef folder)
      : file(file), text(text), folder(folder) {}

  void read() {
    llvm::SourceMgr sources;
    sources.setDiagHandler(
        [](const llvm::SMDiagnostic &error, void *self) {
          auto &reader = *static_cast<Reader *>(self);
          reader.file.faults.push_back(
              {reader.rangeOf({error.getLoc(), error.getLoc()}),
               "this is not YAML: " + error.getMessage().str()});
        },
        this);
    yaml::Stream stream(text, sources);
    // What follows a mistake in the syntax cannot be told from noise.
    if (!yaml::Stream(text, sources).validate())
      return;
    if (yaml::Node *root = stream.begin()->getRoot())
      readLayer(*root, /*isOverride=*/false);
  }

private:
  struct Key {
    StringRef name;
    function_ref<void(yaml::Node &)> read;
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

  void fail(Range range, const Twine &message) {
    file.faults.push_back({range, message.str()});
  }
  void fail(const yaml::Node &node, const Twine &message) {
    fail(rangeOf(node.getSourceRange()), message);
  }
  void failAsUnknown(const Value &name, StringRef kind,
                     ArrayRef<StringRef> known) {
    std::optional<StringRef> meant = nearestName(name.text, known);
    fail(name.range,
         "there is no " + kind + " '" + name.text + "'" +
             (meant ? "; did you mean '" + meant->str() + "'?" : ""));
  }

  std::optional<Value> scalar(yaml::Node &node) {
    SmallVector<char> storage;
    Range range = rangeOf(node.getSourceRange());
    if (auto *plain = llvm::dyn_cast<yaml::ScalarNode>(&node))
      return Value{plain->getValue(storage).str(), range};
    if (auto *block = llvm::dyn_cast<yaml::BlockScalarNode>(&node))
      return Value{block->getValue().trim().str(), range};
    if (!llvm::isa<yaml::NullNode>(node))
      fail(node, "expected a single value");
    return std::nullopt;
  }

  /// One value alone stands for a list of it.
  std::vector<Value> list(yaml::Node &node) {
    std::vector<Value> values;
    auto add = [&](yaml::Node &each) {
      if (std::optional<Value> value = scalar(each))
        values.push_back(std::move(*value));
    };
    if (auto *sequence = llvm::dyn_cast<yaml::SequenceNode>(&node))
      for (yaml::Node &each : *sequence)
        add(each);
    else
      add(node);
    return values;
  }

  void mapping(yaml::Node &node, ArrayRef<Key> keys) {
    auto names =
        llvm::to_vector(llvm::map_range(keys, std::mem_fn(&Key::name)));
    auto *entries = llvm::dyn_cast<yaml::MappingNode>(&node);
    if (!entries) {
      if (!llvm::isa<yaml::NullNode>(node))
        fail(node, "expected keys such as '" + names.front() + "'");
      return;
    }
    llvm::StringSet<> seen;
    for (yaml::KeyValueNode &entry : *entries) {
      std::optional<Value> name = scalar(*entry.getKey());
      if (!name)
        continue;
      const Key *key =
          std::ranges::find(keys, StringRef(name->text), &Key::name);
      if (key == keys.end())
        failAsUnknown(*name, "key", names);
      else if (!seen.insert(key->name).second)
        fail(name->range, "'" + key->name + "' is given twice");
      else
        key->read(*entry.getValue());
    }
  }

  std::string absolute(StringRef path) const {
    llvm::SmallString<256> result = path;
    llvm::sys::path::make_absolute(folder, result);
    return result.str().str();
  }

  /// As in a shell, a bare name is looked for on `PATH`.
  std::optional<Value> program(yaml::Node &node) {
    std::optional<Value> value = scalar(node);
    if (value && StringRef(value->text).contains('/'))
      value->text = absolute(value->text);
    return value;
  }

  void readGlobs(yaml::Node &node, ProjectFile::Globs &globs) {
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

  void readTarget(yaml::Node &node, Layer &layer) {
    auto readFeatures = [&](yaml::Node &features) {
      for (const Value &each : list(features))
        if (!layer.features)
          layer.features = each;
        else
          layer.features = {layer.features->text + "," + each.text,
                            {layer.features->range.begin, each.range.end}};
    };
    mapping(node, {{"triple", [&](yaml::Node &n) { layer.triple = scalar(n); }},
                   {"cpu", [&](yaml::Node &n) { layer.cpu = scalar(n); }},
                   {"features", readFeatures}});
  }

  void readDisabled(yaml::Node &node, std::vector<Code> &codes) {
    for (const Value &value : list(node))
      if (std::optional<Code> code = parseCode(value.text))
        codes.push_back(*code);
      else
        failAsUnknown(value, "rule", codeSpellings());
  }

  void readVersion(yaml::Node &node) {
    std::optional<Value> value = scalar(node);
    if (unsigned version = 0;
        value && (!llvm::to_integer(value->text, version) || version == 0 ||
                  version > kVersion))
      fail(value->range, "this release reads version " + Twine(kVersion) +
                             " of the file, and not '" + value->text + "'");
  }

  void readOverrides(yaml::Node &node) {
    if (auto *sequence = llvm::dyn_cast<yaml::SequenceNode>(&node))
      for (yaml::Node &each : *sequence)
        readLayer(each, /*isOverride=*/true);
    else if (!llvm::isa<yaml::NullNode>(node))
      fail(node, "expected a list, with a '-' before each override");
  }

  void readLayer(yaml::Node &node, bool isOverride) {
    Layer &layer = file.layers.emplace_back();
    auto target = [&](yaml::Node &n) { readTarget(n, layer); };
    auto rules = [&](yaml::Node &n) {
      mapping(n, {{"disabled", [&](yaml::Node &codes) {
                     readDisabled(codes, layer.disabledRules.emplace());
                   }}});
    };
    auto link = [&](yaml::Node &n) {
      layer.link.emplace();
      for (const Value &path : list(n))
        layer.link->push_back(absolute(path.text));
    };
    auto passPipeline = [&](yaml::Node &n) { layer.passPipeline = scalar(n); };
    auto tool = [&](yaml::Node &n) { layer.tool = program(n); };
    auto ptxas = [&](yaml::Node &n) { layer.ptxas = program(n); };
    auto files = [&](yaml::Node &n) { readGlobs(n, layer.files.emplace()); };
    auto exclude = [&](yaml::Node &n) { readGlobs(n, file.exclude); };
    auto overrides = [&](yaml::Node &n) { readOverrides(n); };
    auto version = [&](yaml::Node &n) { readVersion(n); };

    SmallVector<Key> keys = {{"target", target}, {"rules", rules},
                             {"link", link},     {"passPipeline", passPipeline},
                             {"tool", tool},     {"ptxas", ptxas}};
    if (isOverride)
      keys.push_back({"files", files});
    else
      keys.append({{"exclude", exclude},
                   {"overrides", overrides},
                   {"version", version}});
    Range start = rangeOf(node.getSourceRange());
    mapping(node, keys);
    if (isOverride && !layer.files) {
      fail(start, "an override needs 'files'");
      layer.files.emplace();
    }
  }

  ProjectFile &file;
  StringRef text, folder;
};

} // namespace

ProjectFile::ProjectFile(StringRef text, StringRef folder) {
  Reader(*this, text, folder).read();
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
