#include "Log/History.h"

#include "Base/Spelling.h"
#include "Log/CodeLines.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

llvm::Expected<History> History::of(Log log, ArrayRef<Dump> known) {
  llvm::Expected<std::vector<Dump>> dumps = listDumps(log, known);
  if (!dumps)
    return dumps.takeError();
  if (dumps->empty())
    return llvm::createStringError(
        "it is not a pass log: no line is a header such as "
        "'// -----// IR Dump After CSE (cse) //----- //'");
  return History{std::move(log), std::move(*dumps)};
}

llvm::Expected<unsigned> History::numberOf(StringRef which) const {
  llvm::Expected<Span> span = spanOf(which);
  if (!span)
    return span.takeError();
  return span->last;
}

llvm::Expected<History::Span> History::spanOf(StringRef which) const {
  unsigned number = dumps.size();
  if (which == "last" || llvm::to_integer(which, number, 10))
    return Span{number, number};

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
  ArrayRef<unsigned> shownIn = last->shownIn;
  if (last->header.when == DumpHeader::After)
    return Span{shownIn.empty() ? last->number : shownIn.front(), last->number};
  // What it made shows before the next pass.
  if (!shownIn.empty())
    return Span{shownIn.front(), shownIn.back()};
  for (const Dump &dump : ArrayRef(dumps).drop_front(last->number))
    if (dump.header.when == DumpHeader::Before)
      return Span{dump.number, dump.number};
  return llvm::createStringError("the log ends before '" + which + "' has run");
}

History::Span History::comparablePartOf(Span span) const {
  for (unsigned last = span.first; last < span.last; ++last)
    if (const ModuleState::Update &next = dumps[last].update;
        next.isChanged && !next.hasPredecessor)
      return {span.first, last};
  return span;
}

llvm::Expected<Comparison> History::changeAt(unsigned number) const {
  return changeOver({number, number});
}

llvm::Expected<Comparison> History::changeOver(Span span) const {
  auto reader = readerAt(log, dumps, span.first);
  if (!reader)
    return reader.takeError();
  const ModuleState &state = (*reader)->state();
  std::string before =
      (*reader)->dump().update.isChanged ? state.previous() : state.text();
  if (llvm::Error error = (*reader)->readUpTo(span.last))
    return error;
  return Comparison(before, state.text());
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

  StringRef ir = (*reader)->ir(), rest = ir;
  for (uint32_t line = dump.line + 1; line < logLine; ++line)
    rest = rest.split('\n').second;
  if (dump.update.isCutShort || CodeLines(rest.split('\n').first).lines.empty())
    return std::nullopt;
  return Place{
      dump.number,
      static_cast<uint32_t>(dump.update.start.lines +
                            CodeLines(ir.drop_back(rest.size())).lines.size())};
}

llvm::Expected<History::Place> History::originOf(Place place) const {
  for (;; --place.dump) {
    if (place.dump > dumps.size() || place.dump <= 1)
      return place;
    const ModuleState::Update &update = dumps[place.dump - 1].update;
    if (!update.isChanged)
      continue;
    // A fragment only moves the ops that lie outside it.
    if (!update.path.empty() && place.line < update.start.lines)
      continue;
    if (!update.path.empty() &&
        place.line >= update.start.lines + update.size.lines) {
      place.line += update.formerSize.lines - update.size.lines;
      continue;
    }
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
