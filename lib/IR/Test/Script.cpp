#include "Test/Script.h"

#include "Lit/ToolCalls.h"

namespace llvmlsp {
namespace {

/// Where a command's streams lead. An empty path stands for the pipe or, for
/// stderr, the console.
struct Streams {
  struct Target {
    std::string path = {};
    bool appends = false;
  };

  std::string input;
  Target out, err;
  /// Its stderr leads where its stdout does.
  bool areMerged = false;
  /// Its stderr leads to the pipe, and its stdout to a file.
  bool pipesErr = false;

  static llvm::Expected<Streams> of(const ShellCommand &command,
                                    const TestFiles &files);
};

llvm::Expected<Streams> Streams::of(const ShellCommand &command,
                                    const TestFiles &files) {
  Streams streams;
  for (const auto &[written, target] : command.redirections) {
    llvm::Expected<std::string> path = files.substitute(target);
    if (!path)
      return path.takeError();
    StringRef kind = written;
    kind.consume_front("1");
    if (kind == "<") {
      streams.input = *path;
    } else if (kind == "2>&" && target == "1") {
      streams.areMerged = true;
    } else if (kind == "2>" || kind == "2>>") {
      streams.err = {*path, kind == "2>>"};
      streams.areMerged = streams.pipesErr = false;
    } else if (kind == ">" || kind == ">>" || kind == "&>") {
      // An earlier `2>&1` has taken the stdout of that moment.
      streams.pipesErr = streams.areMerged;
      streams.areMerged = kind == "&>";
      streams.out = {*path, kind == ">>"};
    } else {
      return llvm::createStringError("'" + kind + target + "' is not followed");
    }
  }
  return streams;
}

llvm::Error write(TestFiles &files, const Streams::Target &target,
                  TestData data) {
  if (target.appends) {
    llvm::Expected<TestData> before = files.read(target.path);
    if (!before)
      return before.takeError();
    data = {before->bytes + data.bytes};
  }
  return files.write(target.path, std::move(data));
}

/// Returns the failures of a command, given what `not` expects of it.
std::vector<Finding> judge(const Invocation &call, StepResult &result) {
  StepResult::Ending expected = call.mustCrash  ? StepResult::Crashed
                                : call.mustFail ? StepResult::Failed
                                                : StepResult::Succeeded;
  if (result.ending == expected)
    return {};
  if (result.ending == StepResult::Crashed || expected == StepResult::Succeeded)
    return std::move(result.failures);
  return StepResult::failure("'" + call.program + "' is expected to " +
                             (call.mustCrash ? "crash" : "fail") +
                             ", and does not")
      .failures;
}

/// Our FileCheck, `diff` and `count` give a verdict, but not the real ones'
/// words.
llvm::Error refuseUseOfMessages(const ShellPipeline &pipeline) {
  for (const ShellCommand &command : pipeline.commands) {
    Invocation call(command);
    bool isRead =
        &command != &pipeline.commands.back() ||
        llvm::any_of(command.redirections, [](const Redirection &each) {
          return each.kind.ends_with('>') && each.target != "/dev/null";
        });
    if (isRead &&
        llvm::is_contained({"FileCheck", "diff", "count"}, call.program))
      return llvm::createStringError("it uses what '" + call.program +
                                     "' prints");
  }
  return llvm::Error::success();
}

} // namespace

llvm::Expected<TestProgram>
TestScript::programOf(const ShellCommand &command) const {
  Invocation call(command);
  for (StringRef starter :
       ArrayRef(command.words).drop_back(call.arguments.size()))
    if (starter.contains('='))
      return llvm::createStringError("it sets '" + starter +
                                     "' in the environment");
  if (call.program == "mlir-opt" ||
      (!query.tool.empty() && callsTool(call, query.tool)))
    return runOptStep;
  if (call.program == "mlir-translate")
    return runTranslateStep;
  if (call.program == "FileCheck")
    return runFileCheckStep;
  if (TestProgram utility = findUtility(call.program))
    return utility;
  return llvm::createStringError(
      "'" + call.program + "' is not built in" +
      (call.program.trim("%{}").ends_with("opt") && call.program != "opt"
           ? "; name it as 'tool' in a project file that is trusted"
           : ""));
}

TestScript::Failures TestScript::runCommand(const ShellCommand &command,
                                            TestData &pipe) {
  Invocation call(command);
  llvm::Expected<Streams> streams = Streams::of(command, files);
  if (!streams)
    return streams.takeError();
  // As in a shell, the file is empty before the command starts.
  if (!streams->out.path.empty() && !streams->out.appends)
    if (llvm::Error error = files.write(streams->out.path, {}))
      return error;
  TestStep step = {query,
                   toolchain,
                   files,
                   line,
                   toolOutputs,
                   {},
                   std::exchange(pipe, {}),
                   streams->areMerged};
  for (StringRef word : call.arguments)
    if (llvm::Error error =
            files.substitute(word).moveInto(step.arguments.emplace_back()))
      return error;
  if (!streams->input.empty())
    if (llvm::Error error = files.read(streams->input).moveInto(step.input))
      return error;
  step.input.name = kStdin;

  llvm::Expected<StepResult> result = llvm::cantFail(programOf(command))(step);
  if (!result)
    return result.takeError();
  if (doubt.empty())
    doubt = result->doubt;
  std::vector<Finding> failures = judge(call, *result);
  if (call.program != "FileCheck" && (!line.fileCheck || !failures.empty())) {
    line.output = failures.empty() || result->err.empty() ? result->out.bytes
                                                          : result->err;
    line.fileCheck.reset();
    line.matches.clear();
  }

  if (streams->out.path.empty())
    pipe = std::move(result->out);
  else if (llvm::Error error =
               write(files, streams->out, std::move(result->out)))
    return error;
  if (streams->pipesErr)
    pipe = {std::move(result->err)};
  else if (!streams->err.path.empty())
    if (llvm::Error error =
            write(files, streams->err, {std::move(result->err)}))
      return error;
  return failures;
}

/// The commands take turns. As with lit's `pipefail`, any of them can fail the
/// pipeline; those after it would only repeat that failure.
TestScript::Failures TestScript::runPipeline(const ShellPipeline &pipeline) {
  TestData pipe;
  for (const ShellCommand &command : pipeline.commands)
    if (Failures failures = runCommand(command, pipe);
        !failures || !failures->empty())
      return failures;
  return std::vector<Finding>();
}

TestScript::Failures TestScript::runAll(ArrayRef<ShellPipeline> pipelines) {
  // Nothing is run for a line that cannot be followed to its end.
  for (const ShellPipeline &pipeline : pipelines) {
    if (pipeline.joint == "&")
      return llvm::createStringError("it starts a program in the background");
    for (const ShellCommand &command : pipeline.commands)
      if (llvm::Error error = programOf(command).takeError())
        return error;
    if (llvm::Error error = refuseUseOfMessages(pipeline))
      return error;
  }
  std::vector<Finding> failures;
  std::string checked;
  for (const ShellPipeline &pipeline : pipelines) {
    if (pipeline.joint == (failures.empty() ? "||" : "&&"))
      continue;
    if (llvm::Error error = runPipeline(pipeline).moveInto(failures))
      return error;
    if (Invocation(pipeline.commands.back()).program == "FileCheck")
      checked = line.lowered;
  }
  if (!checked.empty() && query.purpose != TestQuery::PassLog)
    line.lowered = std::move(checked);
  return failures;
}

RunLineResult TestScript::follow(const RunLine &written) {
  line = {written.range, written.line};
  doubt.clear();
  line.reason = written.fault.empty() ? written.doubt : written.fault;
  if (line.reason.empty())
    line.reason =
        llvm::toString(runAll(written.pipelines).moveInto(line.failures));
  if (!line.failures.empty())
    line.verdict = RunLineResult::Failed;
  if (!line.reason.empty() || (!line.failures.empty() && !doubt.empty()))
    line.skip(line.reason.empty() ? doubt : line.reason);
  // A later line must not read what this one should have replaced.
  if (line.verdict == RunLineResult::Skipped &&
      StringRef(written.command).contains_insensitive("%t"))
    files.forgetAll();

  for (Finding &failure : line.failures) {
    if (!failure.range.empty()) {
      failure.note(written.range, "the RUN line that fails");
      continue;
    }
    failure.range = written.range;
    for (Note &note : failure.notes)
      note.range = written.range;
  }
  return std::move(line);
}

} // namespace llvmlsp
