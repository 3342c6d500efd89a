#include "lib/Query/PrintBytecode.h"

#include "lib/Parse/Errors.h"
#include "lib/Parse/Toolchain.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

namespace llvmlsp {

PrintedBytecode answer(const PrintBytecodeQuery &query, Toolchain &toolchain) {
  // The reader wants the buffer as aligned as any resource in it.
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      query.bytes.size(), "<bytecode>", llvm::Align(4096));
  llvm::copy(query.bytes, buffer->getBufferStart());
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(buffer), {});

  // A resource is renamed if the context has seen its name before.
  toolchain.renewContext();
  mlir::MLIRContext &context = toolchain.contextFor(query.bytes.size());
  ErrorCollector collector(&context);
  mlir::OwningOpRef<mlir::ModuleOp> module =
      mlir::parseSourceFile<mlir::ModuleOp>(
          sources, mlir::ParserConfig(&context, /*verifyAfterParse=*/false));
  if (!module)
    return {.error = collector.errors.empty() ? "it is malformed"
                                              : collector.errors.front().str()};

  PrintedBytecode result;
  llvm::raw_string_ostream out(result.text);
  module->print(out, mlir::OpPrintingFlags().enableDebugInfo());
  return result;
}

} // namespace llvmlsp
