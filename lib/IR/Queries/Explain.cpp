#include "Asm/Ptxas.h"
#include "Explain/Outlined.h"
#include "Explain/PassTrace.h"
#include "Explain/Resources.h"
#include "Queries/Answers.h"
#include "Queries/MakeReady.h"
#include "Translate/CompileModule.h"

#include "llvm/IR/DebugInfo.h"

namespace llvmlsp {

namespace {

/// What the backend's process sends back.
struct Measured {
  Compiled compiled;
  std::vector<Remark> remarks;
};

llvm::Error explain(ReadyModule &ready, const ExplainQuery &query,
                    Explanation &result, std::string &note) {
  unsigned level = *query.source.output.optLevel;
  std::unique_ptr<BackendDriver> driver;
  if (llvm::Error error = ready.setUpBackend(level).moveInto(driver))
    return error;
  // A remark has only a line and a column, which must be one op's alone.
  llvm::StripDebugInfo(ready.module);
  LineTable lines(ready.module, ready.sources);
  auto owned =
      std::make_unique<RemarkListener>(query.passes, ready.sources, lines);
  RemarkListener &listener = *owned;
  ready.module.getContext().setDiagnosticHandler(std::move(owned));
  ready.optimise(driver.get(), level);

  if (!driver) {
    note = "With no target, LLVM has no vector registers to use, and no "
           "backend to ask.";
    result.remarks = listener.remarks();
    for (const llvm::Function &function : ready.module)
      if (std::optional<Range> source = sourceOf(function, ready.sources);
          source && !function.isDeclaration())
        result.functions.push_back({function.getName().str(), *source});
    return llvm::Error::success();
  }
  llvm::Expected<Measured> measured =
      compileInChild<Measured>(ready, lines, [&] {
        return Measured{measureResources(ready, *driver, lines, listener),
                        listener.remarks()};
      });
  if (!measured)
    return measured.takeError();
  result.remarks = std::move(measured->remarks);
  result.functions = std::move(measured->compiled.functions);
  const std::string &ptxas = query.source.settings.ptxas;
  if (ready.module.getTargetTriple().isNVPTX())
    note = ptxas.empty()
               ? "Only ptxas allocates the registers of PTX; name it to have "
                 "them counted."
               : llvm::toString(measureWithPtxas(
                     ptxas, measured->compiled.assembly, result.functions));
  return llvm::Error::success();
}

} // namespace

Explanation answer(ExplainQuery query, Toolchain &toolchain) {
  Explanation result;
  std::string note;
  result.status =
      withReadyModule(query.source, toolchain, [&](ReadyModule &ready) {
        return explain(ready, query, result, note);
      }).status;
  std::ranges::stable_sort(result.functions, {}, &Resources::range);
  if (!note.empty())
    result.status.notes.push_back(std::move(note));
  return result;
}

LlvmPasses answer(LlvmPassesQuery query, Toolchain &toolchain) {
  LlvmPasses result;
  result.status =
      withReadyModule(query.source, toolchain, [&](ReadyModule &ready) {
        return tracePasses(ready, query, result);
      }).status;
  return result;
}

} // namespace llvmlsp
