#include "Lit/RunLine.h"

#include "Base/Search.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace llvmlsp {
namespace {

constexpr StringRef kRun = "RUN:", kDefine = "DEFINE:", kRedefine = "REDEFINE:",
                    kEnd = "END.", kMustFail = "XFAIL:",
                    kRequires = "REQUIRES:", kUnsupported = "UNSUPPORTED:";

/// A keyword and the rest of its line, or of several lines that continue.
struct ScriptLine {
  StringRef keyword;
  Range range;
  unsigned line = 0;
  std::string text;

  bool isUnfinished() const { return text.ends_with('\\'); }
};

std::string withLineNumbers(StringRef text, int64_t line) {
  static const llvm::Regex pattern("%\\(line( *([-+]) *([0-9]{1,9}))?\\)");
  std::string result;
  for (SmallVector<StringRef, 4> parts; pattern.match(text, &parts);) {
    int64_t distance = 0;
    llvm::to_integer(parts[3], distance, 10);
    size_t begin = parts[0].data() - text.data();
    result += text.take_front(begin);
    result += std::to_string(line + (parts[2] == "-" ? -distance : distance));
    text = text.substr(begin + parts[0].size());
  }
  return result + text.str();
}

void addOrContinue(std::vector<ScriptLine> &script, ScriptLine next) {
  if (script.empty() || script.back().keyword != next.keyword ||
      !script.back().isUnfinished())
    return script.push_back(std::move(next));
  ScriptLine &last = script.back();
  StringRef start = StringRef(last.text).drop_back();
  last.text = next.keyword == kRun
                  ? start.str() + next.text
                  : (start.rtrim() + " " + StringRef(next.text).ltrim()).str();
  last.range.end = next.range.end;
}

/// A keyword counts anywhere on a line, and takes the rest of that line.
std::vector<ScriptLine> scriptOf(StringRef text) {
  constexpr std::array<StringRef, 8> kKeywords = {
      kRun,      kDefine,   kRedefine,    kEnd,
      kMustFail, kRequires, kUnsupported, "ALLOW_RETRIES:"};
  std::array<size_t, kKeywords.size()> places = {};
  for (auto [place, keyword] : llvm::zip(places, kKeywords))
    place = findWord(text, keyword);

  std::vector<ScriptLine> script;
  unsigned line = 1;
  for (size_t end = 0;;) {
    size_t *first = std::ranges::min_element(places);
    size_t begin = *first;
    if (begin == StringRef::npos)
      return script;
    StringRef keyword = kKeywords[first - places.data()];
    line += text.slice(end, begin).count('\n');
    end = std::min(text.find('\n', begin), text.size());
    StringRef rest = text.slice(begin + keyword.size(), end).rtrim();
    if (keyword == kEnd && rest.empty())
      return script;
    addOrContinue(script,
                  {keyword, Range::sized(begin, keyword.size() + rest.size()),
                   line, withLineNumbers(rest, line)});
    for (auto [place, each] : llvm::zip(places, kKeywords))
      place = place < end ? findWord(text, each, end) : place;
  }
}

/// The names that a test has defined so far.
class Definitions {
public:
  void add(const ScriptLine &definition) {
    auto [name, value] = StringRef(definition.text).split('=');
    name = name.trim();
    if (name.starts_with("%{") && name.ends_with("}"))
      values[name] = value.trim().str();
  }

  /// Returns nothing if the names refer to each other in a circle, or make a
  /// line that is too long for any real test.
  std::optional<std::string> expand(StringRef text) const {
    std::string result;
    size_t steps = 0;
    return append(text, 0, steps, result) ? std::optional(result)
                                          : std::nullopt;
  }

private:
  bool append(StringRef text, unsigned depth, size_t &steps,
              std::string &result) const {
    constexpr size_t kDeepest = 32, kMostSteps = 1 << 16;
    while (!text.empty()) {
      if (depth > kDeepest || ++steps > kMostSteps)
        return false;
      StringRef name =
          text.starts_with("%{") ? text.take_front(text.find('}') + 1) : "";
      if (auto found = values.find(name); found != values.end()) {
        if (!append(found->second, depth + 1, steps, result))
          return false;
        text = text.substr(name.size());
        continue;
      }
      result += text.front();
      text = text.drop_front(text.starts_with("%%") ? 2 : 1);
    }
    return true;
  }

  llvm::StringMap<std::string> values;
};

RunLine follow(const ScriptLine &written, const Definitions &definitions) {
  std::optional<std::string> command = definitions.expand(written.text);
  RunLine run = {written.range, written.line,
                 StringRef(command ? *command : written.text).trim().str()};
  if (!command) {
    run.fault = "it is too long, or a definition refers to itself";
  } else if (written.isUnfinished()) {
    run.fault = "it ends in '\\', but no line continues it";
  } else if (StringRef(run.command).contains("%if ")) {
    run.fault = "only lit's configuration can decide its '%if'";
  } else if (llvm::Error error =
                 parseShellLine(run.command).moveInto(run.pipelines)) {
    run.fault = llvm::toString(std::move(error));
  }
  return run;
}

} // namespace

std::vector<RunLine> readRunLines(StringRef text) {
  std::vector<RunLine> lines;
  Definitions definitions;
  for (const ScriptLine &each : scriptOf(text)) {
    if (each.keyword == kRun)
      lines.push_back(follow(each, definitions));
    else if (each.keyword == kDefine || each.keyword == kRedefine)
      definitions.add(each);
  }
  return lines;
}

TestConditions readConditions(StringRef text) {
  TestConditions conditions;
  for (const ScriptLine &each : scriptOf(text))
    if (each.keyword == kMustFail && StringRef(each.text).trim() == "*")
      conditions.mustFail = true;
    else if (conditions.undecided.empty() &&
             llvm::is_contained({kMustFail, kRequires, kUnsupported},
                                each.keyword))
      conditions.undecided = each.keyword;
  return conditions;
}

Invocation::Invocation(const ShellCommand &command) : arguments(command.words) {
  for (bool isStarter = true; isStarter && !arguments.empty();) {
    StringRef word = arguments.consume_front();
    program = llvm::sys::path::filename(word);
    mustFail ^= word == "not";
    mustCrash |= word == "--crash";
    // `env -u NAME` unsets a variable.
    if (word == "-u" && !arguments.empty())
      arguments.consume_front();
    isStarter = word == "not" || word == "env" || word.starts_with("-") ||
                word.contains('=');
  }
  for (const Redirection &each : command.redirections)
    if (each.kind == "<")
      input = each.target;
}

bool Invocation::hasOption(StringRef name) const {
  return llvm::any_of(arguments, [&](StringRef word) {
    return word.starts_with("-") && word.ltrim('-').split('=').first == name;
  });
}

bool anyInvocation(ArrayRef<RunLine> lines,
                   function_ref<bool(const Invocation &)> isWanted) {
  for (const RunLine &line : lines)
    for (const ShellPipeline &pipeline : line.pipelines)
      for (const ShellCommand &command : pipeline.commands)
        if (isWanted(Invocation(command)))
          return true;
  return false;
}

bool namesTest(StringRef word) {
  return llvm::is_contained({"%s", "%/s", "%{s:real}", "%{/s:real}"}, word);
}

} // namespace llvmlsp
