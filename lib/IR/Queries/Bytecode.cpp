#include "Parse/Errors.h"
#include "Parse/Toolchain.h"
#include "Queries/Answers.h"
#include "Syntax/Lexer.h"
#include "Translate/ProjectTool.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

namespace llvmlsp {

using namespace mlir;

static Conversion failureOf(const ErrorCollector &collector) {
  if (collector.errors.empty())
    return {"", "MLIR gave no reason"};
  const mlir::Diagnostic &error = collector.errors.front();
  auto place = dyn_cast<FileLineColLoc>(error.getLocation());
  bool hasLine = place && place.getLine() > 0;
  return {"",
          (hasLine ? "line " + std::to_string(place.getLine()) + ": " : "") +
              error.str()};
}

static Conversion printWithTool(const ConversionQuery &query) {
  llvm::Expected<ProgramResult> output = runTool(
      query.tool, {"--allow-unregistered-dialect", "--mlir-print-debuginfo"},
      query.input);
  if (!output)
    return {"", llvm::toString(output.takeError())};
  if (output->ending != ProgramResult::Succeeded)
    return {"", output->failure};
  if (StringRef(output->out).trim().empty())
    return {"", "the project's tool printed nothing"};
  return {std::move(output->out)};
}

Conversion answer(const ConversionQuery &query, Toolchain &toolchain) {
  if (!query.tool.empty())
    return printWithTool(query);
  // An earlier slice may have given a named struct another body.
  toolchain.renewContext();
  MLIRContext &context = toolchain.contextFor(query.input.size());
  ErrorCollector collector(&context);
  FallbackAsmResourceMap resources;
  StringRef input = query.input;
  input.consume_front(kByteOrderMark);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      input, ParserConfig(&context, /*verifyAfterParse=*/false, &resources),
      query.path);
  if (!module)
    return failureOf(collector);

  bool isValid = succeeded(verify(*module));
  Conversion result = isValid ? Conversion() : failureOf(collector);
  llvm::raw_string_ostream out(result.output);
  if (!query.toBytecode) {
    // An op's own printer may crash on what the verifier refuses.
    OpPrintingFlags flags;
    flags.enableDebugInfo().assumeVerified().printGenericOpForm(!isValid);
    AsmState state(*module, flags, nullptr, &resources);
    module->print(out, state);
  } else if (isValid && failed(writeBytecodeToFile(
                            *module, out, BytecodeWriterConfig(resources)))) {
    return failureOf(collector);
  }
  return result;
}

} // namespace llvmlsp
