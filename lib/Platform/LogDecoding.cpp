#include "Platform/LogDecoding.h"

#include "Base/Limits.h"
#include "Log/DumpText.h"
#include "Log/SavedText.h"
#include "Platform/Files.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

namespace llvmlsp {

static void convertFromUtf16(DecodedText &decoded) {
  std::string wide = std::exchange(decoded.text, {});
  ArrayRef<char> units(wide.data(), wide.size() & ~size_t{1});
  decoded.isPlain = false;
  // The text may end in the middle of a surrogate pair.
  if (!llvm::convertUTF16ToUTF8String(units, decoded.text) &&
      !llvm::convertUTF16ToUTF8String(units.drop_back(2), decoded.text))
    decoded.failure = "it is not valid UTF-16";
}

/// Closes the file. A null one has left its error in `errno`.
static DecodedText decode(gzFile file, size_t limit, bool mustFit) {
  if (!file)
    return {.text = "", .failure = llvm::sys::StrError()};
  DecodedText decoded;
  std::string &text = decoded.text;
  for (int size = 1; size > 0 && text.size() < limit;) {
    size_t old = text.size();
    text.resize(std::min(limit, old + (64 << 10)));
    size = gzread(file, &text[old], text.size() - old);
    text.resize(old + std::max(size, 0));
  }
  if (mustFit && gzgetc(file) != -1)
    decoded.failure = llvm::formatv(
        "unpacked, it is over the limit of {0} MiB; save it as plain UTF-8 "
        "[limit]",
        limit / limits::kMebibyte);
  int status = Z_OK;
  StringRef message = gzerror(file, &status);
  if (status != Z_OK)
    decoded.failure = ("unpacking fails: " + message.rsplit(": ").second).str();
  decoded.isPlain = gzdirect(file);
  gzclose(file);
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}))
    convertFromUtf16(decoded);
  return decoded;
}

DecodedText decodeStartOf(const std::string &path, size_t limit) {
  return decode(gzopen(path.c_str(), "rbe"), limit, /*mustFit=*/false);
}

llvm::Expected<std::string> decodeFile(const std::string &path) {
  DecodedText decoded = decode(gzopen(path.c_str(), "rbe"),
                               limits::kDocumentBytes, /*mustFit=*/true);
  if (!decoded.failure.empty())
    return cannotRead(path, decoded.failure);
  return std::move(decoded.text);
}

llvm::Expected<std::optional<std::string>> logTextIn(StringRef path,
                                                     StringRef bytes) {
  if (StringRef start = bytes.take_front(64 << 10);
      !holdsLog(start) && startsWithIr(start))
    return std::nullopt;
  // zlib tells plain from packed only in a file.
  int file = memfd_create("log", MFD_CLOEXEC);
  if (file < 0)
    return cannotRead(path, llvm::sys::StrError());
  llvm::raw_fd_ostream out(file, /*shouldClose=*/false);
  out << bytes;
  out.seek(0);
  if (std::error_code error = out.error()) {
    out.clear_error();
    close(file);
    return cannotRead(path, error.message());
  }
  DecodedText decoded =
      decode(gzdopen(file, "rb"), limits::kDocumentBytes, /*mustFit=*/true);
  if (!decoded.failure.empty())
    return cannotRead(path, decoded.failure);
  if (!holdsLog(decoded.text))
    return std::nullopt;
  return std::move(decoded.text);
}

} // namespace llvmlsp
