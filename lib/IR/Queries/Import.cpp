#include "mlir/Target/LLVMIR/Import.h"

#include "Messages/Progress.h"
#include "Parse/Errors.h"
#include "Parse/Toolchain.h"
#include "Queries/Answers.h"
#include "Translate/ImportLosses.h"
#include "Translate/IrFile.h"
#include "Translate/Translation.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

/// By its line or, in bitcode, by the name of its function.
ImportMessage placed(const IrFile &file, const llvm::Value *place,
                     std::string text) {
  if (!place)
    return {std::move(text)};
  unsigned line = file.lineOf(*place);
  if (const auto *instruction = llvm::dyn_cast<llvm::Instruction>(place))
    place = instruction->getFunction();
  return {line ? std::move(text)
               : llvm::formatv("in @{0}: {1}", place->getName(), text).str(),
          line};
}

/// For "what is wrong: the IR at fault", with `separator` between the two.
ImportMessage placedByExcerpt(const IrFile &file, StringRef message,
                              StringRef separator) {
  auto [problem, excerpt] = message.split(separator);
  excerpt = excerpt.split('\n').first.trim();
  return placed(file, file.find(excerpt),
                (problem + (excerpt.empty() ? "" : ": ") + excerpt).str());
}

std::optional<ImportMessage> findFault(const IrFile &file) {
  if (!file.module)
    return ImportMessage{
        file.error.getMessage().str(),
        static_cast<uint32_t>(std::max(file.error.getLineNo(), 0)),
        static_cast<uint32_t>(file.error.getColumnNo() + 1)};
  std::string faults;
  llvm::raw_string_ostream out(faults);
  if (llvm::verifyModule(*file.module, &out))
    return placedByExcerpt(file, faults, "\n");
  return std::nullopt;
}

std::vector<ImportMessage> describeLosses(const IrFile &file,
                                          mlir::ModuleOp module) {
  currentProgress = {Progress::Translating};
  auto [context, roundTrip, errors] = translateAsIs(module);
  if (!roundTrip || llvm::verifyModule(*roundTrip))
    return {{"the result does not translate back to LLVM IR" +
             (errors.empty() ? "" : ": " + errors.front().str())}};

  std::vector<ImportMessage> warnings;
  for (const Loss &loss : findLosses(*file.module, *roundTrip)) {
    std::string text = "the import drops " + loss.what;
    if (loss.count > 1)
      text += llvm::formatv(", here and in {0} more place{1}", loss.count - 1,
                            loss.count > 2 ? "s" : "");
    warnings.push_back(placed(file, loss.first, std::move(text)));
  }
  std::ranges::stable_sort(warnings, {}, &ImportMessage::line);
  return warnings;
}

} // namespace

static Imported importLines(const ImportQuery &query, Toolchain &toolchain) {
  currentProgress = {Progress::Compiling};
  llvm::LLVMContext originalContext;
  auto narrow = [&](IrFile &file) {
    auto lineAt = [&](Offset offset) {
      return StringRef(query.bytes).take_front(offset).count('\n') + 1;
    };
    if (file.module && query.selection)
      file.keepOnly(lineAt(query.selection->begin),
                    lineAt(query.selection->end - 1));
  };
  IrFile original(query.bytes, originalContext);
  narrow(original);
  if (std::optional<ImportMessage> fault = findFault(original))
    return {.error = std::move(fault)};

  // A named struct keeps the first body that a context has seen for it.
  toolchain.renewContext();
  mlir::MLIRContext &context = toolchain.contextFor(query.bytes.size());
  ErrorCollector collector(&context);
  // The importer destroys its input, so it gets a copy.
  llvm::LLVMContext copyContext;
  IrFile copy(query.bytes, copyContext);
  narrow(copy);
  mlir::OwningOpRef<mlir::ModuleOp> module = mlir::translateLLVMIRToModule(
      std::move(copy.module), &context, /*emitExpensiveWarnings=*/false);
  if (!module || failed(mlir::verify(*module)))
    return {.error = placedByExcerpt(original,
                                     collector.errors.empty()
                                         ? "MLIR's importer refuses this"
                                         : collector.errors.front().str(),
                                     ": ")};

  Imported result;
  llvm::raw_string_ostream out(result.text);
  // Debug info lives in locations, which are otherwise only noise.
  bool hasDebugInfo = !original.module->debug_compile_units().empty();
  module->print(out, mlir::OpPrintingFlags().assumeVerified().enableDebugInfo(
                         hasDebugInfo));
  if (!result.text.ends_with('\n'))
    out << '\n';
  result.warnings = describeLosses(original, *module);
  return result;
}

Imported answer(const ImportQuery &query, Toolchain &toolchain) {
  Imported inContext = importLines(query, toolchain);
  if (!inContext.error || !query.selection)
    return inContext;
  // What is around it may be no LLVM IR at all, as in a log.
  StringRef text = query.bytes;
  std::string lineBreaks(text.take_front(query.selection->begin).count('\n'),
                         '\n');
  Imported alone =
      importLines({lineBreaks + query.selection->in(text).str()}, toolchain);
  return alone.error && StringRef(alone.error->text).contains("undefined")
             ? inContext
             : alone;
}

} // namespace llvmlsp
