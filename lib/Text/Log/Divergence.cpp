#include "Log/Divergence.h"

#include "Log/CodeLines.h"

#include "llvm/ADT/MapVector.h"

#include <map>

namespace llvmlsp {

namespace {

using DumpPair = std::array<const Dump *, 2>;
using DumpList = std::vector<const Dump *>;
using DumpSet = llvm::DenseSet<const Dump *>;
using Histories = std::array<const History *, 2>;

bool isPassChange(const Dump *dump) {
  return dump->header.hasFailed ||
         (dump->update.isChanged && dump->update.hasPredecessor);
}

/// Returns an empty name for a dump of the whole module.
StringRef symbolOf(const Dump &dump) {
  return dump.update.isFragment ? StringRef(dump.update.symbol) : "";
}

/// Where a dump shows the work of a pass.
enum class ChangeScope : uint8_t { Fragment, PartOfModule, Module };

/// `dump` is one of a history's, so the one before it is its neighbour.
ChangeScope scopeOf(const Dump &dump) {
  if (dump.update.isFragment)
    return ChangeScope::Fragment;
  const Dump &run =
      isBefore(dump) && dump.number > 1 ? *std::prev(&dump) : dump;
  StringRef op = run.header.opName;
  return run.update.isFragment || op.empty() || op == "builtin.module"
             ? ChangeScope::Module
             : ChangeScope::PartOfModule;
}

/// A dump before a pass shows the work of the pass before, so both make its
/// key. The first one shows the input, whichever pass follows.
std::vector<uint64_t> passKeysOf(const DumpList &dumps) {
  std::vector<uint64_t> keys;
  StringRef previous;
  for (const Dump *dump : dumps) {
    const DumpHeader &header = dump->header;
    bool isInput = isBefore(*dump) && !dump->update.hasPredecessor;
    keys.push_back(llvm::hash_combine(isInput ? "" : StringRef(header.pass),
                                      header.when, header.symbol,
                                      isBefore(*dump) ? previous : ""));
    previous = isBefore(*dump) ? StringRef(header.pass) : "";
  }
  return keys;
}

/// Returns, for each dump of `right`, its index in `left` or `kUnmatched`.
std::vector<uint32_t> alignPasses(const DumpList &left, const DumpList &right) {
  std::vector<uint64_t> leftPasses = passKeysOf(left),
                        rightPasses = passKeysOf(right);
  size_t common =
      std::ranges::mismatch(leftPasses, rightPasses).in1 - leftPasses.begin();
  // Where a pass runs more often in one log, the runs that change something are
  // the ones that correspond, whichever pass follows them.
  auto keysOf = [&](const DumpList &dumps, ArrayRef<uint64_t> passes) {
    std::vector<LineKeys> keys(dumps.size());
    for (auto [index, dump] : llvm::enumerate(dumps)) {
      keys[index].fill(index < common ? index : passes[index]);
      if (index < common)
        continue;
      if (isBefore(*dump) && isPassChange(dump))
        keys[index].fill(llvm::hash_combine(dump->changedBy, scopeOf(*dump)));
      else
        keys[index].front() += dump->update.isChanged;
    }
    return keys;
  };
  return alignLines(keysOf(left, leftPasses), keysOf(right, rightPasses));
}

/// Pairs the dumps of one symbol. The changes that passes without a match have
/// made pair up in turn, unless `ignored`, and any that are left stand alone.
void pairDumps(const DumpList &left, const DumpList &right,
               const DumpSet &ignored, std::vector<DumpPair> &pairs) {
  size_t nextLeft = 0, nextRight = 0;
  auto pairChangesUpTo = [&](size_t leftEnd, size_t rightEnd) {
    auto take = [&](const DumpList &dumps, size_t &next, size_t end) {
      for (; next < end; ++next)
        if (isPassChange(dumps[next]) && !ignored.contains(dumps[next]))
          return dumps[next++];
      return static_cast<const Dump *>(nullptr);
    };
    for (;;) {
      DumpPair pair = {take(left, nextLeft, leftEnd),
                       take(right, nextRight, rightEnd)};
      if (!pair[0] && !pair[1])
        return;
      pairs.push_back(pair);
    }
  };
  std::vector<uint32_t> matches = alignPasses(left, right);
  for (auto [index, match] : llvm::enumerate(matches))
    if (match != kUnmatched) {
      pairChangesUpTo(match, index);
      pairs.push_back({left[nextLeft++], right[nextRight++]});
    }
  pairChangesUpTo(left.size(), right.size());
}

/// A pass's work may show in the module in one log, and in each function in the
/// other. Then only a later dump can tell whether it did the same.
DumpSet changesOfOtherScope(ArrayRef<DumpPair> pairs) {
  // The dumps of the module that both logs have divide them into stretches.
  std::array<std::vector<unsigned>, 2> bounds;
  for (auto [a, b] : pairs)
    if (a && b && !a->update.isFragment && !b->update.isFragment &&
        a->header.pass == b->header.pass && scopeOf(*a) == scopeOf(*b)) {
      bounds[0].push_back(a->number);
      bounds[1].push_back(b->number);
    }

  // By stretch and pass: each log's changes that the other has not matched.
  std::map<std::pair<size_t, StringRef>, std::array<DumpList, 2>> unmatched;
  for (const DumpPair &pair : pairs)
    for (bool side : {false, true}) {
      const Dump *dump = pair[side], *other = pair[!side];
      if (!dump || dump->header.hasFailed ||
          (other && other->changedBy == dump->changedBy &&
           scopeOf(*other) == scopeOf(*dump)))
        continue;
      size_t stretch =
          llvm::lower_bound(bounds[side], dump->number) - bounds[side].begin();
      for (StringRef pass : dump->suspects)
        unmatched[{stretch, pass}][side].push_back(dump);
    }

  DumpSet changes;
  for (const auto &[left, right] : llvm::make_second_range(unmatched))
    if (!left.empty() && !right.empty() &&
        scopeOf(*left.front()) != scopeOf(*right.front()))
      changes.insert_range(llvm::concat<const Dump *const>(left, right));
  return changes;
}

/// Threads print their functions in any order, so each symbol's dumps are
/// paired on their own. The result is in the order of the right log.
std::vector<DumpPair> pairLogs(const History &left, const History &right) {
  llvm::MapVector<StringRef, std::array<DumpList, 2>> bySymbol;
  for (auto [side, history] : llvm::enumerate(std::array{&left, &right}))
    for (const Dump &dump : history->dumps)
      if (!dump.update.isCutShort)
        bySymbol[symbolOf(dump)][side].push_back(&dump);
  auto pairAll = [&](const DumpSet &ignored) {
    std::vector<DumpPair> pairs;
    for (const auto &lists : llvm::make_second_range(bySymbol))
      pairDumps(lists[0], lists[1], ignored, pairs);
    return pairs;
  };
  std::vector<DumpPair> pairs = pairAll(changesOfOtherScope(pairAll({})));

  // A dump that only the left log has comes after those that precede it there.
  std::vector<unsigned> reached(left.dumps.size() + 1);
  for (auto [a, b] : pairs)
    if (a && b)
      reached[a->number] = b->number;
  for (size_t number = 1; number < reached.size(); ++number)
    reached[number] = std::max(reached[number], reached[number - 1]);
  std::ranges::sort(pairs, {}, [&](const DumpPair &pair) {
    return pair[1] ? std::pair(pair[1]->number, 0U)
                   : std::pair(reached[pair[0]->number], pair[0]->number);
  });
  return pairs;
}

/// Gives the code of a log's dumps in any order, and reads the log only once.
class DumpTexts {
public:
  explicit DumpTexts(const History &history) : reader(history.log) {}

