#include "Workspace/Cache.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace llvmlsp {

constexpr size_t kBytesPerEntry = 256;

Cache::Key Cache::keyOf(StringRef request) {
  llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(request));
  return {hash.low64, hash.high64};
}

const Outcome<std::string> *Cache::find(Key key) {
  if (auto aged = old.find(key); aged != old.end()) {
    Outcome<std::string> outcome = std::move(aged->second);
    old.erase(aged);
    insert(key, std::move(outcome));
  }
  auto found = young.find(key);
  return found == young.end() ? nullptr : &found->second;
}

void Cache::insert(Key key, Outcome<std::string> outcome) {
  const auto *answer = std::get_if<std::string>(&outcome);
  size_t bytes = kBytesPerEntry + (answer ? answer->size() : 0);
  if (bytes > bytesPerHalf)
    return;
  if (youngBytes + bytes > bytesPerHalf) {
    old.swap(young);
    young.clear();
    youngBytes = 0;
  }
  youngBytes += bytes;
  young[key] = std::move(outcome);
}

void Cache::makeRoomFor(size_t count) {
  bytesPerHalf = std::max(bytesPerHalf, count * 2 * kBytesPerEntry);
}

} // namespace llvmlsp
