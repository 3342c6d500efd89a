#include "Workspace/File.h"

#include "CheckLines/CheckMistakes.h"
#include "Document/Links.h"
#include "Document/Parts.h"
#include "Findings/Diagnostics.h"
#include "Findings/Directives.h"
#include "Findings/SafeFixes.h"
#include "Findings/Structure.h"
#include "Findings/UnreachedErrors.h"
#include "Lit/ToolCalls.h"
#include "Log/DumpText.h"
#include "Versions/Refusals.h"

#include "llvm/Support/Program.h"

namespace llvmlsp {

/// A document of this size is checked as a whole within a few milliseconds.
constexpr size_t kMostBytesWithoutPause = 64 << 10;

/// The pause is about as long as the check, so that a typist who stops now and
/// then does not keep a core busy.
static std::chrono::milliseconds pauseFor(size_t bytes) {
  return std::chrono::milliseconds(std::max<size_t>(500, bytes / (16 << 10)));
}

static AskBackend backendsOf(Engine &engine, const Configuration &inForce) {
  auto alone = [&engine](const ProbeQuery &query,
                         std::function<void(ProbeAnswer)> done) {
    return std::make_shared<Pool::Ticket>(engine.ask(
        query, Priority::Background,
        [done = std::move(done)](Outcome<ProbeAnswer> outcome) {
          if (const auto *death = std::get_if<Death>(&outcome))
            outcome = ProbeAnswer{ProbeAnswer::Died, {{describe(*death)}}};
          done(std::move(std::get<ProbeAnswer>(outcome)));
        }));
  };
  auto jointly = [&engine](const JointProbeQuery &query,
                           std::function<void(std::vector<ProbeAnswer>)> done) {
    return std::make_shared<Pool::Ticket>(engine.ask(
        query, Priority::Background,
        [done = std::move(done)](Outcome<std::vector<ProbeAnswer>> outcome) {
          auto *answers = std::get_if<0>(&outcome);
          done(answers ? std::move(*answers) : std::vector<ProbeAnswer>());
        }));
  };
  using Cleared = ConfirmationQuery::Answer;
  auto confirm = [&](ConfirmationQuery query,
                     std::function<void(const Cleared &)> done) {
    query.settings = inForce.settings;
    return std::make_shared<Pool::Ticket>(
        engine.ask(query, Priority::Background,
                   [done = std::move(done)](Outcome<Cleared> outcome) {
                     auto *cleared = std::get_if<Cleared>(&outcome);
                     done(cleared ? *cleared : std::nullopt);
                   }));
  };
  auto sliceOf = [&inForce](ArrayRef<Node *> subjects) {
    return buildSlice(subjects, {.isExcerpt = inForce.isExcerpt});
  };
  return {alone, jointly, confirm, sliceOf};
}

File::File(Engine &engine, std::string name, std::string path)
    : name(std::move(name)), path(std::move(path)), engine(engine),
      results(backendsOf(engine, inForce), [this] { hasNews = true; }),
      linkCheck(results.addCheck(
          std::make_unique<LinkCheck>([this] { hasNews = true; }))),
      versionCheck(results.addCheck(std::make_unique<VersionCheck>())),
      checker(engine, inForce, text, results, [this] { hasNews = true; }) {}

void File::edit(Range range, StringRef replacement) {
  edition = std::make_shared<char>();
  hasBecomeNewer = false;
  Changes changes = text.replace(range, replacement);
  // An edit can create a dump's header only on a line that it touches.
  constexpr Offset kReach = 4096;
  Offset end = range.begin + replacement.size();
  mayHaveHeader =
      mayHaveHeader ||
      findHeaderLine(text.text({range.begin - std::min(range.begin, kReach),
                                std::min(text.size(), end + kReach)})) !=
          StringRef::npos;
  apply(changes);
}

void File::setText(StringRef contents, std::optional<Output> output) {
  edition = std::make_shared<char>();
  hasBecomeNewer = false;
  mayHaveHeader = findHeaderLine(contents) != StringRef::npos;
  bool isFirst = text.size() == 0;
  // The first pass starts before the cut, so that the two run at the same time.
  std::unique_ptr<FirstPass> pass;
  if (isFirst && !inForce.isExcerpt && FirstPass::suits(contents))
    pass = std::make_unique<FirstPass>(
        engine, inForce.settings, contents,
        // With a tool, the translation has to wait, since the tool's options
        // are on a `RUN:` line that has not been read yet.
        output && inForce.settings.tool.empty()
            ? std::optional(FirstPass::Wish{*output, name})
            : std::nullopt,
        [this](std::optional<Report> report) {
          isSoundAsWhole = report && checker.settleAll(std::move(*report));
          // The pass has seen all of the text, so it has known the version.
          if (isSoundAsWhole)
            adoptVersion();
        });
  apply(text.replaceAll(contents));
  first = std::move(pass);
  if (isFirst)
    hurryWholeCheck();
}

void File::apply(const Changes &changes) {
  hasNews = true;
  first.reset();
  wholeCheck.reset();
  isSoundAsWhole = false;
  isWholeCheckLate = wholeTiming == Timing::WhenTypingPauses &&
                     text.size() > kMostBytesWithoutPause;
  pause.reset();
  if (isWholeCheckLate)
    pause = engine.pool.defer([this] { pause.reset(); }, pauseFor(text.size()));
  for (const NodeRef &node : changes.gone)
    structuralNodes.erase(node.get());
  for (const NodeRef &node : changes.stale) {
    if (node->isLive &&
        (mayHaveStructureFindings(*node) || hasIgnoreComment(node->item)))
      structuralNodes.insert(node.get());
    else
      structuralNodes.erase(node.get());
  }
  checker.apply(changes);
  restartOtherChecks();
}

bool File::readsAsLog() {
  constexpr Offset kEnoughToTell = 64 << 10;
  if (!mayHaveHeader)
    return false;
  std::string start = text.text({0, std::min(text.size(), kEnoughToTell)});
  if (holdsLog(start))
    return true;
  if (startsWithIr(start))
    return false;
  mayHaveHeader =
      text.hasDumps() || findHeaderLine(text.text()) != StringRef::npos;
  return mayHaveHeader;
}

void File::restartOtherChecks() {
  toolCheck.reset();
  logDiagnostics.clear();
  auto changed = [this] { hasNews = true; };
  if (!readsAsLog()) {
    logCheck.reset();
    if (!inForce.settings.tool.empty() && !text.isTooLarge())
      toolCheck.emplace(engine, inForce.settings.tool, text, changed);
    return;
  }

  auto found = [this](const LogReader &reader, std::vector<Diagnostic> first) {
    hasNews = true;
    for (Diagnostic &diagnostic : first) {
      reader.savedText().moveToSaved(diagnostic.finding);
      diagnostic.finding.shift(reader.dump().offset);
      logDiagnostics.push_back(std::move(diagnostic));
    }
  };
  if (!logCheck)
    logCheck.emplace(engine, found, changed);
  logCheck->start([this] { return logOfText(name, text.text()); }, inForce);
}

static FileStamp stampOfProgram(StringRef name) {
  if (name.empty())
    return {};
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name);
  return path ? stampOf(*path) : FileStamp();
}

