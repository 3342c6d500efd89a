#include "Codegen/Ptxas.h"

#include "Codegen/Compile.h"
#include "Platform/Broker.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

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

/// Those on the lines of the statement. Each reads `ptxas FILE, line N; error :
/// MESSAGE`.
std::vector<BackendError> errorsIn(StringRef complaints, StringRef ptx) {
  auto [before, rest] = ptx.split(kAsmMarker);
  SmallVector<StringRef> lines;
  rest.rsplit(kAsmMarker).first.split(lines, '\n');
  size_t first = before.count('\n') + 1;
  std::vector<BackendError> errors;
  for (StringRef complaint : llvm::split(complaints, '\n')) {
    auto [place, verdict] = complaint.split(", line ").second.split("; ");
    size_t line = 0;
    if (!llvm::to_integer(place, line) || line - first >= lines.size() ||
        verdict.starts_with("warning") || verdict.starts_with("info"))
      continue;
    // Another statement may declare it.
    if (verdict.contains("Unknown symbol"))
      return {};
    StringRef source = lines[line - first];
    StringRef message = verdict.split(": ").second.trim();
    // It names no column, but often quotes the culprit.
    size_t column = source.find(message.split('\'').second.split('\'').first);
    if (errors.empty() || errors.back().line != line - first + 1)
      errors.push_back({"ptxas: " + message.str(), source.str(),
                        static_cast<uint32_t>(line - first + 1),
                        static_cast<uint32_t>(
                            std::max(column == StringRef::npos ? 0 : column,
                                     source.size() - source.ltrim().size()))});
  }
  return errors;
}

} // namespace

ProbeAnswer askPtxas(const ProbeQuery &query) {
  std::optional<std::string> ptx = assemblyAround(query.ir, query.target);
  if (!ptx)
    return {};
  llvm::Expected<ProgramResult> output =
      assemble(query.ptxas, *ptx, {"--compile-only", "-O0"});
  if (!output)
    return {ProbeAnswer::ToolFailed, {{llvm::toString(output.takeError())}}};
  std::vector<BackendError> errors = errorsIn(output->err, *ptx);
  if (!errors.empty())
    return {ProbeAnswer::Refused, std::move(errors)};
  if (!output->failure.empty() && !StringRef(output->err).contains(", line "))
    return {ProbeAnswer::ToolFailed, {{output->failure}}};
  return {};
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

bool ptxasTakesAll(ArrayRef<ProbeQuery> queries) {
  std::map<std::pair<Target, StringRef>, SmallVector<StringRef>> groups;
  for (const ProbeQuery &query : queries)
    if (!query.ptxas.empty())
      groups[{query.target, query.ptxas}].push_back(query.ir);
  return llvm::all_of(groups, [](const auto &group) {
    std::optional<std::string> ptx =
        assemblyOfAll(group.second, group.first.first);
    return ptx && llvm::expectedToOptional(assemble(group.first.second, *ptx,
                                                    {"--compile-only", "-O0"}))
                          .value_or(ProgramResult())
                          .ending == ProgramResult::Succeeded;
  });
}

} // namespace llvmlsp
