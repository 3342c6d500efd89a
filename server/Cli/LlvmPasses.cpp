#include "Cli/LlvmPasses.h"

#include "Base/Printable.h"
#include "Log/Comparison.h"
#include "Log/Explained.h"
#include "Syntax/OpKinds.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

namespace {

void printChange(ArrayRef<LlvmStep> steps, size_t number) {
  llvm::outs() << "--- before pass " << number << "\n+++ pass " << number
               << ", " << steps[number].pass << '\n';
  Comparison::ofLines(steps[number - 1].text, steps[number].text)
      .print(llvm::outs());
}

void printChangeAsJson(ArrayRef<LlvmStep> steps, size_t number,
                       StringRef function) {
  llvm::json::OStream out(llvm::outs(), /*IndentSize=*/2);
  out.object([&] {
    out.attributeObject("dump",
                        [&] { writeStep(out, steps, number, function); });
    Comparison::ofLines(steps[number - 1].text, steps[number].text).write(out);
  });
  llvm::outs() << '\n';
}

/// Returns the step for a number, "last", or the last run of a pass. Returns 0
/// if there is none.
size_t numberOf(ArrayRef<LlvmStep> steps, StringRef name) {
  size_t number = steps.size() - 1;
  if (name == "last" || llvm::to_integer(name, number))
    return number < steps.size() ? number : 0;
  while (number > 0 && steps[number].pass != name && steps[number].name != name)
    --number;
  return number;
}

void printList(const LlvmPasses &passes, StringRef function,
               const PassesRequest &request) {
  ArrayRef<LlvmStep> steps = passes.steps;
  auto countIn = [&](size_t number) {
    return StringRef(steps[number].text).count(*request.find);
  };
  std::vector<size_t> numbers;
  for (size_t number = 1; number < steps.size(); ++number)
    if (!request.find || countIn(number - 1) != countIn(number))
      numbers.push_back(number);
  if (!request.isJson) {
    for (size_t number : numbers)
      llvm::outs() << llvm::formatv(
          "{0,5}  {1}{2}\n", number, steps[number].pass,
          request.find ? llvm::formatv(" ({0} to {1})", countIn(number - 1),
                                       countIn(number))
                             .str()
                       : "");
    return;
  }
  llvm::json::OStream out(llvm::outs(), /*IndentSize=*/2);
  out.object([&] {
    out.attribute("passesOf", "llvm");
    out.attributeArray("dumps", [&] {
      for (size_t number : numbers)
        out.object([&] {
          writeStep(out, steps, number, function);
          if (request.find) {
            out.attribute("countBefore", countIn(number - 1));
            out.attribute("countAfter", countIn(number));
          }
        });
    });
    if (passes.fate)
      out.attribute("fate", llvm::json::Object{
                                {"dump", passes.fate->step},
                                {"message", jsonText(passes.fate->message)}});
  });
  llvm::outs() << '\n';
}

} // namespace

ExitStatus runLlvmPasses(Workspace &workspace, const ModuleOptions &options,
                         const PassesRequest &request) {
  llvm::Expected<ModuleInput> input = ModuleInput::open(workspace, options);
  if (!input)
    return complain(llvm::toString(input.takeError()));
  const Document &document = input->file.document();
  std::optional<Offset> op;
  if (request.line) {
    op = document.lineStart(*request.line - 1);
    input->symbol = *op < document.size() ? document.nodeAt(*op) : nullptr;
  }
  if (!input->symbol || !isFunctionOp(input->symbol->item.opName()))
    return complain("LLVM's passes are shown for one function: give "
                    "--function, or a --line within one");

  TranslationScope scope = moduleAt(input->file, input->symbol->offset());
  LlvmPassesQuery query =
      passesQuery(input->file, *input->symbol, scope, options.levelOr(2), op);
  LlvmPasses passes = input->ask(scope, query);
  passes.status.omissions.clear();
  if (ExitStatus status = input->report(passes.status); status != kDone)
    return status;

  if (op && !passes.fate)
    passes.fate = historyOfNoOp();
  size_t number = request.diff ? numberOf(passes.steps, *request.diff) : 0;
  if (request.diff && number == 0)
    return complain("'" + *request.diff + "' is none of the " +
                    Twine(passes.steps.size() - 1) +
                    " passes of LLVM's that changed it");
  if (input->log && !request.isJson)
    llvm::outs() << llvm::formatv(
        "LLVM's passes, not the log's: -O{0} on @{1} as it is in dump {2}\n",
        options.levelOr(2), printable(*query.source.symbol),
        input->log->dump().number);

  if (request.diff) {
    if (request.isJson)
      printChangeAsJson(passes.steps, number, *query.source.symbol);
    else
      printChange(passes.steps, number);
  } else if (passes.fate && !request.isJson) {
    llvm::outs() << printable(passes.fate->message) << '\n';
    if (passes.fate->step > 0)
      printChange(passes.steps, passes.fate->step);
  } else {
    printList(passes, *query.source.symbol, request);
  }
  return kDone;
}

} // namespace llvmlsp
