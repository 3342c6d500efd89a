#include "Log/LogReader.h"

#include "Log/Blame.h"
#include "Log/PrettyLocations.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

LogReader::LogReader(Log log, const Dump &first)
    : log(std::move(log)), scanner({first.part, first.offset, first.line}) {
  current.number = first.number - 1;
  current.opening = first.opening;
}

llvm::Expected<bool> LogReader::next() {
  llvm::Expected<bool> hasDump = scanner.next(log);
  if (!hasDump || !*hasDump)
    return hasDump;
  auto [part, offset, line] = scanner.position();
  current = {.number = current.number + 1,
             .part = part,
             .offset = offset,
             .line = line,
             .opening = current.opening};
  StringRef text = scanner.text().clean();
  auto [header, rest] = text.split('\n');
  StringRef ir = irAtStartOf(rest);
  currentText = text.drop_back(rest.size() - ir.size());
  current.header = parseDumpHeader(header);
  if (!current.opening)
    current.opening = std::make_shared<Opening>(current.header, ir);
  StringRef folder = llvm::sys::path::parent_path(log[part].name);
  // A tree that MLIR has not laid out says nothing of where a fragment belongs.
  bool isInTree = log.size() > 1 && folder.contains("builtin_module_");
  current.folderDepth = isInTree ? folder.count('/') + 1 : 0;

  StringRef after = rest.substr(ir.size());
  if (isCutShort(ir, after)) {
    current.update = {
        .isFragment = true, .isChanged = false, .isCutShort = true};
    return true;
  }
  current.repeatsOpening = current.opening->isRepeatedBy(current.header) &&
                           current.opening->holds(ir);
  current.hasPrettyLocations = hasPrettyLocations(ir);
  if (current.hasPrettyLocations)
    ir = withoutLocations = blankPrettyLocations(ir);

  current.update = module.update(
      ir, {.header = current.header,
           .folder = isInTree ? folder : "",
           .endsAsNested = after.take_while(llvm::isSpace).count('\n') == 1,
           .opening = *current.opening});
  if (current.update.isFragment && current.header.opName.empty())
    current.header.opName =
        StringRef(current.update.path).rsplit('\n').second.split('@').first;
  if (current.header.symbol.empty())
    current.header.symbol = current.update.symbol;
  return true;
}

llvm::Error LogReader::readUpTo(unsigned number) {
  while (current.number < number) {
    llvm::Expected<bool> hasDump = next();
    if (!hasDump)
      return hasDump.takeError();
    if (!*hasDump)
      return llvm::createStringError("the log has changed since it was read");
  }
  return llvm::Error::success();
}

/// Returns the index of the last whole module before dump `number`, which is
/// all that a reader needs to go on from there, or else that of the first dump.
static size_t moduleBefore(ArrayRef<Dump> dumps, unsigned number) {
  size_t first = number - 1;
  while (first > 0 && (first == number - 1 || dumps[first].update.isFragment))
    --first;
  return first;
}

llvm::Expected<std::vector<Dump>> listDumps(const Log &log,
                                            ArrayRef<Dump> known) {
  // The last known dump may have been only half written.
  size_t first = known.empty() ? 0 : moduleBefore(known, known.size());
  std::vector<Dump> dumps = known.take_front(first > 0 ? first + 1 : 0);
  LogReader reader =
      dumps.empty() ? LogReader(log) : LogReader(log, dumps.back());
  if (llvm::Error error = reader.readUpTo(dumps.size()))
    return error;
  for (;; dumps.push_back(reader.dump())) {
    llvm::Expected<bool> hasDump = reader.next();
    if (!hasDump)
      return hasDump.takeError();
    if (!*hasDump) {
      blame(dumps);
      return dumps;
    }
  }
}

llvm::Expected<std::unique_ptr<LogReader>>
readerAt(const Log &log, ArrayRef<Dump> dumps, unsigned number) {
  if (number == 0 || number > dumps.size())
    return llvm::createStringError(llvm::formatv(
        "there is no dump {0}; the log has {1}", number, dumps.size()));
  auto reader =
      std::make_unique<LogReader>(log, dumps[moduleBefore(dumps, number)]);
  if (llvm::Error error = reader->readUpTo(number))
    return error;
  return reader;
}

} // namespace llvmlsp
