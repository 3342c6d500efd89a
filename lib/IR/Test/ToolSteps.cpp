// The steps that run `mlir-opt`, the project's tool or `mlir-translate`.
#include "Base/Printable.h"
#include "Base/UpstreamMessages.h"
#include "Messages/Bytecode.h"
#include "Test/BuiltInTools.h"
#include "Test/PassLog.h"
#include "Test/Step.h"
#include "Translate/ProjectTool.h"
#include "Translate/ToolPasses.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace llvmlsp {
namespace {

/// A tool's command line. We read and write its files, so the tool gets only
/// its options.
struct ToolCall {
  std::vector<std::string> options;
  TestData input;
  std::string outputPath = "-";
  /// Its messages go among its output.
  bool mergesStreams = false;

  StringRef messagesOf(const StepResult &result) const {
    return mergesStreams ? result.out.bytes : result.err;
  }

  static llvm::Expected<ToolCall> of(const TestStep &step);
};

llvm::Expected<ToolCall> ToolCall::of(const TestStep &step) {
  ToolCall call;
  std::optional<StringRef> inputPath;
  for (ArrayRef<std::string> words = step.arguments; !words.empty();) {
    StringRef word = words.consume_front();
    auto [name, value] = word.ltrim('-').split('=');
    bool isOption = word.starts_with("-") && word != "-";
    bool takesNext = !word.contains('=') && !words.empty();
    if (isOption && name == "o")
      call.outputPath = takesNext ? words.consume_front() : value;
    else if (isOption && takesNext && (name == "pass-pipeline" || name == "p"))
      call.options.push_back(word.str() + "=" + words.consume_front());
    else if (isOption ||
             (word != "-" && !word.starts_with("/") && word != step.query.path))
      call.options.push_back(word.str());
    else if (std::exchange(inputPath, word))
      return llvm::createStringError("the tool is given more than one file");
  }
  call.mergesStreams = step.mergesStreams && call.outputPath == "-";
  if (llvm::Error error =
          step.read(inputPath.value_or("-")).moveInto(call.input))
    return error;
  return call;
}

void noteTool(RunLineResult &line, std::string tool) {
  if (!llvm::is_contained(line.tools, tool))
    line.tools.push_back(std::move(tool));
}

/// Returns `text` as a tool would have printed it, had it been given `input` by
/// its name instead of on stdin.
std::string withFileName(std::string text, const TestData &input) {
  // A name in bytecode cannot change its length.
  if (StringRef(input.bytes).contains(kStdin) || isMlirBytecode(text))
    return text;
  SmallVector<StringRef> pieces;
  StringRef(text).split(pieces, kStdin);
  return llvm::join(pieces, input.name);
}

llvm::Expected<StepResult> fromBuiltIn(TestStep &step, StringRef tool,
                                       const TestData &input,
                                       BuiltInResult ran) {
  StringRef said = ran.err.empty() ? ran.out : ran.err;
  if (ran.ending == BuiltInResult::OverLimit)
    return llvm::createStringError(
        "the built-in " + tool +
        " needs more time or memory than a worker has");
  if (ran.ending == BuiltInResult::Exited)
    return llvm::createStringError(
        "the built-in " + tool +
        " refuses its options: " + upstream::faultOfCommandLine(said));
  if (ran.ending == BuiltInResult::Failed && upstream::isAboutUnknownPass(said))
    return llvm::createStringError("the built-in " + tool + " lacks a pass: " +
                                   upstream::faultOfPipeline(said));
  // MLIR opens the file of a location only to quote its line.
  auto needed = llvm::find_if(ran.refusedPaths, [&](const std::string &path) {
    return !StringRef(input.bytes).contains('"' + path + "\":") &&
           upstream::fileOfChunk(path).first != input.name && path != kStdin;
  });
  std::string doubt = needed == ran.refusedPaths.end()
                          ? ""
                          : "the built-in " + tool.str() + " has asked for '" +
                                *needed + "', which its sandbox refuses";
  // After `not`, such a failure would pass for the one that is meant.
  if (!doubt.empty() && ran.ending != BuiltInResult::Succeeded)
    return llvm::createStringError(doubt);

  step.line.usesBuiltInTool = true;
  noteTool(step.line, "built-in " + tool.str() + " " LLVM_VERSION_STRING);
  return StepResult{
      .ending = ran.ending == BuiltInResult::Succeeded ? StepResult::Succeeded
                : ran.ending == BuiltInResult::Failed  ? StepResult::Failed
                                                       : StepResult::Crashed,
      .out = {std::move(ran.out)},
      .err = std::move(ran.err),
      .doubt = std::move(doubt)};
}

uint64_t keyOf(const ToolCall &call) {
  std::string essence = llvm::join(call.options, StringRef("\0", 1)) +
                        (call.mergesStreams ? "&" : "|");
  // Any comment may be the marker that such an option names.
  bool hasOwnMarker = StringRef(essence).contains("split-input-file=");
  for (StringRef line : llvm::split(call.input.bytes, '\n')) {
    bool isRead = hasOwnMarker || !call.input.shiftToTest ||
                  !line.ltrim().starts_with("//") ||
                  line.contains("expected-") || line.contains("// ---");
    (essence += isRead ? line : "//") += '\n';
  }
  return llvm::xxh3_64bits(essence);
}

ProgramResult runOrRecall(TestStep &step, const ToolCall &call) {
  uint64_t key = keyOf(call);
  auto earlier =
      std::ranges::find(step.query.earlierOutputs, key, &ToolOutput::key);
  bool isKnown = earlier != step.query.earlierOutputs.end();
  step.toolOutputs.hasEarlier |= isKnown;
  ProgramResult ran = isKnown
                          ? ProgramResult{.ending = ProgramResult::Succeeded,
                                          .out = earlier->text}
                          : askToRun({.program = step.query.tool,
                                      .arguments = call.options,
                                      .input = call.input.bytes,
                                      .mergesStreams = call.mergesStreams});
  if (ran.ending == ProgramResult::Succeeded && ran.err.empty())
    step.toolOutputs.all.push_back({key, ran.out});
  return ran;
}

llvm::Expected<StepResult> runProjectTool(TestStep &step,
                                          const ToolCall &call) {
  const std::string &tool = step.query.tool;
  if (llvm::Error error = refuseOptionsThatNameFiles(tool, call.options))
    return error;
  if (llvm::Error error = refusePipelinesThatNameFiles(tool, call.input.bytes))
    return error;
  ProgramResult ran = runOrRecall(step, call);
  if (ran.ending > ProgramResult::Crashed)
    return llvm::createStringError("the project's tool '" + tool + "' " +
                                   ran.failure);
  noteTool(step.line, tool);
  return StepResult{
      .ending = ran.ending == ProgramResult::Succeeded ? StepResult::Succeeded
                : ran.ending == ProgramResult::Failed  ? StepResult::Failed
                                                       : StepResult::Crashed,
      .out = {withFileName(std::move(ran.out), call.input)},
      .err = withFileName(std::move(ran.err), call.input)};
}

/// Puts a tool's errors on the test's text, if that is what it has read.
std::vector<Finding> failuresOf(StringRef tool, const StepResult &result,
                                StringRef said, const TestData &input) {
  std::vector<Finding> errors =
      errorsIn(said, input.bytes, input.name, /*elsewhere=*/{});
  for (Finding &error : errors) {
    error.code = Code::FileCheck;
    error.message = (tool + " fails: " + error.message).str();
    if (input.shiftToTest && !error.range.empty())
      error.shift(*input.shiftToTest);
    else
      error = {error.code, {}, error.message};
  }
  if (result.ending == StepResult::Crashed || errors.empty()) {
    // An error need not have a line and a column.
    StringRef error = said.split(": error: ").second;
    StringRef first =
        (error.empty() ? said : error).ltrim().split('\n').first.rtrim();
    errors.push_back(
        {Code::FileCheck,
         {},
         (tool +
          (result.ending == StepResult::Crashed ? " crashes" : " fails") +
          (first.empty() || !errors.empty() ? ""
                                            : ": " + shortened(first, 200)))
             .str()});
  }
  return errors;
}

llvm::Expected<StepResult> finish(TestStep &step, StringRef tool,
                                  const ToolCall &call, StepResult result) {
  if (result.ending != StepResult::Succeeded)
    result.failures =
        failuresOf(tool, result, call.messagesOf(result), call.input);
  if (call.outputPath == "-")
    return result;
  TestData written = std::exchange(result.out, {});
  if (step.mergesStreams)
    result.out.bytes = std::exchange(result.err, "");
  if (result.ending == StepResult::Succeeded)
    if (llvm::Error error =
            step.files.write(call.outputPath, std::move(written)))
      return error;
  return result;
}

void adaptToPurpose(const TestQuery &query, ToolCall &call) {
  if (query.purpose == TestQuery::PassLog)
    askForDumps(call.options);
  if (query.purpose != TestQuery::Origins)
    return;
  llvm::append_values(call.options, "--mlir-print-debuginfo",
                      "--mlir-print-local-scope",
                      "--mlir-pretty-debuginfo=false");
  // We can read the project's own ops in this form only.
  if (!query.tool.empty())
    call.options.emplace_back("--mlir-print-op-generic");
  if (call.input.shiftToTest) {
    call.input.bytes = withoutLocations(call.input.bytes);
    // The locations name the test in this way, whatever its path or its part.
    call.input.name = "%s";
  }
}

} // namespace

