#include "Tool/Ptxas.h"

#include "Target/Compile.h"
#include "Tool/RunTool.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"

namespace llvmlsp {

namespace {

/// The word after the first `directive`.
StringRef valueOf(StringRef ptx, StringRef directive) {
  return llvm::getToken(ptx.split(directive).second).first.rtrim(',');
}

llvm::Expected<ToolOutput> assemble(StringRef ptxas, StringRef ptx) {
  llvm::SmallString<128> object;
  if (std::error_code error =
          llvm::sys::fs::createTemporaryFile("mlir-llvm-lsp", "cubin", object))
    return llvm::createStringError("'ptxas' has nowhere to write: " +
                                   error.message());
  llvm::FileRemover remover(object);
  // It makes no code for old chips, but holds the statement to its `.target`
  // all the same.
  StringRef chip = valueOf(ptx, "\n.target");
  chip = chip.compare_numeric("sm_75") < 0 ? "sm_75" : chip;
  return runTool(ptxas,
                 {"--compile-only", "-O0", "-arch=" + chip.str(), "-o",
                  object.str().str(), "-"},
                 ptx, "the assembler");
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
  llvm::Expected<ToolOutput> output = assemble(query.ptxas, *ptx);
  // LLVM may know a newer version than it does.
  if (StringRef newest = output ? StringRef(output->err)
                                      .split("current version is '")
                                      .second.split('\'')
                                      .first
                                : "";
      !newest.empty()) {
    StringRef written = valueOf(*ptx, "\n.version");
    ptx->replace(written.data() - ptx->data(), written.size(), newest);
    output = assemble(query.ptxas, *ptx);
  }
  if (!output)
    return {ProbeAnswer::ToolFailed, {{llvm::toString(output.takeError())}}};
  std::vector<BackendError> errors = errorsIn(output->err, *ptx);
  if (!errors.empty())
    return {ProbeAnswer::Refused, std::move(errors)};
  if (!output->hasSucceeded && !StringRef(output->err).contains(", line "))
    return {ProbeAnswer::ToolFailed,
            {{"'" + query.ptxas + "' cannot judge PTX for this target: " +
              StringRef(output->err).split('\n').first.trim().str()}}};
  return {};
}

} // namespace llvmlsp
