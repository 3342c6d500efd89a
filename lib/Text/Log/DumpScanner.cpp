#include "Log/DumpScanner.h"

#include "Base/Limits.h"
#include "Syntax/Lexer.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

llvm::Expected<bool> DumpScanner::readBlock(const LogPart &file) {
  constexpr size_t kBlockBytes = 128 << 10;
  if (buffer.size() - cursor > limits::kDocumentBytes)
    return llvm::createStringError(llvm::formatv(
        "{0}:{1}: this dump is over the limit of {2} MiB [limit]", file.name,
        line + 1, limits::kDocumentBytes / limits::kMebibyte));
  bufferOffset += cursor;
  buffer.erase(0, std::exchange(cursor, 0));
  size_t old = buffer.size();
  buffer.resize(old + kBlockBytes);
  llvm::Expected<size_t> read =
      file.read(bufferOffset + old, {&buffer[old], kBlockBytes});
  if (!read)
    return read.takeError();
  buffer.resize(old + *read);
  // A CR alone ends a line too. The last byte waits for the one after it.
  for (size_t at = buffer.find('\r', old - (old > 0));
       at != std::string::npos && at + 1 < buffer.size();
       at = buffer.find('\r', at + 1))
    if (buffer[at + 1] != '\n')
      buffer[at] = '\n';
  if (bufferOffset + old == 0 && buffer.starts_with(kByteOrderMark))
    cursor = kByteOrderMark.size();
  return *read > 0;
}

StringRef DumpScanner::advance(size_t size) {
  StringRef passed = StringRef(buffer).substr(cursor, size);
  cursor += size;
  for (size_t at = 0; (at = passed.find('\n', at)) != StringRef::npos; ++at)
    ++line;
  return passed;
}

llvm::Expected<StringRef> DumpScanner::readToHeader(const LogPart &file,
                                                    bool isAtHeader) {
  // Both count from the cursor. The first is always at the start of a line, and
  // no line ends between it and the second.
  size_t searched = 0, seen = 0;
  for (bool hasMore = true;;) {
    StringRef rest = StringRef(buffer).substr(cursor);
    if (isAtHeader && searched == 0)
      searched = std::min(rest.find('\n'), rest.size() - 1) + 1;
    size_t lastBreak = rest.substr(seen).rfind('\n');
    size_t end = !hasMore                       ? rest.size()
                 : lastBreak == StringRef::npos ? searched
                                                : seen + lastBreak + 1;
    size_t header = findHeaderLine(rest.slice(searched, end));
    if (header != StringRef::npos)
      return advance(searched + header);
    if (!hasMore)
      return advance(rest.size());
    searched = end;
    // The last byte may be a CR that turns out to end a line.
    seen = std::max(end, rest.size() - !rest.empty());
    if (!isAtHeader)
      seen -= advance(std::exchange(searched, 0)).size();
    // Of a very long line, only the end can be a header.
    constexpr size_t kLongestHeader = 1 << 20;
    if (!isAtHeader && seen > 2 * kLongestHeader)
      seen -= advance(seen - kLongestHeader).size();
    if (llvm::Error error = readBlock(file).moveInto(hasMore))
      return error;
  }
}

llvm::Expected<bool> DumpScanner::next(const Log &log) {
  for (;; ++part) {
    if (part >= log.size())
      return false;
    if (llvm::Error error =
            readToHeader(log[part], /*isAtHeader=*/false).takeError())
      return error;
    if (cursor < buffer.size())
      break;
    buffer.clear();
    bufferOffset = cursor = line = 0;
  }
  current = {part, static_cast<Offset>(bufferOffset + cursor), line};
  llvm::Expected<StringRef> text = readToHeader(log[part], /*isAtHeader=*/true);
  if (!text)
    return text.takeError();
  currentText = SavedText(*text);
  return true;
}

} // namespace llvmlsp
