#include "CheckLines/TestChecks.h"

#include "Base/Search.h"
#include "Document/Parts.h"
#include "Lit/ToolCalls.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

constexpr size_t kLargestTest = limits::kMebibyte;
/// Each call with other prefixes reads the text again.
constexpr size_t kMostBytesOfAllCalls = 4 * limits::kMebibyte;

constexpr StringRef kFileCheck = "FileCheck";

bool readsAlike(const FileCheckCall &a, const FileCheckCall &b) {
  auto key = [](const FileCheckCall &call) {
    const FileCheckOptions &options = call.options;
    return std::tie(call.range, call.isExact, options.prefixes,
                    options.commentPrefixes, options.definitions,
                    options.implicitCheckNots, options.scopesVariables);
  };
  return key(a) == key(b);
}

void shiftCheck(CheckDirective &check, Offset by) {
  for (Range *range : {&check.prefix, &check.name, &check.pattern})
    *range = range->shifted(by);
  for (PatternPiece &piece : check.pieces)
    piece.range = piece.range.shifted(by);
  for (VariableMention &mention : check.variables)
    mention.name = mention.name.shifted(by);
}

class CallFinder {
public:
  CallFinder(const Document &document, TestChecks &test) : test(test) {
    for (const Node *node = document.hasParts() ? document.firstNode()
                                                : nullptr;
         node; node = node->next()) {
      if (node->item.startsPart)
        parts.push_back({partNameAt(document, node->offset()).str(),
                         Range::sized(node->range().end, 0)});
      else if (!parts.empty())
        parts.back().range.end += node->item.text.size();
    }
  }

  void read(const RunLine &line) {
    test.runLines.push_back(line.range);
    if (!line.fault.empty())
      return readLoosely(line);
    for (const ShellPipeline &pipeline : line.pipelines)
      for (const ShellCommand &command : pipeline.commands)
        readCommand(line, Invocation(command),
                    &command == &pipeline.commands.back());
  }

private:
  void readCommand(const RunLine &line, const Invocation &call, bool isLast) {
    auto namesFileCheck = [](StringRef word) {
      return word.contains_insensitive(kFileCheck);
    };
    if (namesFileCheck(call.program)) {
      // The program's name may have a version, as `FileCheck-22` does.
      bool isPlain = call.program.rtrim("-0123456789") == kFileCheck &&
                     !StringRef(line.command).contains("FILECHECK_OPTS");
      test.hasAllPrefixes &= isPlain;
      return addCall(line, call.arguments, isPlain && !call.mustFail);
    }
    // A substitution at the end of a pipeline may well end in FileCheck.
    StringRef name = call.program.rtrim('}');
    if (llvm::any_of(call.arguments, namesFileCheck) ||
        (isLast && isUnexpanded(call.program) && !name.ends_with("opt") &&
         !name.ends_with("translate")))
      test.hasAllPrefixes = false;
  }

  /// A line with an `%if` still shows enough to colour its checks.
  void readLoosely(const RunLine &line) {
    test.hasAllPrefixes = false;
    SmallVector<StringRef> all;
    llvm::SplitString(line.command, all);
    for (ArrayRef<StringRef> rest = all; !rest.empty();) {
      if (rest.consume_front() != kFileCheck)
        continue;
      ArrayRef<StringRef> words = rest.take_until([](StringRef word) {
        return word == "%}" || word.find_first_of("|&;<>") == 0;
      });
      addCall(line, std::vector<std::string>(words.begin(), words.end()),
              false);
    }
  }

  void addCall(const RunLine &line, std::vector<std::string> words,
               bool isExact) {
    bool isKnown = std::erase_if(words, isUnexpanded) == 0;
    std::optional<FileCheckOptions> options =
        llvm::expectedToOptional(FileCheckOptions::parse(words));
    std::optional<Range> range =
        options ? rangeOfFile(options->checkFile) : std::nullopt;
    if (!range) {
      // Any other file than a neighbour of the test may be made from it.
      StringRef file = options ? StringRef(options->checkFile) : "";
      test.hasAllPrefixes &= file.starts_with("%S/") || file.starts_with("%p/");
      return;
    }
    for (StringRef prefix : options->prefixes)
      isKnown &= llvm::all_of(prefix, isPrefixCharacter);
    test.hasAllPrefixes &= isKnown;
    for (StringRef definition : options->definitions)
      isExact &= !definition.starts_with("%");

    FileCheckCall call = {std::move(*options), *range, line.line,
                          isExact && isKnown};
    if (llvm::none_of(test.calls, std::bind_front(readsAlike, std::cref(call))))
      test.calls.push_back(std::move(call));
  }

  std::optional<Range> rangeOfFile(StringRef file) const {
    if (namesTest(file))
      return Range::sized(0, test.text.size());
    if (file.starts_with("%S/") || file.starts_with("%p/"))
      return std::nullopt;
    // Of the parts `a.mlir` and `b/a.mlir`, the longer name is the one meant.
    const TestPart *best = nullptr;
    for (const TestPart &part : parts)
      if ((file == part.name || file.ends_with("/" + part.name)) &&
          (!best || part.name.size() > best->name.size()))
        best = &part;
    return best ? std::optional(best->range) : std::nullopt;
  }

  TestChecks &test;
  std::vector<TestPart> parts;
};

} // namespace

TestChecks readTestChecks(const Document &document) {
  if (document.size() > kLargestTest)
    return {};
  std::string head = document.text({0, std::min(document.size(), kHeadOfTest)});
  if (findWord(head, kFileCheck) == StringRef::npos)
    return {};

  TestChecks test;
  test.text = document.text();
  CallFinder finder(document, test);
  size_t bytes = 0;
  for (const RunLine &line : readRunLines(test.text)) {
    size_t before = test.calls.size();
    finder.read(line);
    for (const FileCheckCall &call : llvm::drop_begin(test.calls, before))
      bytes += call.range.size();
    if (bytes > kMostBytesOfAllCalls)
      return {};
  }
  for (FileCheckCall &call : test.calls) {
    call.checks = readChecks(call.range.in(test.text), call.options);
    if (call.range.begin != 0)
      for (CheckDirective &check : call.checks)
        shiftCheck(check, call.range.begin);
  }
  return test;
}

} // namespace llvmlsp
