#include "Translate/Link.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/IPO/Internalize.h"

namespace llvmlsp {

static void internalize(llvm::Module &module, const llvm::StringSet<> &linked) {
  llvm::internalizeModule(module, [&](const llvm::GlobalValue &global) {
    return !linked.contains(global.getName());
  });
}

std::string atLine(int64_t line, StringRef message) {
  return (line > 0 ? "line " + std::to_string(line) + ": " : "") +
         message.str();
}

llvm::Error linkLibraries(llvm::Module &module, ArrayRef<LinkedFile> files) {
  llvm::LLVMContext &context = module.getContext();
  std::string complaint;
  context.setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo *info, void *text) {
        llvm::raw_string_ostream out(*static_cast<std::string *>(text));
        llvm::DiagnosticPrinterRawOStream printer(out);
        if (info->getSeverity() == llvm::DS_Error)
          info->print(printer);
      },
      &complaint);
  llvm::scope_exit restore(
      [&] { context.setDiagnosticHandlerCallBack(nullptr); });

  for (const LinkedFile &file : files) {
    auto refuse = [&](const Twine &reason) {
      return llvm::createStringError("cannot link '" + file.path +
                                     "': " + reason);
    };
    if (!file.failure.empty())
      return refuse(file.failure);
    llvm::SMDiagnostic error;
    std::unique_ptr<llvm::Module> library = llvm::getLazyIRModule(
        llvm::MemoryBuffer::getMemBuffer(file.ir, file.path), error, context);
    if (!library)
      return refuse(atLine(error.getLineNo(), error.getMessage()));
    // Otherwise a module that has neither would get the library's.
    library->setTargetTriple(module.getTargetTriple());
    library->setDataLayout(module.getDataLayout());
    if (llvm::Linker::linkModules(module, std::move(library),
                                  llvm::Linker::LinkOnlyNeeded, internalize))
      return refuse(complaint);
  }
  return llvm::Error::success();
}

} // namespace llvmlsp
