#include "Findings/CrossItem/CrossItemCheck.h"

#include "llvm/ADT/DenseSet.h"

#include <map>
#include <set>

namespace llvmlsp {
namespace {

/// The rows are in the order of `SharedName::Kind`, and use the toolchain's own
/// words.
constexpr struct {
  Code code;
  StringRef message;
  StringRef note;
} kClashes[] = {
    {Code::Syntax, "identified type already used with a different body",
     "the struct got its body here"},
    {Code::Syntax, "referenced attribute does not match previous definition",
     "the previous definition"},
    {Code::LlvmVerifier,
     "LLVM's verifier refuses this: DISubprogram attached to more than one "
     "function",
     "this function has it too"},
    {Code::LlvmVerifier,
     "LLVM's verifier refuses this: module flag identifiers must be unique (or "
     "of 'require' type)",
     "the flag is set here too"},
    {Code::Translation,
     "comdat selection symbols must be unique even in different comdat regions",
     "the name is taken here"},
};

class SharedNameCheck : public CrossItemCheck {
public:
  void add(const Result &result) override {
    if (result.report.names.empty())
      return;
    const Scope *chunk = chunks[&result] = result.node->scope->chunk;
    for (const SharedName &name : result.report.names) {
      Key key = {chunk, name.kind, name.name};
      Meanings &meanings = names[key];
      meanings[meaningOf(name, result)].insert(&result);
      if (meanings.size() > 1)
        contested.insert(key);
    }
  }

  void remove(const Result &result) override {
    for (const SharedName &name : result.report.names) {
      Key key = {chunks.lookup(&result), name.kind, name.name};
      Meanings &meanings = names[key];
      uint64_t meaning = meaningOf(name, result);
      meanings[meaning].erase(&result);
      if (meanings[meaning].empty())
        meanings.erase(meaning);
      if (meanings.size() < 2)
        contested.erase(key);
      if (meanings.empty())
        names.erase(key);
    }
    chunks.erase(&result);
  }

  void collect(std::vector<Finding> &findings) override {
    for (const Key &key : contested) {
      // The toolchain accepts the first meaning, and stops at any other.
      std::vector<Range> firsts;
      for (const auto &[meaning, results] : names[key])
        if (std::optional<Range> first = firstUse(results, key))
          firsts.push_back(*first);
      llvm::sort(firsts);
      const auto &clash = kClashes[key.kind];
      for (size_t i = 1; i < firsts.size(); ++i)
        findings
            .emplace_back(Finding{clash.code, firsts[i], clash.message.str()})
            .note(firsts.front(), clash.note);
    }
  }

private:
  struct Key {
    const Scope *chunk;
    SharedName::Kind kind;
    std::string name;

    auto operator<=>(const Key &) const = default;
  };
  using Results = llvm::SmallDenseSet<const Result *, 2>;
  using Meanings = std::map<uint64_t, Results>;

  /// If only one item may have the name, each item's use counts as a different
  /// meaning.
  static uint64_t meaningOf(const SharedName &name, const Result &result) {
    return name.isExclusive() ? reinterpret_cast<uintptr_t>(&result)
                              : name.meaning;
  }

  static std::optional<Range> firstUse(const Results &results, const Key &key) {
    std::optional<Range> first;
    for (const Result *result : results)
      for (const SharedName &name : result->report.names)
        if (name.kind == key.kind && name.name == key.name)
          if (std::optional<Range> range = result->map->toDocument(name.range);
              range && (!first || *range < *first))
            first = range;
    return first;
  }

  std::map<Key, Meanings> names;
  std::set<Key> contested;
  llvm::DenseMap<const Result *, const Scope *> chunks;
};

} // namespace

std::unique_ptr<CrossItemCheck> createSharedNameCheck() {
  return std::make_unique<SharedNameCheck>();
}

} // namespace llvmlsp
