#include "Platform/Files.h"

#include "Base/Limits.h"
#include "Findings/Structure.h"
#include "Platform/Rewrite.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace llvmlsp {

namespace fs = llvm::sys::fs;

void InputTooLarge::log(llvm::raw_ostream &out) const {
  out << name << ": " << documentTooLarge(bytes).message << " [limit]";
}

bool isWithin(StringRef path, StringRef folder) {
  llvm::SmallString<256> plain = path;
  llvm::sys::path::remove_dots(plain, /*remove_dot_dot=*/true);
  path = plain;
  return path.consume_front(folder.rtrim('/')) &&
         (path.empty() || path.starts_with("/"));
}

llvm::Error cannotRead(StringRef path, const Twine &reason) {
  return llvm::createStringError("cannot read '" + inputName(path) +
                                 "': " + reason);
}

static llvm::Expected<std::string> readToLimit(fs::file_t file,
                                               StringRef path) {
  std::string bytes;
  if (fs::file_status status; !fs::status(file, status)) {
    if (status.getSize() > limits::kDocumentBytes)
      return llvm::make_error<InputTooLarge>(inputName(path), status.getSize());
    bytes.reserve(status.getSize());
  }
  // A pipe has no size, and may have no end.
  for (std::array<char, 1 << 16> buffer;;) {
    llvm::Expected<size_t> size = fs::readNativeFile(file, buffer);
    if (!size)
      return cannotRead(path, llvm::toString(size.takeError()));
    if (*size == 0)
      return bytes;
    if (bytes.size() + *size > limits::kDocumentBytes)
      return llvm::make_error<InputTooLarge>(inputName(path), std::nullopt);
    bytes.append(buffer.data(), *size);
  }
}

llvm::Expected<std::string> readFile(StringRef path) {
  if (path == "-")
    return readToLimit(fs::getStdinHandle(), path);
  llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return cannotRead(path, llvm::toString(file.takeError()));
  llvm::Expected<std::string> bytes = readToLimit(*file, path);
  std::ignore = fs::closeFile(*file);
  return bytes;
}

llvm::Expected<std::string> readRegularFile(StringRef path) {
  if (fs::exists(path) && !fs::is_regular_file(path))
    return cannotRead(path, "it is not a regular file");
  return readFile(path);
}

llvm::Error writeFile(StringRef path, StringRef bytes) {
  if (path == "-") {
    llvm::outs() << bytes;
    return llvm::Error::success();
  }
  if (!fs::exists(path) || fs::is_regular_file(path)) {
    llvm::Error error = replaceFile(path, bytes);
    return error ? llvm::createFileError(path, std::move(error))
                 : llvm::Error::success();
  }
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  if (!error) {
    out << bytes;
    out.close();
    error = out.error();
    out.clear_error();
  }
  return error ? llvm::createFileError(path, error) : llvm::Error::success();
}

} // namespace llvmlsp