/// The answers of `ptxas` are kept in the cache, and by the results until
/// findings are collected with no item. They are valid only while the program
/// is watched for changes.
static void forgetPtxas(Engine &engine, Document &text, Results &results) {
  engine.cache = {};
  for (Node *node = text.firstNode(); node; node = node->next())
    results.erase(*node);
  results.findings();
}

void File::configure(Configuration configuration) {
  configuration.isExcerpt = inForce.isExcerpt;
  configuration.settings.isSeenNewer = inForce.settings.isSeenNewer;
  bool changesResults = configuration.settings != inForce.settings;
  if (configuration == inForce)
    return;
  if (configuration.settings.tool != inForce.settings.tool)
    toolStamp = stampOfProgram(configuration.settings.tool);
  if (configuration.settings.ptxas != inForce.settings.ptxas) {
    ptxasStamp = stampOfProgram(configuration.settings.ptxas);
    if (!inForce.settings.ptxas.empty())
      forgetPtxas(engine, text, results);
  }
  inForce = std::move(configuration);
  linkCheck.setLibraries(engine.libraries.open(inForce.settings));
  hasNews = true;
  hasBecomeNewer = false;
  if (changesResults || logCheck)
    apply(text.restart());
}

bool File::refreshPrograms() {
  auto refresh = [](FileStamp &stamp, StringRef program) {
    FileStamp now = stampOfProgram(program);
    return std::exchange(stamp, now) != now;
  };
  bool hasNewTool = refresh(toolStamp, inForce.settings.tool);
  bool hasNewPtxas = refresh(ptxasStamp, inForce.settings.ptxas);
  if (hasNewPtxas) {
    forgetPtxas(engine, text, results);
    apply(text.restart());
  } else if (hasNewTool && toolCheck) {
    restartOtherChecks();
  }
  return hasNewTool || hasNewPtxas;
}

