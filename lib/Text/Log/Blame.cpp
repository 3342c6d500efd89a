#include "Log/Blame.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

namespace {

/// A pass that changes the IR and also runs other passes. Unless a log has
/// dumps both before and after each pass, nothing in it shows that one does.
struct OuterPass {
  StringRef pass, name;
  /// The inner passes that follow its own work, in their order. The first to be
  /// printed shows that work. If there are none, any pass on a function may.
  ArrayRef<StringRef> witnesses = {};
  /// It does more work after whichever of these it runs.
  ArrayRef<StringRef> lastInnerPasses = {};
};

constexpr StringRef kAfterFirLowering[] = {"llvm-add-comdats"};
constexpr StringRef kAfterTensorCopies[] = {
    "sparse-gpu-codegen", "sparse-reinterpret-map", "sparsification"};
constexpr StringRef kBeforeBufferization[] = {"sparse-tensor-conversion",
                                              "sparse-buffer-rewrite"};
constexpr OuterPass kOuterPasses[] = {
    {"inline", "Inliner"},
    {"fir-to-llvm-ir", "FIRToLLVMLowering", kAfterFirLowering},
    {"sparsification-and-bufferization", "SparsificationAndBufferization",
     kAfterTensorCopies, kBeforeBufferization}};

const OuterPass *asOuterPass(const Dump &dump) {
  for (const OuterPass &outer : kOuterPasses)
    if (dump.header.pass == outer.pass || dump.header.pass == outer.name)
      return &outer;
  return nullptr;
}

/// Returns whether the run of the inliner's own passes may go on past `dump`.
/// A tree has those among all other dumps of the ops within the inliner's.
bool isAmongInnerPasses(const Dump &dump, const Dump &inliner) {
  if (inliner.folderDepth > 0)
    return dump.folderDepth > inliner.folderDepth;
  StringRef op = dump.header.opName;
  return !op.empty() && !op.ends_with("module");
}

/// Returns the `Member::name` at the end of a path.
StringRef lastNameOf(StringRef path) {
  return path.rsplit('\n').second.split(' ').first;
}

class Blamer {
public:
  explicit Blamer(llvm::MutableArrayRef<Dump> dumps)
      : dumps(dumps), partners(dumps.size()) {}

  void run() {
    for (Dump &dump : dumps) {
      dump.suspects.clear();
      dump.shownIn.clear();
    }
    for (Dump &dump : dumps)
      follow(dump);
    // Under `--mlir-print-ir-after-change` a pass may have run unseen.
    printsEveryPass = llvm::any_of(dumps, [](const Dump &dump) {
      return !isBefore(dump) && !dump.update.isChanged &&
             !dump.update.isCutShort && !asOuterPass(dump);
    });
    for (Dump &dump : dumps)
      if (const OuterPass *outer = asOuterPass(dump))
        isBefore(dump) ? suspectAhead(dump, *outer) : suspectBack(dump, *outer);
    for (Dump &dump : dumps) {
      dump.changedBy = llvm::join(dump.suspects, " or ");
      if (dump.repeatsOpening && !dump.suspects.empty())
        dump.changedBy += " or a new compilation";
      llvm::sort(dump.shownIn);
      dump.shownIn.erase(llvm::unique(dump.shownIn), dump.shownIn.end());
    }
  }

private:
  static void suspect(Dump &dump, StringRef pass) {
    if (dump.update.isChanged && dump.update.hasPredecessor &&
        !llvm::is_contained(dump.suspects, pass))
      dump.suspects.push_back(pass.str());
  }

  /// Returns the latest dump that `numberAt` gives for `path` or around it.
  Dump *latestAround(StringRef path,
                     function_ref<unsigned(StringRef)> numberAt) {
    unsigned latest = numberAt(path);
    while (!path.empty()) {
      path = path.rsplit('\n').first;
      latest = std::max(latest, numberAt(path));
    }
    return latest ? &dumps[latest - 1] : nullptr;
  }

  Dump *lastToShow(StringRef path) {
    return latestAround(path, [&](StringRef at) { return shown.lookup(at); });
  }

  Dump *runningAt(StringRef path) {
    return latestAround(path, [&](StringRef at) {
      auto found = unfinished.find(at);
      return found == unfinished.end() || found->second.empty()
                 ? 0
                 : found->second.back();
    });
  }

  /// Records that `dump` may show the work of the pass that `header` heads.
  static void credit(Dump &dump, Dump &header) {
    suspect(dump, header.header.pass);
    if (&dump != &header && !dump.suspects.empty())
      header.shownIn.push_back(dump.number);
  }

  void blameAt(Dump &dump, StringRef path) {
    Dump *earlier = lastToShow(path);
    if (earlier && isBefore(*earlier))
      credit(dump, *earlier);
    else if (Dump *running = isBefore(dump) ? runningAt(path) : nullptr)
      credit(dump, *running);
    if (!isBefore(dump))
      suspect(dump, dump.header.pass);

    // Whichever namesake has new code after a pass has it from that pass.
    const ModuleState::Update &update = dump.update;
    auto doubted = guessed.find(lastNameOf(path));
    if (doubted == guessed.end() ||
        (update.isPlacedByGuess && !update.repeatsNamesake && !isBefore(dump)))
      return;
    for (StringRef pass : doubted->second)
      suspect(dump, pass);
    if (Dump *around = lastToShow(path.rsplit('\n').first);
        around && isBefore(*around))
      credit(dump, *around);
  }

