#include "Lit/ToolCalls.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace llvmlsp {
namespace {

/// What one pipeline of a `RUN:` line tells about the tool's passes.
struct Candidate {
  /// The first of the best kind is taken.
  enum Kind : uint8_t { Plain, MustFail, OtherInput, Unrelated };

  Kind kind = Unrelated;
  ToolCalls calls = {};

  static Candidate faulty(Kind kind, const Twine &reason) {
    return {kind, {{}, reason.str()}};
  }
};

class Finder {
public:
  Finder(StringRef tool, StringRef part)
      : tool(llvm::sys::path::filename(tool)), part(part) {}

  Candidate judge(const RunLine &line) const {
    if (!line.fault.empty() && StringRef(line.command).contains(tool))
      return Candidate::faulty(Candidate::Plain, line.fault);
    Candidate best;
    for (const ShellPipeline &pipeline : line.pipelines)
      if (Candidate each = judge(pipeline); each.kind < best.kind)
        best = std::move(each);
    return best;
  }

private:
  bool readsOurText(const Invocation &call) const {
    auto isOurs = [&](StringRef word) {
      return part.empty() ? namesTest(word)
                          : word.consume_back(part) &&
                                (word.empty() || word.ends_with("/"));
    };
    return isOurs(call.input) || llvm::any_of(call.arguments, isOurs);
  }

  Candidate judge(const ShellPipeline &pipeline) const {
    SmallVector<Invocation, 4> all(pipeline.commands.begin(),
                                   pipeline.commands.end());
    const Invocation &source = all.front();
    ArrayRef<Invocation> calls = ArrayRef(all).drop_until(
        [&](const Invocation &call) { return callsTool(call, tool); });
    if (calls.empty())
      return isUnexpanded(source.program) && readsOurText(source) &&
                     source.program.ends_with_insensitive("opt")
                 ? unknownWord(Candidate::OtherInput, source.program)
                 : Candidate();
    if (!readsOurText(source))
      return Candidate::faulty(Candidate::OtherInput,
                               "it gives '" + tool + "' another file");
    Candidate::Kind kind =
        calls.front().mustFail ? Candidate::MustFail : Candidate::Plain;
    for (const Invocation &before : ArrayRef(all).drop_back(calls.size()))
      if (before.program != "cat" || before.arguments.size() > 1)
        return Candidate::faulty(Candidate::OtherInput,
                                 "'" + tool + "' reads the output of '" +
                                     before.program + "'");

    Candidate result = {kind};
    for (const Invocation &call : calls) {
      if (!callsTool(call, tool))
        break;
      if (const auto *word = llvm::find_if(call.arguments, isUnexpanded);
          word != call.arguments.end())
        return unknownWord(kind, *word);
      result.calls.arguments.push_back(call.arguments);
    }
    return result;
  }

  static Candidate unknownWord(Candidate::Kind kind, StringRef word) {
    return Candidate::faulty(kind, "the test does not say what '" + word +
                                       "' stands for");
  }

  StringRef tool;
  StringRef part;
};

} // namespace

bool callsTool(const Invocation &call, StringRef tool) {
  // A configuration often names a tool such as `shop-opt` `%shop_opt`.
  return llvm::equal(
      call.program.trim("%{}"), llvm::sys::path::filename(tool),
      [](char a, char b) { return a == b || (a == '_' && b == '-'); });
}

bool isUnexpanded(StringRef word) {
  static const llvm::Regex path("^%([/:]?[sSptT]([^a-zA-Z]|$)|\\{/?[sSpt]:)");
  return word.find_first_of("$`@") == 0 ||
         (word.starts_with("%") && !path.match(word));
}

ToolCalls findToolCalls(ArrayRef<RunLine> lines, StringRef tool,
                        StringRef part) {
  Finder finder(tool, part);
  Candidate best;
  for (const RunLine &line : lines)
    if (Candidate each = finder.judge(line); each.kind < best.kind) {
      best = std::move(each);
      if (std::string &fault = best.calls.fault; !fault.empty())
        fault = ("cannot follow the RUN line on line " + Twine(line.line) +
                 ": " + fault)
                    .str();
    }
  return best.calls;
}

} // namespace llvmlsp
