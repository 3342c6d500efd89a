#include "Asm/Ptxas.h"

#include "Platform/Broker.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

namespace {

/// The word after the first `directive`.
StringRef valueOf(StringRef ptx, StringRef directive) {
  return llvm::getToken(ptx.split(directive).second).first.rtrim(',');
}

llvm::Expected<ProgramResult> assembleAsIs(StringRef ptxas, StringRef ptx,
                                           std::vector<std::string> options) {
  // It makes no code for old chips, but holds the statement to its `.target`
  // all the same.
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
  // LLVM may know a newer version than it does.
  StringRef newest = output ? StringRef(output->err)
                                  .split("current version is '")
                                  .second.split('\'')
                                  .first
                            : "";
  if (newest.empty())
    return output;
  StringRef written = valueOf(ptx, "\n.version");
  ptx.replace(written.data() - ptx.data(), written.size(), newest);
  return assembleAsIs(ptxas, ptx, options);
}

/// The number before the first `unit`.
Resources::Figure countOf(StringRef report, StringRef unit) {
  uint64_t count = 0;
  return report.contains(unit) &&
                 llvm::to_integer(report.split(unit).first.rsplit(' ').second,
                                  count)
             ? std::optional(count)
             : std::nullopt;
}

} // namespace

llvm::Expected<PtxasVerdict> checkWithPtxas(StringRef ptxas, StringRef ptx) {
  llvm::Expected<ProgramResult> output =
      assemble(ptxas, ptx.str(), {"--compile-only", "-O0"});
  if (!output)
    return output.takeError();
  StringRef complaints = output->err;
  PtxasVerdict verdict = {output->failure};
  // Each reads `ptxas FILE, line N; error : MESSAGE`.
  for (StringRef complaint : llvm::split(complaints, '\n')) {
    auto [place, rest] = complaint.split(", line ").second.split("; ");
    if (size_t line = 0; llvm::to_integer(place, line) &&
                         !rest.starts_with("warning") &&
                         !rest.starts_with("info"))
      verdict.errors.push_back({line, rest.split(": ").second.trim().str()});
  }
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
        (report.contains("Unresolved extern")
             ? "; link the library that defines it"
             : ""));
  constexpr uint64_t kRegisterBytes = 4;
  constexpr StringRef kHeading = "Function properties for ";
  for (Resources &each : functions) {
    StringRef own = report.split(kHeading.str() + each.name + "\n")
                        .second.split(kHeading)
                        .first;
    each.registers = countOf(own, " registers");
    each.stackBytes = countOf(own, " bytes stack frame");
    if (Resources::Figure bytes = countOf(own, " bytes spill stores"))
      each.spills = *bytes / kRegisterBytes;
    if (each.registers)
      each.sharedBytes = countOf(own, " bytes smem").value_or(0);
  }
  return llvm::Error::success();
}

} // namespace llvmlsp