  /// Pairs a dump after a pass with the one before the same run of it.
  void finish(const Dump &dump) {
    SmallVector<unsigned> &running = unfinished[dump.update.path];
    // A pass that changed nothing may have no dump after it.
    constexpr size_t kMostUnfinished = 64;
    for (size_t at : llvm::reverse(llvm::seq(
             running.size() - std::min(running.size(), kMostUnfinished),
             running.size())))
      if (const Dump &start = dumps[running[at] - 1];
          start.header.pass == dump.header.pass) {
        partners[dump.number - 1] = &start;
        partners[start.number - 1] = &dump;
        return running.truncate(at);
      }
  }

  void follow(Dump &dump) {
    const ModuleState::Update &update = dump.update;
    if (update.isCutShort) {
      // What it would have shown turns up in a later dump.
      if (!isBefore(dump))
        unseen.insert(dump.header.pass);
      return;
    }
    if (update.isChanged && update.hasPredecessor) {
      if (update.changedPaths.empty())
        blameAt(dump, update.path);
      for (const std::string &path : update.changedPaths)
        blameAt(dump, path);
      for (StringRef pass : unseen)
        suspect(dump, pass);
    }

    if (update.isPlacedByGuess)
      guessed[lastNameOf(update.path)].insert(dump.header.pass);
    if (!update.isFragment) {
      unblameStrays(dump);
      guessed.clear();
      unseen.clear();
    }
    shown[update.path] = dump.number;
    if (isBefore(dump))
      unfinished[update.path].push_back(dump.number);
    else
      finish(dump);
  }

  /// Fragments of one name were taken for one function, but were several.
  void unblameStrays(const Dump &module) {
    llvm::StringSet<> shared(llvm::from_range, module.update.sharedNames);
    for (Dump &dump : llvm::reverse(dumps.take_front(module.number - 1))) {
      if (shared.empty() || !dump.update.isFragment)
        break;
      if (shared.contains(lastNameOf(dump.update.path)))
        dump.suspects.clear();
    }
  }

  bool isExact(const Dump &dump) const {
    return !isBefore(dump) && partners[dump.number - 1];
  }

  /// The files of a tree do not say in which order the inliner went through the
  /// functions, and with module scope each shows the others too.
  static void suspectAllIfUnordered(llvm::MutableArrayRef<Dump> run) {
    if (run.empty() || run.front().part == run.back().part ||
        run.front().update.isFragment)
      return;
    llvm::SetVector<StringRef> passes;
    for (const Dump &dump : run)
      passes.insert(dump.header.pass);
    for (Dump &dump : run)
      for (StringRef pass : passes)
        suspect(dump, pass);
  }

  void suspectAhead(Dump &start, const OuterPass &outer) {
    llvm::MutableArrayRef<Dump> later = dumps.drop_front(start.number);
    if (!outer.witnesses.empty())
      return suspectWitnessesAhead(start, outer);
    for (auto [count, dump] : llvm::enumerate(later)) {
      if (!isExact(dump))
        credit(dump, start);
      if (!isAmongInnerPasses(dump, start)) {
        if (!partners[start.number - 1])
          suspectAllIfUnordered(later.take_front(count + 1));
        return;
      }
    }
  }

  void suspectWitnessesAhead(Dump &start, const OuterPass &outer) {
    bool isWitnessed = false;
    for (Dump &dump : dumps.drop_front(start.number)) {
      if (asOuterPass(dump) == &outer)
        return;
      if (llvm::is_contained(outer.witnesses, dump.header.pass) &&
          !std::exchange(isWitnessed, true) && !isExact(dump))
        credit(dump, start);
      if (llvm::is_contained(outer.lastInnerPasses, dump.header.pass)) {
        if (!partners[dump.number - 1])
          for (unsigned number : dump.shownIn)
            credit(dumps[number - 1], start);
        return;
      }
    }
  }

  void suspectWitnessBack(Dump &end, const OuterPass &outer) {
    size_t at = end.number - 1;
    do {
      if (at == 0 || asOuterPass(dumps[at - 1]) == &outer)
        return;
      --at;
    } while (dumps[at].header.pass != outer.witnesses.back());
    for (StringRef earlier : llvm::reverse(outer.witnesses.drop_back()))
      at -= at > 0 && dumps[at - 1].header.pass == earlier;
    credit(dumps[at], end);
  }

  void suspectBack(Dump &end, const OuterPass &outer) {
    llvm::MutableArrayRef<Dump> earlier = dumps.take_front(end.number - 1);
    if (const Dump *start = partners[end.number - 1]) {
      end.shownIn = start->shownIn;
      llvm::erase(end.shownIn, end.number);
      return;
    }
    if (!outer.witnesses.empty())
      return suspectWitnessBack(end, outer);
    size_t count = 0;
    while (count < earlier.size() &&
           isAmongInnerPasses(earlier.drop_back(count).back(), end))
      ++count;
    // The inliner simplifies each function once before it inlines into it.
    llvm::StringSet<> visited;
    for (Dump &dump : earlier.take_back(count))
      if (!visited.insert(dump.header.pass + lastNameOf(dump.update.path).str())
               .second ||
          !printsEveryPass)
        credit(dump, end);
    suspectAllIfUnordered(dumps.slice(end.number - 1 - count, count + 1));
  }

  llvm::MutableArrayRef<Dump> dumps;
  /// For each dump, the one at the other end of the same run of its pass.
  std::vector<const Dump *> partners;
  bool printsEveryPass = false;
  /// By path: the number of the last dump of it, and those of the dumps before
  /// passes that have had none after them.
  llvm::StringMap<unsigned> shown;
  llvm::StringMap<SmallVector<unsigned>> unfinished;
  /// By name: the passes whose fragments were placed by a guess.
  llvm::StringMap<llvm::SetVector<StringRef>> guessed;
  /// The passes whose dumps were cut short.
  llvm::SetVector<StringRef> unseen;
};

} // namespace

void blame(llvm::MutableArrayRef<Dump> dumps) { Blamer(dumps).run(); }

} // namespace llvmlsp
