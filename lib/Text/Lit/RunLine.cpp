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
  struct Expansion {
    std::string text;
    std::string doubt;
    size_t steps = 0;
  };

  void add(const ScriptLine &line) {
    auto [name, value] = StringRef(line.text).split('=');
    name = name.trim();
    if (!name.starts_with("%{") || !name.ends_with("}"))
      return;
    auto [entry, isNew] = values.try_emplace(name, Definition{"", line.line});
    entry->second.value = value.trim();
    if (isNew != (line.keyword == kDefine))
      doubt =
          isNew
              ? "only lit's configuration can have defined '" + name.str() + "'"
              : "lit refuses the second definition of '" + name.str() + "'";
  }

  /// Returns nothing if the names refer to each other in a circle, or make a
  /// line that is too long for any real test.
  std::optional<Expansion> expand(StringRef text) const {
    Expansion result = {.doubt = doubt};
    return append(text, 0, ~0U, result) ? std::optional(result) : std::nullopt;
  }

private:
  struct Definition {
    std::string value;
    /// The line of the first definition, which decides when lit replaces it.
    unsigned line = 0;
  };

  /// `text` is the value of a name that was first defined on `line`.
  bool append(StringRef text, unsigned depth, unsigned line,
              Expansion &result) const {
    constexpr size_t kDeepest = 32, kMostSteps = 1 << 16;
    while (!text.empty()) {
      if (depth > kDeepest || ++result.steps > kMostSteps)
        return false;
      StringRef name =
          text.starts_with("%{") ? text.take_front(text.find('}') + 1) : "";
      if (auto found = values.find(name); found != values.end()) {
        if (found->second.line > line)
          result.doubt = "'" + name.str() +
                         "' is used by an earlier definition, which lit "
                         "expands only if it is so configured";
        if (!append(found->second.value, depth + 1, found->second.line, result))
          return false;
        text = text.substr(name.size());
        continue;
      }
      // What is left of it would be taken for one of lit's own names.
      if (text.starts_with("%%") && text.size() > 2 &&
          StringRef("sSptTb/{").contains(text[2]))
        result.doubt = "'" + text.take_front(3).str() + "' is not followed";
      result.text += text.front();
      text = text.drop_front(text.starts_with("%%") ? 2 : 1);
    }
    return true;
  }

  llvm::StringMap<Definition> values;
  /// Why lit may refuse the definitions so far.
  std::string doubt;
};

RunLine follow(const ScriptLine &written, const Definitions &definitions) {
  std::optional<Definitions::Expansion> command =
      definitions.expand(written.text);
  RunLine run = {
      .range = written.range,
      .line = written.line,
      .command = StringRef(command ? command->text : written.text).trim().str(),
      .doubt = command ? command->doubt : ""};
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
    if (each.keyword == kMustFail &&
        llvm::any_of(llvm::split(each.text, ','), [](StringRef condition) {
          return condition.trim() == "*" || condition.trim() == "true";
        }))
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
