#include "Workspace/RunSummary.h"

#include "Base/Printable.h"
#include "Behaviour/LaunchText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

constexpr size_t kMostValueBytes = 60, kMostPrintedBytes = 256 << 10;

std::string callText(const RunReport &report) {
  SmallVector<std::string> arguments;
  for (const RunInput &input : report.inputs)
    if (!input.text.empty())
      arguments.push_back(shortened(input.text, kMostValueBytes));
  return printable("@" + report.function + "(" + llvm::join(arguments, ", ") +
                   ")");
}

std::string outcomeText(const RunReport &report) {
  if (report.status.error)
    return "cannot run: " + printable(report.status.error->message);
  if (!report.findings.empty())
    return (report.ending == RunReport::Fault ? "fault: " : "stopped: ") +
           printable(report.findings.front().message);
  if (report.ending == RunReport::Exited)
    return "exited with " + std::to_string(report.exitStatus);
  return (report.results.empty() ? "returned" : "returned ") +
         shortened(llvm::join(report.results, ", "), kMostValueBytes);
}

std::string printedText(const RunReport &report) {
  std::string text;
  for (StringRef stream :
       {StringRef(report.standardOutput), StringRef(report.standardError)}) {
    text += shortened(stream, kMostPrintedBytes);
    if (!text.empty() && !text.ends_with('\n'))
      text += '\n';
  }
  return text;
}

std::string watchedThreadText(const RunReport &report,
                              const LaunchOptions &options) {
  return nameOfThreadAt(options.watchedThread, options.watchedBlock,
                        *report.launch) +
         (hasWatchedThread(*report.launch, options) ? "" : ", not launched");
}

std::string outputsText(const RunReport &report) {
  std::string text;
  if (report.launch)
    text = "launched " + describeLaunch(*report.launch) + "\n";
  for (const RunOutput &output : report.outputs)
    if (output.isChanged)
      text += llvm::formatv("{0}: {1} = {2}\n", output.name,
                            output.contents.typeText(), output.contents.text());
  return text;
}

} // namespace llvmlsp