unsigned File::mlirVersion() const {
  return inForce.settings.mlirVersion
             ? inForce.settings.mlirVersion
             : std::max(seenVersion, MlirVersion::kOwn);
}

/// An item that is being checked again has no signs for the moment. One may
/// also lose its signs by being read as newer, and that must not switch the
/// version back and forth.
unsigned File::versionShownByItems() const {
  return checker.isComplete() && !hasBecomeNewer
             ? versionCheck.newest()
             : std::max(seenVersion, versionCheck.newest());
}

bool File::adoptVersion() {
  seenVersion = versionShownByItems();
  bool isNewer = seenVersion != 0;
  bool wasNewer = std::exchange(inForce.settings.isSeenNewer, isNewer);
  hasBecomeNewer |= isNewer && !wasNewer;
  return isNewer != wasNewer;
}

Settings File::settingsForLowering(Offset offset) const {
  Settings settings = inForce.settings;
  if (!settings.tool.empty())
    settings.toolCalls = findToolCalls(readRunLines(text.text()), settings.tool,
                                       partNameAt(text, offset));
  return settings;
}

bool File::owesWholeCheck() const {
  return wholeTiming != Timing::Never && !isSoundAsWhole && !wholeCheck;
}

void File::onWholeCheckProgress() {
  hasNews = true;
  if (wholeCheck->isComplete())
    earlierWholeFindings = HeldFindings(text, wholeCheck->findings);
}

bool File::startJob() {
  if (logCheck || (first && first->holdsBackBatches()))
    return false;
  // Some text means another thing in a file that is newer.
  if (adoptVersion())
    apply(text.restart());
  if (owesWholeCheck() && !pause && checker.isComplete() &&
      results.isComplete()) {
    wholeCheck.emplace(engine, inForce.settings, text, findingsOfItems(),
                       isWholeCheckLate ? Priority::Background
                                        : Priority::Normal,
                       [this] { onWholeCheckProgress(); });
    onWholeCheckProgress();
  }
  // The checker may settle its last items without a job, and then no answer
  // would bring us back here for what follows.
  bool wasComplete = checker.isComplete();
  return checker.startJob() || checker.isComplete() != wasComplete;
}

bool File::hasCheckedEdits() const {
  if (logCheck)
    return !logDiagnostics.empty();
  // Wait for the tool if it has overruled us before. Otherwise the errors that
  // it removes would flash up at every keystroke.
  return checker.hasCheckedEdits() &&
         (!wasOverruled || !toolCheck || toolCheck->isComplete());
}

bool File::isComplete() const {
  if (logCheck)
    return logCheck->isComplete();
  return checker.isComplete() && results.isComplete() &&
         seenVersion == versionShownByItems() &&
         (isWholeCheckLate ||
          (wholeCheck ? wholeCheck->isComplete() : !owesWholeCheck())) &&
         (!toolCheck || toolCheck->isComplete());
}

void File::runReadyTasks() {
  for (Waiting &each : std::exchange(waiting, {})) {
    if (isComplete() ||
        (each.offset &&
         (logCheck || (!checker.isStale(text.nodeAt(*each.offset)) &&
                       results.isComplete()))))
      each.task();
    else
      waiting.push_back(std::move(each));
  }
}

