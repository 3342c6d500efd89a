#include "Document/Cutter.h"

#include <deque>
#include <future>
#include <thread>

namespace llvmlsp {

namespace {

/// The items that one thread has cut from a guessed start, each with its
/// offset.
using Share = std::deque<std::pair<size_t, Item>>;

Share cutShare(StringRef text, size_t begin, size_t end) {
  Share run;
  for (size_t at = begin; at < end; at += run.back().second.text.size())
    run.emplace_back(at, cutItem(text.substr(at)));
  return run;
}

/// Returns the start of the next line on which MLIR's printer would begin an
/// item.
size_t guessStart(StringRef text, size_t from) {
  for (size_t at = text.find('\n', from); at != StringRef::npos;
       at = text.find('\n', at + 1))
    if (StringRef line = text.substr(at + 1); line.starts_with("  llvm.") ||
                                              line.starts_with("llvm.") ||
                                              line.starts_with("#"))
      return at + 1;
  return text.size();
}

/// Cuts as if the braces of no chunk balanced.
std::vector<Item> cutByIndentation(StringRef text) {
  constexpr size_t kLeastShare = 512 << 10;
  // One core is left to the worker that may be parsing the same text.
  size_t shares =
      std::clamp<size_t>(text.size() / kLeastShare, 1,
                         std::max(2U, std::thread::hardware_concurrency()) - 1);
  SmallVector<size_t> starts = {0};
  for (size_t share = 1; share < shares; ++share)
    starts.push_back(guessStart(
        text, std::max(starts.back(), text.size() / shares * share)));
  starts.push_back(text.size());
  std::vector<std::future<Share>> runs;
  runs.reserve(shares);
  for (size_t share = 0; share < shares; ++share)
    runs.push_back(
        std::async(share == 0 ? std::launch::deferred
                              : std::launch::async | std::launch::deferred,
                   cutShare, text, starts[share], starts[share + 1]));

  // An item depends only on the text from its start, so an item that starts
  // where the previous one ends is correct, however it was found.
  std::vector<Item> items;
  size_t position = 0;
  auto cutUpTo = [&](size_t end) {
    while (position < end)
      position +=
          items.emplace_back(cutItem(text.substr(position))).text.size();
  };
  for (std::future<Share> &run : runs) {
    Share share = run.get();
    // The other shares are likely to hold about as many.
    items.reserve(share.size() * shares);
    for (auto &[offset, item] : share) {
      cutUpTo(offset);
      if (offset == position)
        position += items.emplace_back(std::move(item)).text.size();
    }
  }
  cutUpTo(text.size());
  return items;
}

/// Appends the items of one chunk, with which `text` starts, and returns its
/// size. Those that were cut by misleading indentation are cut again.
size_t appendChunk(StringRef text, llvm::MutableArrayRef<Item> chunk,
                   std::vector<Item> &items) {
  int32_t openBraces = 0;
  for (const Item &item : chunk)
    openBraces += item.openBraces;
  size_t position = 0, end = 0;
  for (Item &item : chunk) {
    bool isRight = position == end && (!item.looksUnbalanced || openBraces);
    end += item.text.size();
    if (isRight)
      position += items.emplace_back(std::move(item)).text.size();
    while (position < end)
      position +=
          items.emplace_back(cutItem(text.substr(position), Braces::Balanced))
              .text.size();
  }
  assert(position == end &&
         "a chunk ends at its last token, however it is cut");
  return end;
}

} // namespace

std::vector<Item> cutAll(StringRef text) {
  std::vector<Item> guessed = cutByIndentation(text);
  if (std::ranges::none_of(guessed, &Item::looksUnbalanced))
    return guessed;

  std::vector<Item> items;
  for (llvm::MutableArrayRef<Item> rest = guessed; !rest.empty();) {
    size_t size = std::ranges::find(rest.begin() + 1, rest.end(), Item::Split,
                                    &Item::kind) -
                  rest.begin();
    text = text.substr(appendChunk(text, rest.take_front(size), items));
    rest = rest.drop_front(size);
  }
  return items;
}

} // namespace llvmlsp