  /// The dumps that `take` will be asked for.
  llvm::DenseSet<unsigned> wanted;

  llvm::Expected<std::string> take(unsigned number) {
    while (!waiting.contains(number)) {
      llvm::Expected<bool> hasDump = reader.next();
      if (!hasDump)
        return hasDump.takeError();
      if (!*hasDump)
        return llvm::createStringError("the log changed while it was read");
      if (const Dump &dump = reader.dump(); wanted.contains(dump.number))
        waiting[dump.number] = reader.ir();
    }
    std::string text = std::move(waiting[number]);
    waiting.erase(number);
    return text;
  }

private:
  LogReader reader;
  llvm::DenseMap<unsigned, std::string> waiting;
};

/// The other log has the code as it was before this change.
llvm::Expected<Divergence> divergenceAtLoneChange(Histories logs,
                                                  DumpPair pair) {
  bool side = pair[1];
  Divergence divergence = {.dumps = pair, .wasAlike = true};
  for (bool isEarlier : {false, true})
    if (llvm::Error error =
            moduleAfter(*logs[side], pair[side]->number - isEarlier)
                .moveInto(divergence.texts[side != isEarlier]))
      return error;
  return divergence;
}

/// Whether the log shows any code of `symbol` after its dump `last`.
bool goesOn(const History &log, const Dump &last, StringRef symbol) {
  return llvm::any_of(llvm::drop_begin(log.dumps, last.number),
                      [&](const Dump &dump) {
                        StringRef own = symbolOf(dump);
                        return !dump.update.isCutShort &&
                               (own.empty() || symbol.empty() || own == symbol);
                      });
}

/// A dump of the module before a pass shows the last pass on each function. If
/// one log has had the other's module already, only its last pass differs.
llvm::Expected<Divergence> withoutSharedPass(Histories logs,
                                             Divergence divergence) {
  const DumpPair &pair = divergence.dumps;
  if (pair[0]->changedBy == pair[1]->changedBy)
    return divergence;
  for (bool side : {false, true}) {
    const Dump &dump = *pair[side];
    if (dump.update.isFragment || !isBefore(dump) || dump.suspects.empty())
      continue;
    llvm::Expected<std::string> earlier =
        moduleAfter(*logs[side], dump.number - 1);
    if (!earlier)
      return earlier.takeError();
    if (isSameCode(*earlier, divergence.texts[!side])) {
      divergence.dumps[!side] = nullptr;
      divergence.wasAlike = true;
      break;
    }
  }
  return divergence;
}

/// Whether each change that may have reached the dumps of `pair` was found to
/// be the same in both logs. Those were the pairs in `alike`.
bool isAccountedFor(Histories logs, DumpPair pair, ArrayRef<DumpPair> alike) {
  StringRef symbol = symbolOf(*pair[0]);
  for (bool side : {false, true}) {
    DumpSet compared;
    for (const DumpPair &each : alike)
      compared.insert(each[side]);
    llvm::StringSet<> settled;
    for (const Dump &dump : llvm::reverse(
             ArrayRef(logs[side]->dumps).take_front(pair[side]->number - 1))) {
      StringRef own = symbolOf(dump);
      if (!own.empty() && !symbol.empty() && own != symbol)
        continue;
      if (!compared.contains(&dump)) {
        if (dump.update.isChanged && !settled.contains(own))
          return false;
      } else if (own.empty() || own == symbol) {
        break;
      } else {
        settled.insert(own);
      }
    }
  }
  return true;
}

/// Whether both logs hold nothing but the pairs in `alike`, and repetitions.
bool coversEveryChange(Histories logs, ArrayRef<DumpPair> alike) {
  return llvm::all_of(std::array{0, 1}, [&](int side) {
    return llvm::count_if(logs[side]->dumps, [](const Dump &dump) {
             return dump.update.isChanged;
           }) == llvm::count_if(alike, [&](const DumpPair &pair) {
             return pair[side]->update.isChanged;
           });
  });
}

llvm::Error takeModules(Histories logs, Divergence &divergence) {
  for (auto [log, dump, text] :
       llvm::zip(logs, divergence.dumps, divergence.texts))
    if (llvm::Error error = moduleAfter(*log, dump->number).moveInto(text))
      return error;
  return llvm::Error::success();
}

} // namespace

llvm::Expected<std::string> moduleAfter(const History &history,
                                        unsigned number) {
  if (number == 0)
    return "";
  auto reader = readerAt(history.log, history.dumps, number);
  if (!reader)
    return reader.takeError();
  return std::string((*reader)->state().text());
}

llvm::Expected<std::optional<Divergence>> findDivergence(const History &left,
                                                         const History &right) {
  for (auto [one, other] : {std::pair(&left, &right), {&right, &left}})
    if (llvm::all_of(one->dumps, isBefore) &&
        llvm::none_of(other->dumps, isBefore))
      return llvm::createStringError(
          "cannot compare a log of dumps before passes with one of dumps after "
          "them; print both with the same options");
  Histories logs = {&left, &right};
  std::vector<DumpPair> pairs = pairLogs(left, right);
  std::array<DumpTexts, 2> sources = {DumpTexts(left), DumpTexts(right)};
  for (auto [a, b] : pairs)
    if (a && b) {
      sources[0].wanted.insert(a->number);
      sources[1].wanted.insert(b->number);
    }

  std::array<unsigned, 2> lastModule = {};
  for (auto [log, number] : llvm::zip(logs, lastModule))
    for (const Dump &dump : log->dumps)
      if (!dump.update.isFragment)
        number = dump.number;

  unsigned lastLeft = 0;
  std::vector<DumpPair> alike;
  llvm::StringMap<DumpPair> lastAlike;
  for (const DumpPair &pair : pairs) {
    if (!pair[0] || !pair[1]) {
      bool side = pair[1];
      const Dump &lone = *pair[side];
      if (lone.header.hasFailed)
        return divergenceAtLoneChange(logs, pair);
      DumpPair module = lastAlike.lookup("");
      DumpPair shared = lastAlike.lookup(symbolOf(lone));
      if (!shared[0] || (module[0] && module[0]->number > shared[0]->number))
        shared = module;
      const Dump *start = shared[!side];
      // If no dump has shown this code alike, only a later one can tell.
      if (!start)
        continue;
      // The other log runs the same pass, and shows its work with the module.
      if (start->update.isFragment && isBefore(*start) &&
          start->number < lastModule[!side] &&
          llvm::is_contained(lone.suspects, start->header.pass))
        continue;
      llvm::Expected<Divergence> divergence =
          divergenceAtLoneChange(logs, pair);
      bool turnsToOtherPass =
          isBefore(*start) && start->header.pass != shared[side]->header.pass;
      if (divergence && !turnsToOtherPass &&
          !goesOn(*logs[!side], *start, symbolOf(lone)))
        divergence->ends[!side] = &logs[!side]->dumps.back();
      return divergence;
    }
    Divergence divergence = {pair};
    for (auto [source, dump, text] : llvm::zip(sources, pair, divergence.texts))
      if (llvm::Error error = source.take(dump->number).moveInto(text))
        return error;
    lastLeft = std::max(lastLeft, pair[0]->number);
    if (pair[0]->header.hasFailed == pair[1]->header.hasFailed &&
        isSameCode(divergence.texts[0], divergence.texts[1])) {
      alike.push_back(pair);
      lastAlike[symbolOf(*pair[0])] = pair;
      continue;
    }
    // They may be of two functions with one name, which a later dump tells.
    if (pair[0]->update.isPlacedByGuess || pair[1]->update.isPlacedByGuess)
      continue;
    divergence.wasAlike = pair[0]->update.hasPredecessor &&
                          pair[1]->update.hasPredecessor &&
                          isAccountedFor(logs, pair, alike);
    // Unless the logs are in step, the modules differ in other functions too.
    bool isInStep = lastLeft == pair[0]->number &&
                    llvm::none_of(pairs, [&](const DumpPair &other) {
                      return other[0] && other[0]->number < lastLeft &&
                             (!other[1] || other[1]->number > pair[1]->number);
                    });
    if (pair[0]->update.isFragment && isInStep)
      if (llvm::Error error = takeModules(logs, divergence))
        return error;
    return withoutSharedPass(logs, std::move(divergence));
  }

  if (coversEveryChange(logs, alike))
    return std::nullopt;
  DumpPair last = {&left.dumps.back(), &right.dumps.back()};
  Divergence ends = {.dumps = last, .ends = last};
  if (llvm::Error error = takeModules(logs, ends))
    return error;
  if (isSameCode(ends.texts[0], ends.texts[1]))
    return std::nullopt;
  return ends;
}

} // namespace llvmlsp
