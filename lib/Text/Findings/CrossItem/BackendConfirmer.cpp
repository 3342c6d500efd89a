#include "Findings/CrossItem/BackendConfirmer.h"

#include "Document/Links.h"

#include "llvm/ADT/SetVector.h"

namespace llvmlsp {

/// A function that crashes the backend needs a process of its own, so larger
/// requests would only keep the other workers idle.
constexpr size_t kMostItemsInRequest = 128;

static const SliceMap::Origin &originOf(const Result &result) {
  return result.map->originAt(result.report.offset);
}

/// An item that has changed since its report will soon get another.
static bool isCurrent(const Result &result) {
  return result.node->isLive &&
         result.node->revision == originOf(result).revision;
}

void BackendConfirmer::add(const Result &result,
                           std::vector<SuspectDefinition> definitions) {
  remove(result);
  awaited[&result] = {std::move(definitions), nullptr};
  unasked.insert(&result);
}

void BackendConfirmer::remove(const Result &result) {
  if (auto entry = awaited.extract(&result); entry && entry.mapped().request)
    std::ranges::replace(entry.mapped().request->results, &result, nullptr);
  unasked.erase(&result);
  cleared.erase(&result);
}

const std::set<Offset> *
BackendConfirmer::clearedIn(const Result &result) const {
  auto found = cleared.find(&result);
  return found == cleared.end() ? nullptr : &found->second;
}

void BackendConfirmer::flush() {
  std::map<const Scope *, std::map<Offset, const Result *>> byModule;
  for (const Result *result : std::exchange(unasked, {}))
    if (result->node->isLive)
      byModule[result->node->scope.get()][result->node->offset()] = result;
    else
      awaited.erase(result);
  for (const auto &inOrder : llvm::make_second_range(byModule)) {
    auto all = llvm::to_vector(llvm::make_second_range(inOrder));
    for (size_t at = 0; at < all.size(); at += kMostItemsInRequest)
      askAbout(ArrayRef(all).drop_front(at).take_front(kMostItemsInRequest));
  }
}

void BackendConfirmer::askAbout(std::vector<const Result *> results) {
  std::erase_if(results, [&](const Result *result) {
    return !isCurrent(*result) && awaited.erase(result);
  });
  if (results.empty())
    return;
  llvm::SetVector<Node *> subjects;
  for (const Result *result : results)
    subjects.insert_range(unitOf(*result->node));
  MappedSlice mapped = ask.sliceOf(subjects.getArrayRef());

  ConfirmationQuery query = {std::move(mapped.slice), {}};
  auto request = std::make_shared<Request>(Request{results, nullptr});
  for (const Result *result : results) {
    Awaited &entry = awaited.at(result);
    entry.request = request;
    Offset shift = mapped.map.startOf(*result->node) - originOf(*result).begin;
    for (SuspectDefinition definition : entry.definitions) {
      definition.op += shift;
      for (SuspectOp &suspect : definition.suspects)
        suspect.op += shift;
      query.definitions.push_back(std::move(definition));
    }
  }
  request->ticket = ask.confirm(
      std::move(query),
      [this, weak = std::weak_ptr(request),
       map = std::move(mapped.map)](const ConfirmationQuery::Answer &answer) {
        // The request owns this function, and must outlast the call.
        std::shared_ptr<Request> held = weak.lock();
        settle(held->results, map, answer);
      });
}

void BackendConfirmer::settle(std::vector<const Result *> results,
                              const SliceMap &map,
                              const ConfirmationQuery::Answer &answer) {
  bool wasAlone = results.size() == 1;
  std::erase(results, nullptr);
  // One item that has no LLVM IR must not keep the others from being cleared.
  if (!answer && !wasAlone) {
    ArrayRef all = results;
    askAbout(all.take_front(all.size() / 2));
    askAbout(all.drop_front(all.size() / 2));
    return;
  }
  for (const Result *result : results) {
    awaited.erase(result);
    std::set<Offset> &own = cleared[result];
    for (Offset op : answer ? ArrayRef(*answer) : ArrayRef<Offset>())
      if (const SliceMap::Origin &origin = map.originAt(op);
          origin.node == result->node)
        own.insert(op - origin.begin + originOf(*result).begin);
  }
  settled(results);
}

} // namespace llvmlsp
