#include "Base/UpstreamMessages.h"
#include "Import/IrFile.h"
#include "Import/Losses.h"
#include "Messages/Progress.h"
#include "Parse/Toolchain.h"
#include "Queries/Answers.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

constexpr StringRef kNothingSelected =
    "the selection touches no function or global";

/// Places a message by its line or, in bitcode, by the name of its function.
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

/// Places a message of the form "what is wrong: the IR at fault", with
/// `separator` between the two parts.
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

/// Fills in the warnings and the note of `result`, which has its text.
void describeLosses(const IrFile &file, const TracedImport &import,
                    Imported &result) {
  currentProgress = {Progress::Translating};
  RoundTrip roundTrip = import.translateBack(result.text);
  std::string fault;
  llvm::raw_string_ostream out(fault);
  if (!roundTrip.module || llvm::verifyModule(*roundTrip.module, &out)) {
    if (!roundTrip.errors.empty())
      fault = roundTrip.errors.front().str();
    result.warnings = {
        {"the result does not translate back to LLVM IR" +
         (fault.empty() ? "" : ": " + fault.substr(0, fault.find('\n')))}};
    return;
  }

  Losses losses = findLosses(*file.module, roundTrip);
  for (const Loss &loss : losses.harmful) {
    std::string text = "the import drops " + loss.what;
    if (loss.count > 1)
      text += llvm::formatv(", here and in {0} more place{1}", loss.count - 1,
                            loss.count > 2 ? "s" : "");
    result.warnings.push_back(placed(file, loss.first, std::move(text)));
  }
  std::ranges::stable_sort(result.warnings, {}, &ImportMessage::line);
  if (!losses.harmless.empty())
    result.note = "the import drops these, which cannot change what the code "
                  "does: " +
                  llvm::join(losses.harmless, ", ");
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
  if (query.selection && original.module->global_values().empty())
    return {.error = ImportMessage{kNothingSelected.str()}};

  // A named struct keeps the first body that a context has seen for it, and no
  // other query should meet the dialect that traces the import.
  toolchain.renewContext();
  llvm::scope_exit renew([&] { toolchain.renewContext(); });
  llvm::LLVMContext copyContext;
  IrFile copy(query.bytes, copyContext);
  narrow(copy);
  TracedImport import(*original.module, std::move(copy.module),
                      toolchain.context());
  if (!import.module)
    return {.error = placedByExcerpt(original, import.error, ": ")};

  Imported result;
  llvm::raw_string_ostream out(result.text);
  // Debug info lives in locations, which are otherwise only noise.
  bool hasDebugInfo = !original.module->debug_compile_units().empty();
  import.module->print(
      out,
      mlir::OpPrintingFlags().assumeVerified().enableDebugInfo(hasDebugInfo));
  if (!result.text.ends_with('\n'))
    out << '\n';
  describeLosses(original, import, result);
  return result;
}

Imported answer(const ImportQuery &query, Toolchain &toolchain) {
  Imported inContext = importLines(query, toolchain);
  if (!inContext.error || !query.selection ||
      inContext.error->text == kNothingSelected)
    return inContext;
  // The text around the selection may not be LLVM IR at all, as in a log.
  StringRef text = query.bytes;
  std::string lineBreaks(text.take_front(query.selection->begin).count('\n'),
                         '\n');
  Imported alone =
      importLines({lineBreaks + query.selection->in(text).str()}, toolchain);
  return alone.error && upstream::isAboutUndefinedName(alone.error->text)
             ? inContext
             : alone;
}

} // namespace llvmlsp
