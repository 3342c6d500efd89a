#include "Platform/LogFiles.h"

#include "Base/Limits.h"
#include "Platform/Files.h"
#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace fs = llvm::sys::fs;

/// Not mapped: the compiler may cut the file short at any time.
static LogPart partAt(const std::string &path) {
  return {path,
          [path](uint64_t offset,
                 llvm::MutableArrayRef<char> buffer) -> llvm::Expected<size_t> {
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
          }};
}

bool isLogFile(StringRef path) {
  uint64_t size = 0;
  if (path == "-" || !fs::is_regular_file(path) || fs::file_size(path, size))
    return false;
  // One that is too large for a document has no other chance.
  uint64_t reach =
      size > limits::kDocumentBytes ? 64 * limits::kMebibyte : 64 << 10;
  std::string start(std::min(size, reach), '\0');
  if (!llvm::expectedToOptional(
          partAt(path.str()).read(0, {start.data(), start.size()})))
    return false;
  return !startsWithIr(start) &&
         llvm::any_of(llvm::split(start, '\n'), isDumpHeader);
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
    std::ranges::sort(paths, {}, [](const std::string &each) {
      return std::pair(countersOf(each), StringRef(each));
    });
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

} // namespace llvmlsp
