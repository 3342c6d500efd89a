#include "Base/Printable.h"
#include "Cli/Commands.h"
#include "Cli/Input.h"
#include "Cli/ProgressLine.h"
#include "Cli/RunFlags.h"
#include "Cli/RunText.h"
#include "Workspace/Bisection.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

namespace cl = llvm::cl;
namespace json = llvm::json;

cl::SubCommand bisectCommand("bisect",
                             "Find the pass of a log that changed the result");

namespace {

enum class FormatName : uint8_t { Text, Json };

cl::opt<std::string> path(cl::Positional, cl::Required, cl::desc("LOG"),
                          cl::sub(bisectCommand), cl::cat(optionCategory()));
cl::opt<unsigned>
    level("O", cl::Prefix, cl::value_desc("0..3"),
          cl::desc("Run the IR that LLVM's pipeline makes at this level"),
          cl::sub(bisectCommand), cl::cat(optionCategory()));
cl::opt<std::string> function(
    "function", cl::value_desc("NAME"),
    cl::desc("The function to run; by default main, or the only public one"),
    cl::sub(bisectCommand), cl::cat(optionCategory()));
RunFlags flags(bisectCommand);
cl::opt<FormatName> formatName(
    "format", cl::desc("How to print it"), cl::init(FormatName::Text),
    cl::values(clEnumValN(FormatName::Text, "text",
                          "for a person (the default)"),
               clEnumValN(FormatName::Json, "json", "one JSON object")),
    cl::sub(bisectCommand), cl::cat(optionCategory()));

/// What the command line shows of a culprit, beyond the verdict's words.
struct CulpritEvidence {
  /// Each is null unless the verdict has that run.
  std::unique_ptr<RunText> reference, culprit;
  std::optional<Comparison> change;
};

llvm::Error gather(Workspace &workspace, const BisectionVerdict &verdict,
                   const Settings &settings, CulpritEvidence &evidence) {
  if (!verdict.culprit)
    return llvm::Error::success();
  const History &history = *verdict.history;
  for (auto [run, text, spot] :
       llvm::zip(std::array{&verdict.reference, &verdict.culprit},
                 std::array{&evidence.reference, &evidence.culprit},
                 verdict.comparison.spots)) {
    if (!*run)
      continue;
    if (llvm::Error error =
            RunText::ofDump(history.log, history.dumps, (*run)->dump, settings,
                            valueIfGiven(level))
                .moveInto(*text))
      return error;
    (*text)->trace(workspace, (*run)->options, spot);
  }
  std::optional<History::Span> span = verdict.suspectDumps();
  return span ? history.changeOver(*span).moveInto(evidence.change)
              : llvm::Error::success();
}

/// A conversion rewrites every line, which would push the verdict out of sight.
void printChange(llvm::raw_ostream &out, const Comparison &change,
                 History::Span span) {
  constexpr size_t kMostLines = 100;
  std::string text;
  llvm::raw_string_ostream stream(text);
  change.print(stream);
  SmallVector<StringRef> lines;
  StringRef(text).rtrim('\n').split(lines, '\n');
  if (lines.size() > kMostLines) {
    out << llvm::formatv("The difference has {0} lines; 'passes --diff={1}' "
                         "prints {2}.\n",
                         lines.size(), span.last,
                         span.first == span.last ? "it"
                                                 : "the last step of it");
    return;
  }
  out << "--- before dump " << span.first << "\n+++ dump " << span.last << '\n';
  for (StringRef line : lines)
    out << printable(line) << '\n';
}

void printText(const BisectionVerdict &verdict,
               const CulpritEvidence &evidence) {
  llvm::raw_ostream &out = llvm::outs();
  out << printable(verdict.title()) << ".\n";
  if (evidence.reference) {
    for (const std::string &line : verdict.answers())
      out << printable(line) << '\n';
    evidence.reference->printWriter(out, verdict.comparison.answers[0]);
  }
  if (evidence.culprit) {
    evidence.culprit->printWriter(out, verdict.comparison.answers[1]);
    printFindings(out, evidence.culprit->part(), verdict.culprit->report);
  }
  if (evidence.change)
    printChange(out, *evidence.change, *verdict.suspectDumps());
  for (const std::string &caveat : verdict.caveats())
    out << printable(caveat) << '\n';
}

void printJson(const BisectionVerdict &verdict,
               const CulpritEvidence &evidence) {
  json::OStream out(llvm::outs(), /*IndentSize=*/2);
  auto writeTexts = [&](StringRef key, ArrayRef<std::string> texts) {
    out.attribute(key, json::Array(llvm::map_range(texts, jsonText)));
  };
  auto writeRun = [&](StringRef key, const RunText *text,
                      const std::optional<DumpRun> &run, StringRef answer) {
    if (!text)
      return out.attribute(key, nullptr);
    json::Object all = text->toJSON(run->report, answer);
    all["dump"] = run->dump;
    out.attribute(key, std::move(all));
  };
  out.object([&] {
    std::vector<std::string> suspects = verdict.suspects();
    std::optional<History::Span> span = verdict.suspectDumps();
    out.attribute("status", RunComparison{verdict.outcome()}.verdictName());
    out.attribute("dump", verdict.culprit ? json::Value(verdict.culprit->dump)
                                          : nullptr);
    out.attribute("firstSuspectDump",
                  span ? json::Value(span->first) : nullptr);
    out.attribute("pass",
                  suspects.empty()
                      ? nullptr
                      : json::Value(jsonText(llvm::join(suspects, " or "))));
    writeTexts("suspects", suspects);
    out.attribute("title", jsonText(verdict.title()));
    std::vector<std::string> details = verdict.answers();
    llvm::append_range(details, verdict.caveats());
    writeTexts("details", details);
    out.attributeArray("skipped", [&] {
      for (const auto &[dump, reason] : verdict.skipped)
        out.value(json::Object{{"dump", dump}, {"reason", jsonText(reason)}});
    });
    writeRun("left", evidence.reference.get(), verdict.reference,
             verdict.comparison.answers[0]);
    writeRun("right", evidence.culprit.get(), verdict.culprit,
             verdict.comparison.answers[1]);
    if (evidence.change)
      out.attributeObject("change", [&] { evidence.change->write(out); });
    else
      out.attribute("change", nullptr);
  });
  llvm::outs() << '\n';
}

} // namespace

