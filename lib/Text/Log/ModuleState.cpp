#include "Log/ModuleState.h"

#include "Document/Cutter.h"
#include "Log/CodeLines.h"
#include "Log/DumpText.h"
#include "Syntax/OpKinds.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace llvmlsp {

/// Printed code is indented, so only each member's first line need be read.
void ModuleState::findMembers() {
  struct Open {
    size_t member, indent;
  };
  members.emplace();
  SmallVector<Open> open;
  for (StringRef rest = current, line; !rest.empty();) {
    Offset begin = current.size() - rest.size();
    std::tie(line, rest) = rest.split('\n');
    StringRef code = line.trim();
    if (code.empty() || code.starts_with("^") || code.starts_with("//"))
      continue;
    size_t indent = code.data() - line.data();

    bool isCloser = code.starts_with("}");
    while (!open.empty() && open.back().indent >= indent + isCloser)
      open.pop_back();
    if (!isCloser && !isAliasLine(line) &&
        (open.empty() ||
         isContainerOp((*members)[open.back().member].opName))) {
      Item item = cutItem(code);
      open.push_back({members->size(), indent});
      members->push_back({item.symbolName().value_or(""),
                          item.opName().str(),
                          {begin, begin}});
    }
    for (const Open &each : open)
      (*members)[each.member].range.end = current.size() - rest.size();
  }
}

ModuleState::Member *ModuleState::find(StringRef symbol, StringRef opName) {
  if (!members)
    findMembers();
  auto found = llvm::find_if(*members, [&](const Member &member) {
    return member.symbol == symbol && member.opName == opName;
  });
  return found == members->end() ? nullptr : &*found;
}

ModuleState::Update ModuleState::replaceAll(StringRef ir, bool isModule) {
  Update update = {.isFragment = !isModule,
                   .hasPredecessor = !current.empty() && hasModule == isModule};
  hasModule = isModule;
  update.isChanged = !update.hasPredecessor || !isSameCode(current, ir);
  if (update.isChanged)
    std::swap(earlier, current);
  if (update.isChanged || current != ir) {
    current = ir;
    members.reset();
  }
  return update;
}

ModuleState::Update ModuleState::update(StringRef ir) {
  StringRef line = firstOpLine(ir);
  if (line.empty())
    return {.isChanged = false};
  if (startsModule(line))
    return replaceAll(ir, /*isModule=*/true);
  Item item = cutItem(line);
  if (item.names.empty())
    item = cutItem(ir.substr(line.data() - ir.data()));
  // With aliases of its own, it cannot stand in another's module.
  if (item.names.empty() || isAliasLine(ir))
    return replaceAll(ir, /*isModule=*/false);

  Update update = {.isFragment = true, .symbol = *item.symbolName()};
  uint64_t hash = llvm::xxh3_64bits(ir);
  Member *member = find(update.symbol, item.opName());
  update.hasPredecessor = member != nullptr;
  if (member) {
    auto withAliases = [&] {
      return llvm::join(CodeLines(current).aliasLines, "\n") + "\n" +
             member->range.in(current).str();
    };
    if (std::exchange(member->sameHash, hash) == hash ||
        isSameCode(member->range.in(current), ir) ||
        (isAliasLine(current) && isSameCode(withAliases(), ir))) {
      update.isChanged = false;
      update.begin = member->range.begin;
      return update;
    }
  } else {
    // Some pass that was not printed has been at the module since.
    if (std::exchange(hasModule, false)) {
      current.clear();
      members->clear();
    }
    member =
        &members->emplace_back(Member{update.symbol, item.opName().str(),
                                      Range::sized(current.size(), 0), hash});
  }

  earlier = current;
  Range old = member->range;
  std::string text = ir.str() + (ir.ends_with("\n") ? "" : "\n");
  current.replace(old.begin, old.size(), text);
  update.begin = old.begin;
  Offset growth = text.size() - old.size();
  for (Member &other : *members) {
    if (&other != member && other.range.begin >= old.end)
      other.range.begin += growth;
    if (&other == member || other.range.end > old.end)
      other.range.end += growth;
    if (&other != member && other.range.contains(old.begin))
      other.sameHash = 0;
  }
  if (isContainerOp(item.opName()))
    members.reset();
  return update;
}

} // namespace llvmlsp