llvm::Expected<StepResult> runOptStep(TestStep &step) {
  llvm::Expected<ToolCall> call = ToolCall::of(step);
  if (!call)
    return call.takeError();
  adaptToPurpose(step.query, *call);
  bool isBuiltIn = step.query.tool.empty();
  llvm::Expected<StepResult> result =
      isBuiltIn ? fromBuiltIn(step, "mlir-opt", call->input,
                              runMlirOpt(step.toolchain, call->options,
                                         call->input.bytes, call->input.name,
                                         call->mergesStreams))
                : runProjectTool(step, *call);
  if (!result)
    return result;
  if (step.query.purpose == TestQuery::PassLog)
    appendToPassLog(step.line.lowered, call->messagesOf(*result),
                    result->ending == StepResult::Crashed);
  else if (result->ending == StepResult::Succeeded && !call->mergesStreams &&
           !isMlirBytecode(result->out.bytes))
    step.line.lowered = result->out.bytes;
  return finish(
      step, isBuiltIn ? "mlir-opt" : llvm::sys::path::filename(step.query.tool),
      *call, std::move(*result));
}

llvm::Expected<StepResult> runTranslateStep(TestStep &step) {
  llvm::Expected<ToolCall> call = ToolCall::of(step);
  if (!call)
    return call.takeError();
  BuiltInResult ran =
      runMlirTranslate(call->options, call->input.bytes, call->mergesStreams);
  for (std::string *text : {&ran.out, &ran.err})
    *text = withFileName(std::move(*text), call->input);
  llvm::Expected<StepResult> result =
      fromBuiltIn(step, "mlir-translate", call->input, std::move(ran));
  if (!result)
    return result;
  return finish(step, "mlir-translate", *call, std::move(*result));
}

} // namespace llvmlsp
