#include "server/Workspace/Join.h"

#include "llvm/ADT/DenseSet.h"

#include <map>
#include <set>

namespace llvmlsp {
namespace {

class StructJoin : public Join {
public:
  void add(const Result &result) override {
    const Scope *chunk = chunks[&result] = result.node->scope->chunk;
    for (const StructBody &body : result.report.structs) {
      Key key = {chunk, body.name};
      Spellings &spellings = structs[key];
      spellings[body.hash].insert(&result);
      if (spellings.size() > 1)
        contested.insert(key);
    }
  }

  void remove(const Result &result) override {
    for (const StructBody &body : result.report.structs) {
      Key key = {chunks.lookup(&result), body.name};
      Spellings &spellings = structs[key];
      spellings[body.hash].erase(&result);
      if (spellings[body.hash].empty())
        spellings.erase(body.hash);
      if (spellings.size() < 2)
        contested.erase(key);
      if (spellings.empty())
        structs.erase(key);
    }
    chunks.erase(&result);
  }

  void collect(std::vector<Finding> &findings) override {
    for (const Key &key : contested) {
      // The parser accepts the first body, and stops at the first other one.
      std::vector<Range> firsts;
      for (const auto &[hash, results] : structs[key])
        if (std::optional<Range> first = firstSpelling(results, key.second))
          firsts.push_back(*first);
      llvm::sort(firsts);
      for (size_t i = 1; i < firsts.size(); ++i)
        findings
            .emplace_back(
                Finding{Code::Syntax, firsts[i],
                        "identified type already used with a different body"})
            .note(firsts.front(), "the struct got its body here");
    }
  }

private:
  using Key = std::pair<const Scope *, std::string>;
  using Results = llvm::SmallDenseSet<const Result *, 2>;
  using Spellings = std::map<uint64_t, Results>;

  static std::optional<Range> firstSpelling(const Results &results,
                                            StringRef name) {
    std::optional<Range> first;
    for (const Result *result : results)
      for (const StructBody &body : result->report.structs)
        if (auto range = result->map->toDocument(body.range);
            range && body.name == name && (!first || *range < *first))
          first = range;
    return first;
  }

  std::map<Key, Spellings> structs;
  std::set<Key> contested;
  llvm::DenseMap<const Result *, const Scope *> chunks;
};

} // namespace

std::unique_ptr<Join> createStructJoin() {
  return std::make_unique<StructJoin>();
}

} // namespace llvmlsp
