#include "Log/LogReader.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

LogReader::LogReader(Log log, const Dump &first)
    : log(std::move(log)), scanner({first.part, first.offset, first.line}) {
  current.number = first.number - 1;
}

llvm::Expected<bool> LogReader::next() {
  llvm::Expected<bool> hasDump = scanner.next(log);
  if (!hasDump || !*hasDump)
    return hasDump;
  auto [part, offset, line] = scanner.position();
  current = {.number = current.number + 1,
             .part = part,
             .offset = offset,
             .line = line};
  StringRef text = scanner.text().clean();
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