std::vector<Finding> File::findingsOfItems(std::optional<Range> within) {
  std::vector<Node *> nodes;
  for (Node *node = within ? text.nodeAt(within->begin) : nullptr;
       node && node->offset() < within->end; node = node->next())
    nodes.push_back(node);
  std::vector<Finding> all =
      within ? results.findingsOf(nodes) : results.findings();
  // What a linked file defines is not the C library's function of that name.
  std::erase_if(all, [&](const Finding &finding) {
    return finding.code == Code::LibcPrototype &&
           linkedDefinitionAt(finding.range.begin);
  });
  auto addStructural = [&](const Node *node) {
    if (mayHaveStructureFindings(*node))
      llvm::append_range(all, structureFindings(*node));
    llvm::append_range(all, unknownIgnoredCodes(*node));
  };
  if (within)
    llvm::for_each(nodes, addStructural);
  else
    llvm::for_each(structuralNodes, addStructural);
  return all;
}

std::vector<Diagnostic> File::diagnostics(std::optional<Range> withFixes) {
  if (text.isTooLarge())
    return {{documentTooLarge(text.size())}};
  if (logCheck)
    return logDiagnostics;
  std::vector<Finding> findings = findingsOfItems();
  if (wholeCheck && wholeCheck->isComplete())
    llvm::append_range(findings, wholeCheck->findings);
  else
    earlierWholeFindings.appendTo(findings);
  if (toolCheck) {
    bool overrules = toolCheck->amend(findings);
    wasOverruled = toolCheck->isComplete() ? overrules : wasOverruled;
  }
  llvm::append_range(findings, findCheckMistakes(text));
  std::vector<Diagnostic> all = toDiagnostics(
      text, std::move(findings), inForce.settings.disabledRules, withFixes);
  // The project's tool says for itself which errors it gives.
  if (!toolCheck)
    demoteUnreachedErrors(text, all);
  for (Diagnostic &each : all)
    spellFixes(each.finding.fixes);
  return all;
}

std::vector<Diagnostic> File::diagnosticsWithin(Range range) {
  std::vector<Finding> findings = findingsOfItems(range);
  std::erase_if(findings, [&](const Finding &finding) {
    return finding.range.begin < range.begin ||
           finding.range.begin >= range.end;
  });
  std::vector<Diagnostic> all = toDiagnostics(
      text, std::move(findings), inForce.settings.disabledRules, range);
  for (Diagnostic &each : all)
    spellFixes(each.finding.fixes);
  return all;
}

void File::spellFixes(std::vector<Fix> &fixes) const {
  if (mlirVersion() == MlirVersion::kOwn)
    return;
  for (Fix &fix : std::exchange(fixes, {}))
    if (std::optional<Fix> spelt =
            spellFor(mlirVersion(), text, std::move(fix)))
      fixes.push_back(std::move(*spelt));
}

bool File::hasSlice(const Node &node) const {
  return !isUncheckable(node) && !isBlocked(node) && !isFatal(node);
}

std::optional<MappedSlice> File::sliceOf(Node &node, Run run) const {
  if (!hasSlice(node))
    return std::nullopt;
  const Node *header = node.scope->chunk->split;
  return buildSlice(
      unitOf(node),
      {.isExcerpt = inForce.isExcerpt || (header && header->item.startsDump()),
       .keepsBodies = !inForce.settings.tool.empty(),
       .run = std::move(run)});
}

bool File::crashesTranslator(Node &node) const {
  return llvm::any_of(unitOf(node), [&](const Node *member) {
    return results.crashesTranslator(*member);
  });
}

std::optional<LinkCheck::Definition>
File::linkedDefinitionAt(Offset offset) const {
  const Node *node = text.nodeAt(offset);
  return node ? linkCheck.definitionAt(*node, offset) : std::nullopt;
}

std::string File::remarksAt(const Node &node, Offset offset) const {
  std::string all;
  for (const std::unique_ptr<CrossItemCheck> &check : results.crossItemChecks())
    if (std::string remark = check->remarkAt(node, offset); !remark.empty())
      all += "\n\n" + remark;
  return all;
}

std::vector<Fix> File::suggestionsAt(Range range) const {
  std::vector<Fix> all;
  const Node *node = text.nodeAt(range.begin);
  if (!node)
    return all;
  for (const std::unique_ptr<CrossItemCheck> &check :
       results.crossItemChecks()) {
    auto [op, fixes] = check->suggestionsAt(*node, range);
    for (Fix &fix : fixes)
      if (std::optional<Fix> safe = makeSafe(text, std::move(fix), op))
        all.push_back(std::move(*safe));
  }
  spellFixes(all);
  return all;
}

} // namespace llvmlsp
