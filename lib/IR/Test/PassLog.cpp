#include "Test/PassLog.h"

#include "Log/DumpText.h"
#include "Log/SavedText.h"

namespace llvmlsp {

void askForDumps(std::vector<std::string> &options) {
  llvm::append_values(
      options, "--mlir-print-ir-before-all", "--mlir-print-ir-after-all",
      "--mlir-print-ir-module-scope", "--mlir-disable-threading");
}

static std::string dumpAfter(const Twine &pass, StringRef ir) {
  return ("// -----// IR Dump After " + pass + " //----- //\n" + ir + "\n\n")
      .str();
}

void appendToPassLog(std::string &log, StringRef printed, bool hasCrashed) {
  for (StringRef rest = printed.substr(findHeaderLine(printed));
       !rest.empty();) {
    auto [headerLine, after] = rest.split('\n');
    StringRef body = after.take_front(findHeaderLine(after));
    rest = after.substr(body.size());
    DumpHeader header = parseDumpHeader(headerLine);
    if (header.when == DumpHeader::After) {
      log += (headerLine + "\n" + body).str();
      continue;
    }
    if (log.empty())
      log = dumpAfter("Input (input)", irAtStartOf(body));
    if (rest.empty() && hasCrashed)
      log += dumpAfter(header.name + " Failed (" + header.pass + ")",
                       irAtStartOf(body));
  }
}

} // namespace llvmlsp