ExitStatus runBisect(Workspace &workspace) {
  if (level > 3)
    return complain("-O takes a level from 0 to 3");
  llvm::Expected<RunOptions> options = flags.read(function);
  if (!options)
    return complain(llvm::toString(options.takeError()));
  workspace.engine.pool.warmUp();
  llvm::Expected<Log> log = openLogInput(path);
  llvm::Expected<History> history =
      log ? History::of(std::move(*log)) : log.takeError();
  if (!history)
    return complain(llvm::toString(history.takeError()));

  Settings settings = workspace.configurationFor(path).settings;
  ProgressLine progress;
  Bisection bisection(
      workspace.engine, std::make_shared<History>(std::move(*history)),
      settings, std::move(*options), valueIfGiven(level),
      [&] { progress.show("Running " + printable(bisection.progressText())); });
  workspace.runUntil([&] { return bisection.isComplete(); });
  progress.clear();
  if (!bisection.failure.empty())
    return complain(bisection.failure);

  const BisectionVerdict &verdict = bisection.verdict;
  CulpritEvidence evidence;
  if (llvm::Error error = gather(workspace, verdict, settings, evidence))
    return complain(llvm::toString(std::move(error)));
  (formatName == FormatName::Text ? printText : printJson)(verdict, evidence);
  return statusOf(verdict.outcome());
}

} // namespace llvmlsp
