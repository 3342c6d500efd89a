#include "Asm/Ptxas.h"

#include "Base/UpstreamMessages.h"
#include "Platform/Broker.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

namespace {

/// Returns the word after the first `directive`.
StringRef valueOf(StringRef ptx, StringRef directive) {
  return llvm::getToken(ptx.split(directive).second).first.rtrim(',');
}

llvm::Expected<ProgramResult> assembleAsIs(StringRef ptxas, StringRef ptx,
                                           std::vector<std::string> options) {
  // `ptxas` makes no code for old chips, but still checks the statement against
  // its `.target`.
  StringRef chip = valueOf(ptx, "\n.target");
  chip = chip.compare_numeric("sm_75") < 0 ? "sm_75" : chip;
  llvm::append_values(options, "-arch=" + chip.str(), "-");
  return runThroughServer({ptxas.str(), std::move(options), ptx.str(), "-o"},
                          "the assembler");
}

llvm::Expected<ProgramResult>
assemble(StringRef ptxas, std::string ptx,
         const std::vector<std::string> &options) {
  llvm::Expected<ProgramResult> output = assembleAsIs(ptxas, ptx, options);
  // LLVM may know a newer version than `ptxas` does.
  StringRef newest = output ? upstream::newestPtxVersionIn(output->err) : "";
  if (newest.empty())
    return output;
  StringRef written = valueOf(ptx, "\n.version");
  ptx.replace(written.data() - ptx.data(), written.size(), newest);
  return assembleAsIs(ptxas, ptx, options);
}

} // namespace

llvm::Expected<PtxasVerdict> checkWithPtxas(StringRef ptxas, StringRef ptx) {
  llvm::Expected<ProgramResult> output =
      assemble(ptxas, ptx.str(), {"--compile-only", "-O0"});
  if (!output)
    return output.takeError();
  PtxasVerdict verdict = {output->failure};
  for (auto [line, message] : upstream::ptxasErrorsIn(output->err))
    verdict.errors.push_back({line, message.str()});
  verdict.fatalError = upstream::ptxasFatalErrorIn(output->err);
  return verdict;
}

llvm::Error measureWithPtxas(StringRef ptxas, StringRef ptx,
                             std::vector<Resources> &functions) {
  llvm::Expected<ProgramResult> output = assemble(ptxas, ptx.str(), {"-v"});
  if (!output)
    return output.takeError();
  StringRef report = output->err;
  if (!output->failure.empty() && !report.contains(": "))
    return llvm::createStringError(output->failure);
  if (!output->failure.empty())
    return llvm::createStringError(
        "'" + ptxas +
        "' refuses this: " + report.split('\n').first.rsplit(": ").second +
        (upstream::isAboutUnlinkedPtxFunction(report)
             ? "; link the library that defines it"
             : ""));
  constexpr uint64_t kRegisterBytes = 4;
  for (Resources &each : functions) {
    upstream::PtxasUsage usage = upstream::ptxasUsageOf(each.name, report);
    each.registers = usage.registers;
    each.stackBytes = usage.stackBytes;
    if (usage.spilledBytes)
      each.spills = *usage.spilledBytes / kRegisterBytes;
    if (each.registers)
      each.sharedBytes = usage.sharedBytes.value_or(0);
  }
  return llvm::Error::success();
}

} // namespace llvmlsp
