#include "Log/History.h"

#include "Base/Spelling.h"
#include "Log/CodeLines.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

llvm::Expected<History> History::of(Log log) {
  llvm::Expected<std::vector<Dump>> dumps = listDumps(log);
  if (!dumps)
    return dumps.takeError();
  if (dumps->empty())
    return llvm::createStringError(
        "it is no pass log: no line is a header such as "
        "'// -----// IR Dump After CSE (cse) //----- //'");
  return History{std::move(log), std::move(*dumps)};
}

llvm::Expected<unsigned> History::numberOf(StringRef which) const {
  unsigned number = dumps.size();
  if (which == "last" || llvm::to_integer(which, number, 10))
    return number;

  auto isMeant = [&](const Dump &dump) {
    return dump.header.pass == which || dump.header.name == which;
  };
  auto last = llvm::find_if(llvm::reverse(dumps), isMeant);
  if (last == dumps.rend()) {
    SmallVector<StringRef> passes;
    for (const Dump &dump : dumps)
      passes.push_back(dump.header.pass);
    return llvm::createStringError("the log has no pass '" + which + "'" +
                                   didYouMean(nearestNames(which, passes)));
  }
  if (last->header.when == DumpHeader::After)
    return last->number;
  // What it made shows before the next pass.
  for (const Dump &dump : ArrayRef(dumps).drop_front(last->number))
    if (dump.header.when == DumpHeader::Before)
      return dump.number;
  return llvm::createStringError("the log ends before '" + which + "' has run");
}

llvm::Expected<Comparison> History::changeAt(unsigned number) const {
  auto reader = readerAt(log, dumps, number);
  if (!reader)
    return reader.takeError();
  const ModuleState &state = (*reader)->state();
  bool isChanged = (*reader)->dump().update.isChanged;
  return Comparison(isChanged ? state.previous() : state.text(), state.text());
}

llvm::Expected<std::optional<History::Place>>
History::placeOf(uint32_t logLine) const {
  auto after = llvm::partition_point(
      dumps, [&](const Dump &dump) { return dump.line < logLine; });
  if (after == dumps.begin())
    return std::nullopt;
  const Dump &dump = *std::prev(after);
  auto reader = readerAt(log, dumps, dump.number);
  if (!reader)
    return reader.takeError();

  StringRef ir = (*reader)->text().substr((*reader)->irBegin()), rest = ir;
  for (uint32_t line = dump.line + 1; line < logLine; ++line)
    rest = rest.split('\n').second;
  if (CodeLines(rest.split('\n').first).lines.empty())
    return std::nullopt;
  StringRef state = (*reader)->state().text();
  return Place{dump.number,
               static_cast<uint32_t>(
                   CodeLines(state.take_front((*reader)->dump().update.begin))
                       .lines.size() +
                   CodeLines(ir.drop_back(rest.size())).lines.size())};
}

llvm::Expected<History::Place> History::originOf(Place place) const {
  for (;; --place.dump) {
    if (place.dump > dumps.size() || place.dump <= 1)
      return place;
    const ModuleState::Update &update = dumps[place.dump - 1].update;
    if (!update.isChanged)
      continue;
    llvm::Expected<Comparison> change = changeAt(place.dump);
    if (!change)
      return change.takeError();
    if (place.line >= change->predecessors.size() ||
        change->predecessors[place.line] == kUnmatched)
      return place;
    place.line = change->predecessors[place.line];
  }
}

} // namespace llvmlsp
