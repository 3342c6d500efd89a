#include "Log/LogReader.h"

#include "Base/Limits.h"
#include "Syntax/Lexer.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

Log logOfText(std::string name, std::string text) {
  auto shared = std::make_shared<const std::string>(std::move(text));
  return {{std::move(name),
           [shared](uint64_t offset, llvm::MutableArrayRef<char> buffer) {
             StringRef bytes = StringRef(*shared).substr(offset, buffer.size());
             llvm::copy(bytes, buffer.begin());
             return llvm::Expected<size_t>(bytes.size());
           }}};
}

LogReader::LogReader(Log log, const Dump &first)
    : log(std::move(log)), part(first.part), bufferOffset(first.offset),
      line(first.line) {
  current.number = first.number - 1;
}

llvm::Expected<StringRef> LogReader::readToHeader(bool skipsFirstLine) {
  constexpr size_t kBlockBytes = limits::kMebibyte;
  // Relative to the cursor, and always at the start of a line.
  size_t size = 0;
  uint32_t lines = 0;
  for (bool isAtEnd = false;;) {
    StringRef rest = StringRef(buffer).substr(cursor + size);
    size_t lineEnd = rest.find('\n');
    if (lineEnd == StringRef::npos && !isAtEnd) {
      if (buffer.size() - cursor > limits::kDocumentBytes)
        return llvm::createStringError(llvm::formatv(
            "{0}:{1}: this dump is over the limit of {2} MiB [limit]",
            log[part].name, line + 1,
            limits::kDocumentBytes / limits::kMebibyte));
      bufferOffset += cursor;
      buffer.erase(0, std::exchange(cursor, 0));
      size_t old = buffer.size();
      buffer.resize(old + kBlockBytes);
      llvm::Expected<size_t> read =
          log[part].read(bufferOffset + old, {&buffer[old], kBlockBytes});
      if (!read)
        return read.takeError();
      buffer.resize(old + *read);
      isAtEnd = *read == 0;
      // A CR alone ends a line too. The last byte waits for the one after it.
      for (size_t at = buffer.find('\r', old - (old > 0));
           at != std::string::npos && at + 1 < buffer.size();
           at = buffer.find('\r', at + 1))
        if (buffer[at + 1] != '\n')
          buffer[at] = '\n';
      if (bufferOffset + old == 0 && buffer.starts_with(kByteOrderMark))
        cursor = kByteOrderMark.size();
      continue;
    }
    if (rest.empty() || (isDumpHeader(rest.substr(0, lineEnd)) &&
                         (size > 0 || !skipsFirstLine)))
      break;
    size += std::min(lineEnd, rest.size() - 1) + 1;
    ++lines;
  }
  line += lines;
  return StringRef(buffer).substr(std::exchange(cursor, cursor + size), size);
}

llvm::Expected<bool> LogReader::next() {
  for (;; ++part) {
    if (part == log.size())
      return false;
    if (llvm::Error error = readToHeader(/*skipsFirstLine=*/false).takeError())
      return error;
    if (cursor < buffer.size())
      break;
    buffer.clear();
    bufferOffset = cursor = line = 0;
  }

  current = {.number = current.number + 1,
             .part = part,
             .offset = static_cast<Offset>(bufferOffset + cursor),
             .line = line};
  StringRef text;
  if (llvm::Error error = readToHeader(/*skipsFirstLine=*/true).moveInto(text))
    return error;
  auto [header, rest] = text.split('\n');
  StringRef ir = irAtStartOf(rest);
  currentText = text.drop_back(rest.size() - ir.size());
  current.header = parseDumpHeader(header);
  current.update = module.update(ir);
  if (current.header.symbol.empty())
    current.header.symbol = current.update.symbol;
  blame();
  return true;
}

/// A dump before a pass shows what the pass before that has done.
void LogReader::blame() {
  const DumpHeader &header = current.header;
  const ModuleState::Update &update = current.update;
  std::string culprit = header.pass;
  if (header.when == DumpHeader::Before && update.isFragment) {
    culprit = std::exchange(
        lastPassOn.try_emplace(update.symbol, lastPassOn.lookup(""))
            .first->second,
        header.pass);
    lastPass = header.pass;
  } else if (header.when == DumpHeader::Before) {
    culprit = std::exchange(lastPass, header.pass);
    lastPassOn = {{"", header.pass}};
  }
  if (update.isChanged && update.hasPredecessor)
    current.changedBy = std::move(culprit);
}

llvm::Expected<std::vector<Dump>> listDumps(const Log &log) {
  std::vector<Dump> dumps;
  for (LogReader reader(log);; dumps.push_back(reader.dump())) {
    llvm::Expected<bool> hasDump = reader.next();
    if (!hasDump)
      return hasDump.takeError();
    if (!*hasDump)
      return dumps;
  }
}

llvm::Expected<std::unique_ptr<LogReader>>
readerAt(const Log &log, ArrayRef<Dump> dumps, unsigned number) {
  if (number == 0 || number > dumps.size())
    return llvm::createStringError(llvm::formatv(
        "there is no dump {0}; the log has {1}", number, dumps.size()));
  // From a whole module before it, which is then its predecessor.
  size_t first = number - 1;
  while (first > 0 && (first == number - 1 || dumps[first].update.isFragment))
    --first;
  auto reader = std::make_unique<LogReader>(log, dumps[first]);
  while (reader->dump().number < number) {
    llvm::Expected<bool> hasDump = reader->next();
    if (!hasDump)
      return hasDump.takeError();
    if (!*hasDump)
      return llvm::createStringError("the log has changed since it was read");
  }
  return reader;
}

} // namespace llvmlsp
