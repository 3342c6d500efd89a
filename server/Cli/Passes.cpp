#include "Base/Printable.h"
#include "Cli/Commands.h"
#include "Cli/Input.h"
#include "Cli/LlvmPasses.h"
#include "Log/DumpJson.h"
#include "Log/History.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::SubCommand passesCommand("passes",
                             "List a pass log's dumps, or what a pass changed");

namespace {

enum class FormatName : uint8_t { Text, Json };

ModuleOptions options(passesCommand,
                      "List LLVM's passes of this level instead; by default 2",
                      "List LLVM's passes that change this function instead");
cl::opt<unsigned>
    line("line", cl::value_desc("N"),
         cl::desc("Print the LLVM pass that removes the op on this line"),
         cl::sub(passesCommand), cl::cat(optionCategory()));
cl::opt<FormatName> formatName(
    "format", cl::desc("How to print it"), cl::init(FormatName::Text),
    cl::values(clEnumValN(FormatName::Text, "text",
                          "a line for each dump (the default)"),
               clEnumValN(FormatName::Json, "json", "one JSON object")),
    cl::sub(passesCommand), cl::cat(optionCategory()));
cl::opt<std::string> diff("diff", cl::value_desc("last|N|PASS"),
                          cl::desc("Print what this dump changed"),
                          cl::sub(passesCommand), cl::cat(optionCategory()));
cl::opt<std::string>
    find("find", cl::value_desc("TEXT"),
         cl::desc("List the dumps at which this appears or vanishes"),
         cl::sub(passesCommand), cl::cat(optionCategory()));

std::string titleOf(const DumpHeader &header) {
  return (header.when == DumpHeader::Before ? "before " : "after ") +
         header.pass + (header.symbol.empty() ? "" : " @" + header.symbol) +
         (header.hasFailed ? " (failed)" : "");
}

struct Entry {
  Dump dump;
  /// With `--find`: how often the text occurs before the dump, and in it.
  std::optional<std::pair<size_t, size_t>> counts = {};
};

std::string referenceTo(ArrayRef<unsigned> numbers) {
  constexpr size_t kMostListed = 6;
  if (numbers.size() > kMostListed)
    return llvm::formatv("{0} dumps from {1} to {2}", numbers.size(),
                         numbers.front(), numbers.back());
  return llvm::formatv("dump{0} {1:$[, ]}", numbers.size() == 1 ? "" : "s",
                       llvm::iterator_range(numbers));
}

std::string verdictOn(const Entry &entry) {
  const Dump &dump = entry.dump;
  std::string by = dump.changedBy.empty() ? "" : " by " + dump.changedBy;
  if (dump.update.isCutShort)
    return "cut short";
  if (!dump.update.isChanged && dump.header.when == DumpHeader::After &&
      !dump.shownIn.empty())
    return "see " + referenceTo(dump.shownIn);
  if (!entry.counts)
    return !dump.update.isChanged ? ""
           : by.empty()           ? "first seen"
                                  : "changed" + by;
  auto [before, after] = *entry.counts;
  StringRef verb = by.empty() && after > before ? "first seen"
                   : after > before             ? "added"
                                                : "removed";
  return llvm::formatv("{0}{1} ({2} to {3})", verb, by, before, after);
}

void print(const Log &log, ArrayRef<Entry> entries) {
  llvm::raw_ostream &out = llvm::outs();
  if (formatName == FormatName::Text) {
    for (const Entry &entry : entries) {
      std::string verdict = verdictOn(entry);
      // In a folder, each dump has a file of its own.
      std::string place =
          log.size() > 1 && entry.dump.line == 0
              ? printable(llvm::sys::path::filename(log[entry.dump.part].name))
              : llvm::formatv("line {0,-8}", entry.dump.line + 1).str();
      out << llvm::formatv("{0,5}  {1} {2}{3}\n", entry.dump.number, place,
                           printable(titleOf(entry.dump.header)),
                           verdict.empty() ? "" : ": " + printable(verdict));
    }
    return;
  }
  llvm::json::OStream json(out, /*IndentSize=*/2);
  json.object([&] {
    json.attributeArray("dumps", [&] {
      for (const Entry &entry : entries)
        json.object([&] {
          writeDump(json, log, entry.dump);
          if (entry.counts) {
            json.attribute("countBefore", entry.counts->first);
            json.attribute("countAfter", entry.counts->second);
          }
        });
    });
  });
  out << '\n';
}

llvm::Error printOccurrences(const History &history) {
  std::vector<Entry> entries;
  LogReader reader(history.log);
  for (size_t count = 0; reader.dump().number < history.dumps.size();) {
    llvm::Expected<bool> hasDump = reader.next();
    if (!hasDump)
      return hasDump.takeError();
    if (!*hasDump)
      break;
    const Dump &dump = history.dumps[reader.dump().number - 1];
    const ModuleState &state = reader.state();
    size_t before = count;
    if (!dump.update.isFragment ||
        (dump.update.isChanged && dump.update.start.lines == 0))
      count = StringRef(state.text()).count(find);
    else if (dump.update.isChanged)
      count += StringRef(state.addedText()).count(find) -
               StringRef(state.removedText()).count(find);
    if (dump.update.isChanged && count != before)
      entries.push_back({dump, {{before, count}}});
  }
  print(history.log, entries);
  return llvm::Error::success();
}

/// Returns the span's last dump, as if it had made all of the span's changes.
Dump summaryOf(const History &history, History::Span span) {
  Dump summary = history.dumps[span.last - 1];
  llvm::SetVector<StringRef> suspects;
  for (unsigned number = span.first; number <= span.last; ++number) {
    const Dump &dump = history.dumps[number - 1];
    summary.update.isChanged |= dump.update.isChanged;
    suspects.insert_range(dump.suspects);
  }
  summary.suspects = {suspects.begin(), suspects.end()};
  summary.changedBy = llvm::join(suspects, " or ");
  return summary;
}

llvm::Error printChange(const History &history) {
  llvm::Expected<History::Span> span = history.spanOf(diff);
  if (span) {
    unsigned last = span->last;
    *span = history.comparablePartOf(*span);
    if (span->last < last)
      llvm::errs() << "note: dump " << span->last + 1
                   << " shows new code, so the difference stops before it\n";
  }
  llvm::Expected<Comparison> change =
      span ? history.changeOver(*span) : span.takeError();
  if (!change)
    return change.takeError();
  Dump dump = summaryOf(history, *span);
  if (dump.update.isCutShort && !dump.update.isChanged)
    return llvm::createStringError("dump " + Twine(dump.number) +
                                   " is cut short, so it shows no change");
  if (formatName == FormatName::Json) {
    llvm::json::OStream json(llvm::outs(), /*IndentSize=*/2);
    json.object([&] {
      json.attributeObject("dump", [&] { writeDump(json, history.log, dump); });
      change->write(json);
    });
    llvm::outs() << '\n';
    return llvm::Error::success();
  }
  for (Comparison::Row &row : change->rows)
    row.text = printable(row.text);
  if (dump.update.isChanged)
    llvm::outs() << "--- before dump " << span->first << "\n+++ dump "
                 << span->last << ", "
                 << printable(titleOf(dump.header) + ": " + verdictOn({dump}))
                 << '\n';
  change->print(llvm::outs());
  return llvm::Error::success();
}

llvm::Error run() {
  llvm::Expected<Log> log = openLogInput(options.path);
  llvm::Expected<History> history =
      log ? History::of(std::move(*log)) : log.takeError();
  if (!history)
    return history.takeError();
  if (diff.getNumOccurrences())
    return printChange(*history);
  if (find.getNumOccurrences())
    return printOccurrences(*history);
  std::vector<Entry> entries;
  for (const Dump &dump : history->dumps)
    entries.push_back({dump});
  print(history->log, entries);
  return llvm::Error::success();
}

} // namespace

ExitStatus runPasses(Workspace &workspace) {
  if (diff.getNumOccurrences() && find.getNumOccurrences())
    return complain("--diff does not go with --find");
  if (find.getNumOccurrences() && find.empty())
    return complain("--find needs some text");
  auto given = []<typename T>(const cl::opt<T> &option) {
    return option.getNumOccurrences() ? std::optional<T>(option) : std::nullopt;
  };
  if (given(options.level) || given(options.function) || given(line))
    return runLlvmPasses(workspace, options,
                         {formatName == FormatName::Json, given(diff),
                          given(find), given(line)});
  if (given(options.dump))
    return complain("--dump goes with --function or --line; for a log's own "
                    "dumps there is --diff");
  llvm::Error error = run();
  return error ? complain(llvm::toString(std::move(error))) : kDone;
}

} // namespace llvmlsp
