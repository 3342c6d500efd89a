#include "Log/LogSnapshot.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <map>
#include <mutex>

namespace llvmlsp {

constexpr size_t kBlockBytes = 64 << 10;
/// 16 MiB, which take a few milliseconds.
constexpr size_t kComparedBlocks = 256;

class LogSnapshot::Blocks {
public:
  explicit Blocks(LogPart source) : source(std::move(source)) {}

  llvm::Expected<size_t> read(uint64_t offset,
                              llvm::MutableArrayRef<char> buffer) {
    std::string bytes;
    size_t filled = 0;
    do {
      size_t index = (offset + filled) / kBlockBytes;
      if (llvm::Error error = readBlock(index, bytes))
        return error;
      if (!pin(index, bytes))
        return llvm::createStringError("'" + source.name +
                                       "' has changed since it was read");
      StringRef piece = StringRef(bytes).substr((offset + filled) % kBlockBytes,
                                                buffer.size() - filled);
      llvm::copy(piece, buffer.begin() + filled);
      filled += piece.size();
    } while (filled < buffer.size() && bytes.size() == kBlockBytes);
    return filled;
  }

  /// Returns by how many bytes at least this is longer than `earlier`, or
  /// nothing if it does not start with that.
  std::optional<size_t> growthSince(Blocks &earlier) {
    std::map<size_t, Block> known = earlier.intactBlocks();
    if (known.empty() || source.name != earlier.source.name)
      return std::nullopt;
    std::string bytes;
    for (const auto &[index, block] : known)
      if ((index == 0 || index + kComparedBlocks >= known.size()) &&
          (llvm::errorToBool(readBlock(index, bytes)) || !block.starts(bytes)))
        return std::nullopt;
    return bytes.size() - known.rbegin()->second.size;
  }

  /// Takes over the hashes of all but the last block, which may have grown.
  void inherit(Blocks &earlier) {
    std::map<size_t, Block> known = earlier.intactBlocks();
    std::scoped_lock lock(mutex);
    for (const auto &[index, block] : known)
      if (block.size == kBlockBytes)
        blocks.try_emplace(index, block);
  }

private:
  struct Block {
    size_t size;
    uint64_t hash;

    bool starts(StringRef bytes) const {
      return bytes.size() >= size &&
             llvm::xxh3_64bits(bytes.take_front(size)) == hash;
    }
  };

  llvm::Error readBlock(size_t index, std::string &bytes) const {
    bytes.resize(kBlockBytes);
    llvm::Expected<size_t> size =
        source.read(index * kBlockBytes, {bytes.data(), bytes.size()});
    bytes.resize(size ? *size : 0);
    return size.takeError();
  }

  /// Cuts `bytes` to what the block held when it was first read. Returns false
  /// if they do not start with that.
  bool pin(size_t index, std::string &bytes) {
    std::scoped_lock lock(mutex);
    auto [entry, isNew] = blocks.try_emplace(index);
    Block &block = entry->second;
    if (isNew)
      block = {bytes.size(), llvm::xxh3_64bits(bytes)};
    bool isSame = isNew || block.starts(bytes);
    isOverwritten |= !isSame;
    bytes.resize(block.size);
    return isSame;
  }

  std::map<size_t, Block> intactBlocks() {
    std::scoped_lock lock(mutex);
    return isOverwritten ? std::map<size_t, Block>() : blocks;
  }

  const LogPart source;
  std::mutex mutex;
  std::map<size_t, Block> blocks;
  bool isOverwritten = false;
};

LogSnapshot::LogSnapshot(const Log &source) {
  for (const LogPart &part : source) {
    parts.push_back(std::make_shared<Blocks>(part));
    pinned.push_back({part.name, std::bind_front(&Blocks::read, parts.back())});
  }
}

bool LogSnapshot::continues(const LogSnapshot &earlier) const {
  if (parts.size() < earlier.parts.size())
    return false;
  bool hasGrown = parts.size() > earlier.parts.size();
  for (auto [index, part] : llvm::enumerate(earlier.parts)) {
    std::optional<size_t> growth = parts[index]->growthSince(*part);
    if (!growth || (*growth > 0 && index + 1 < earlier.parts.size()))
      return false;
    hasGrown |= *growth > 0;
  }
  if (hasGrown)
    for (auto [now, before] : llvm::zip(parts, earlier.parts))
      now->inherit(*before);
  return hasGrown;
}

} // namespace llvmlsp
