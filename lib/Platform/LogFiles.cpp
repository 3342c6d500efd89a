#include "Platform/LogFiles.h"

#include "Base/Limits.h"
#include "Platform/Files.h"
#include "Platform/LogDecoding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <map>
#include <mutex>

namespace llvmlsp {

namespace fs = llvm::sys::fs;

namespace {

/// Reads a plain file a piece at a time. One that is packed or in UTF-16 cannot
/// be read from the middle, so it is decoded whole, at the first read.
class FileReader {
public:
  explicit FileReader(std::string path) : path(std::move(path)) {}

  llvm::Expected<size_t> read(uint64_t offset,
                              llvm::MutableArrayRef<char> buffer) {
    std::call_once(once, [&] { decodeUnlessPlain(); });
    if (!failure.empty())
      return llvm::createStringError(failure);
    return decoded ? decoded->read(offset, buffer) : readPlain(offset, buffer);
  }

private:
  void decodeUnlessPlain() {
    if (decodeStartOf(path, /*limit=*/2).isPlain)
      return;
    if (llvm::Expected<std::string> text = decodeFile(path))
      decoded = logOfText(path, std::move(*text)).front();
    else
      failure = llvm::toString(text.takeError());
  }

  /// The file is not mapped, since the compiler may cut it short at any time.
  llvm::Expected<size_t> readPlain(uint64_t offset,
                                   llvm::MutableArrayRef<char> buffer) const {
    if (offset > limits::kLogBytes)
      return cannotRead(path, "it has grown past the limit on logs");
    llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(path);
    if (!file)
      return cannotRead(path, llvm::toString(file.takeError()));
    llvm::Expected<size_t> size =
        fs::readNativeFileSlice(*file, buffer, offset);
    std::ignore = fs::closeFile(*file);
    return size ? std::move(size)
                : cannotRead(path, llvm::toString(size.takeError()));
  }

  const std::string path;
  std::once_flag once;
  std::optional<LogPart> decoded;
  std::string failure;
};

} // namespace

static LogPart partAt(const std::string &path) {
  return {path, std::bind_front(&FileReader::read,
                                std::make_shared<FileReader>(path))};
}

bool isLogFile(StringRef path) {
  if (path == "-" || !fs::is_regular_file(path))
    return false;
  DecodedText start = decodeStartOf(path.str(), /*limit=*/64 << 10);
  if (holdsLog(start.text))
    return true;
  if (startsWithIr(start.text))
    return false;
  // Reading it as a log will say why a packed file cannot be unpacked.
  return llvm::expectedToOptional(DumpScanner().next({partAt(path.str())}))
      .value_or(!start.isPlain);
}

/// A name such as `1_0_cse.mlir` counts the passes at each depth of nesting.
static SmallVector<unsigned> countersOf(StringRef path) {
  SmallVector<unsigned> counters;
  StringRef name = llvm::sys::path::filename(path);
  for (unsigned counter = 0;
       !name.consumeInteger(10, counter) && name.consume_front("_");)
    counters.push_back(counter);
  return counters;
}

/// Returns the place of each member's folders in the module that a file holds.
static llvm::StringMap<size_t> placesIn(const std::string &path) {
  llvm::StringMap<size_t> places;
  LogReader reader({partAt(path)});
  if (llvm::expectedToOptional(reader.next()).value_or(false))
    for (const std::string &folders : reader.state().folders())
      places.try_emplace(folders, places.size());
  return places;
}

/// Between two passes on an op, a nested pipeline runs to its end on each op
/// within it in turn. With module scope, each dump shows the order of those.
static void sortAsPrinted(std::vector<std::string> &paths) {
  // For each depth: the op's place, its folder, and the count of its passes.
  using Key = std::vector<std::tuple<size_t, std::string, unsigned>>;
  std::vector<std::pair<Key, std::string>> keyed;
  std::map<unsigned, llvm::StringMap<size_t>> placesByPass;
  llvm::sort(paths);
  for (std::string &path : paths) {
    SmallVector<unsigned> counters = countersOf(path);
    Key key = {{0, "", counters.front()}};
    if (counters.size() > 1) {
      auto [places, isNew] = placesByPass.try_emplace(counters.front());
      if (isNew)
        places->second = placesIn(path);
      SmallVector<StringRef> names;
      StringRef(path).split(names, '/');
      names.pop_back();
      std::string folders;
      for (auto [name, counter] :
           llvm::zip(ArrayRef(names).take_back(counters.size() - 1),
                     llvm::drop_begin(counters))) {
        folders += "/" + name.str();
        key.emplace_back(places->second.lookup(folders), name, counter);
      }
    }
    keyed.emplace_back(std::move(key), std::move(path));
  }
  llvm::sort(keyed);
  for (auto [path, entry] : llvm::zip(paths, keyed))
    path = std::move(entry.second);
}

llvm::Expected<Log> openLog(StringRef path) {
  std::vector<std::string> paths;
  std::error_code error;
  if (fs::is_directory(path)) {
    for (fs::recursive_directory_iterator
             entry(path, error, /*follow_symlinks=*/false),
         end;
         !error && entry != end; entry.increment(error))
      if (StringRef each = entry->path(); each.ends_with(".mlir") &&
                                          !countersOf(each).empty() &&
                                          fs::is_regular_file(each))
        paths.push_back(each.str());
    sortAsPrinted(paths);
  } else if (fs::exists(path) && !fs::is_regular_file(path)) {
    return cannotRead(path, "it is not a regular file");
  } else {
    paths.push_back(path.str());
  }

  Log log;
  uint64_t total = 0;
  for (const std::string &each : paths) {
    uint64_t size = 0;
    error = error ? error : fs::file_size(each, size);
    total += size;
    log.push_back(partAt(each));
  }
  if (error)
    return cannotRead(path, error.message());
  if (total > limits::kLogBytes)
    return cannotRead(
        path,
        llvm::formatv(
            "it has {0:N} MiB, and the limit on logs is {1:N} MiB [limit]",
            llvm::divideCeil(total, limits::kMebibyte),
            limits::kLogBytes / limits::kMebibyte));
  return log;
}

uint64_t stampOfLog(StringRef path) {
  llvm::hash_code stamp = 0;
  for (const LogPart &part :
       llvm::expectedToOptional(openLog(path)).value_or(Log()))
    if (fs::file_status status; !fs::status(part.name, status))
      stamp = llvm::hash_combine(
          stamp, part.name, status.getUniqueID().getFile(), status.getSize(),
          status.getLastModificationTime().time_since_epoch().count());
  return stamp;
}

} // namespace llvmlsp
