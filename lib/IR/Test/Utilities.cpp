// The small programs that tests use beside the tools.
#include "Test/Step.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {
namespace {

/// Returns the arguments that are no options. It is an error if there is an
/// option other than the `harmless` ones, or if `count` is given and differs.
llvm::Expected<SmallVector<StringRef>>
operandsOf(const TestStep &step, StringRef program,
           ArrayRef<StringRef> harmless, std::optional<size_t> count = {}) {
  SmallVector<StringRef> operands;
  for (StringRef word : step.arguments)
    if (word == "-" || !word.starts_with("-"))
      operands.push_back(word);
    else if (!llvm::is_contained(harmless, word.ltrim('-')))
      return llvm::createStringError("the built-in '" + program +
                                     "' has no option '" + word + "'");
  if (count && operands.size() != *count)
    return llvm::createStringError("the built-in '" + program + "' takes " +
                                   Twine(*count) + " operand" +
                                   (*count == 1 ? "" : "s"));
  return operands;
}

llvm::Expected<StepResult> doNothing(TestStep &) { return StepResult(); }

llvm::Expected<StepResult> runEcho(TestStep &step) {
  auto words = operandsOf(step, "echo", {});
  if (!words)
    return words.takeError();
  return StepResult{.out = {llvm::join(*words, " ") + "\n"}};
}

llvm::Expected<StepResult> runCat(TestStep &step) {
  auto paths = operandsOf(step, "cat", {});
  if (!paths)
    return paths.takeError();
  if (paths->empty())
    paths->push_back("-");
  TestData all;
  for (StringRef path : *paths) {
    llvm::Expected<TestData> each = step.read(path);
    if (!each)
      return each.takeError();
    all = paths->size() == 1 ? std::move(*each)
                             : TestData{all.bytes + each->bytes};
  }
  return StepResult{.out = std::move(all)};
}

llvm::Expected<StepResult> runRm(TestStep &step) {
  auto paths = operandsOf(step, "rm", {"f", "r", "rf", "fr"});
  if (!paths)
    return paths.takeError();
  auto hasFlag = [&](char flag) {
    return llvm::any_of(step.arguments, [&](StringRef word) {
      return word.starts_with("-") && word.contains(flag);
    });
  };
  for (StringRef path : *paths) {
    if (step.files.hasFolder(path) ? !hasFlag('r')
                                   : !hasFlag('f') && !step.files.hasFile(path))
      return llvm::createStringError("'rm' is given '" +
                                     llvm::sys::path::filename(path) +
                                     "', which no line has written as a file");
    step.files.remove(path);
  }
  return StepResult();
}

llvm::Expected<StepResult> runMkdir(TestStep &step) {
  auto paths = operandsOf(step, "mkdir", {"p"});
  if (!paths)
    return paths.takeError();
  for (StringRef path : *paths)
    step.files.makeFolder(path);
  return StepResult();
}

llvm::Expected<StepResult> runCount(TestStep &step) {
  auto wanted = operandsOf(step, "count", {}, 1);
  if (!wanted)
    return wanted.takeError();
  std::string lines = std::to_string(llvm::count(step.input.bytes, '\n'));
  return lines == wanted->front()
             ? StepResult()
             : StepResult::failure("'count' expects " + wanted->front() +
                                   " lines, and gets " + lines);
}

llvm::Expected<StepResult> runDiff(TestStep &step) {
  auto paths = operandsOf(step, "diff", {"u", "q"}, 2);
  TestData first, second;
  if (!paths)
    return paths.takeError();
  if (llvm::Error error = step.read(paths->front()).moveInto(first))
    return error;
  if (llvm::Error error = step.read(paths->back()).moveInto(second))
    return error;
  if (first.bytes == second.bytes)
    return StepResult();
  auto divergence = std::ranges::mismatch(first.bytes, second.bytes).in1;
  StepResult result = StepResult::failure(
      "'diff' finds a difference in line " +
      Twine(std::count(first.bytes.begin(), divergence, '\n') + 1));
  result.out.bytes = result.failures.front().message;
  return result;
}

/// Returns the name in a line such as `//--- name` or `#--- name`.
std::optional<StringRef> partNamedBy(StringRef line) {
  line = line.substr(line.starts_with("//") ? 2 : 1).rtrim("\r\n");
  return line.consume_front("--- ") ? std::optional(line) : std::nullopt;
}

llvm::Expected<StepResult> runSplitFile(TestStep &step) {
  auto paths =
      operandsOf(step, "split-file", {"leading-lines", "no-leading-lines"}, 2);
  TestData whole;
  if (llvm::Error error =
          paths ? step.read(paths->front()).moveInto(whole) : paths.takeError())
    return error;
  // An op's line is then its line in the test.
  bool keepsLines = step.query.purpose == TestQuery::Origins ||
                    llvm::any_of(step.arguments, [](StringRef word) {
                      return word.ltrim('-') == "leading-lines";
                    });

  std::vector<std::pair<StringRef, TestData>> parts;
  llvm::StringSet<> names;
  StringRef text = whole.bytes;
  for (size_t end = 0, number = 1; end < text.size(); ++number) {
    size_t begin =
        std::exchange(end, std::min(text.find('\n', end), text.size() - 1) + 1);
    std::optional<StringRef> name = partNamedBy(text.slice(begin, end));
    if (name &&
        (name->empty() || name->trim() != *name || !names.insert(*name).second))
      return StepResult::failure("'split-file' refuses the name '" + *name +
                                 "' on line " + Twine(number));
    if (name) {
      TestData part = {.bytes = std::string(keepsLines ? number : 0, '\n')};
      if (whole.shiftToTest)
        part.shiftToTest = *whole.shiftToTest + end - part.bytes.size();
      parts.emplace_back(*name, std::move(part));
    } else if (!parts.empty()) {
      parts.back().second.bytes += text.slice(begin, end);
    }
  }
  if (parts.empty())
    return StepResult::failure(
        "'split-file' finds no line such as '//--- name'");
  for (auto &[name, part] : parts) {
    std::string path = (paths->back() + "/" + name).str();
    step.files.makeFolder(llvm::sys::path::parent_path(path));
    if (llvm::Error error = step.files.write(path, std::move(part)))
      return error;
  }
  return StepResult();
}

} // namespace

TestProgram findUtility(StringRef name) {
  return llvm::StringSwitch<TestProgram>(name)
      .Case("true", doNothing)
      .Case("mkdir", runMkdir)
      .Case("echo", runEcho)
      .Case("cat", runCat)
      .Case("rm", runRm)
      .Case("count", runCount)
      .Case("diff", runDiff)
      .Case("split-file", runSplitFile)
      .Default(nullptr);
}

} // namespace llvmlsp
