#include "CheckLines/StrayChecks.h"

#include "Base/Search.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

static bool startsWithPrefix(const TestChecks &test, StringRef word) {
  return llvm::any_of(test.calls, [&](const FileCheckCall &call) {
    return llvm::any_of(call.options.prefixes, [&](StringRef prefix) {
      return word.starts_with(prefix);
    });
  });
}

std::vector<StrayComment> findStrayComments(const TestChecks &test) {
  StringRef text = test.text;
  std::vector<Offset> read;
  for (const FileCheckCall &call : test.calls) {
    size_t before = read.size();
    for (const CheckDirective &check : call.checks)
      read.push_back(check.prefix.begin);
    std::inplace_merge(read.data(), read.data() + before,
                       read.data() + read.size());
  }

  std::vector<StrayComment> found;
  ArrayRef<Offset> ahead = read;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    ahead = ahead.drop_while([&](Offset each) { return each < begin; });
    if (!ahead.empty() && ahead.front() < end)
      continue;
    StringRef line = text.slice(begin, end).rtrim();
    size_t slashes = findWord(line, "//");
    // After an odd number of quotes, the slashes are in a string.
    if (slashes == StringRef::npos ||
        line.take_front(slashes).count('"') % 2 != 0)
      continue;
    StringRef comment = line.substr(slashes).ltrim('/').ltrim(" \t");
    StringRef word = comment.take_while(isPrefixCharacter);
    StringRef rest = comment.substr(word.size());
    if (word.empty() || !llvm::isAlpha(word.front()))
      continue;
    if (rest.starts_with(":") || rest.starts_with("{LITERAL}:") ||
        startsWithPrefix(test, word))
      found.push_back({Range::sized(word.data() - text.data(), word.size()),
                       Range::sized(rest.data() - text.data(), rest.size())});
  }
  return found;
}

SmallVector<VariableMention, 2> variablesOf(const StrayComment &comment,
                                            StringRef text) {
  StringRef rest = comment.rest.in(text);
  if (rest.starts_with_insensitive("{LITERAL}"))
    return {};
  // The comment may lack its colon, so it gets one in front of `rest`.
  std::string line = (":" + rest).str();
  SmallVector<VariableMention, 2> mentions;
  if (std::optional<CheckDirective> check = readCheckAt(line, {0, 0}))
    mentions = check->variables;
  for (VariableMention &each : mentions)
    each.name = each.name.shifted(comment.rest.begin - 1);
  return mentions;
}

} // namespace llvmlsp
