#include "Lit/Shell.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

struct ShellToken {
  enum Kind : uint8_t { Word, Redirects, Pipe, Joint };

  Kind kind;
  std::string text;
};

std::optional<ShellToken> takeOperator(StringRef &rest) {
  // A longer operator stands before those that it starts with.
  constexpr std::pair<StringRef, ShellToken::Kind> kOperators[] = {
      {"||", ShellToken::Joint},     {"|", ShellToken::Pipe},
      {"&&", ShellToken::Joint},     {"&>", ShellToken::Redirects},
      {"&", ShellToken::Joint},      {";", ShellToken::Joint},
      {">&", ShellToken::Redirects}, {">>", ShellToken::Redirects},
      {">", ShellToken::Redirects},  {"<&", ShellToken::Redirects},
      {"<", ShellToken::Redirects}};
  StringRef descriptor = rest.take_while(llvm::isDigit);
  for (auto [spelling, kind] : kOperators)
    if (rest.substr(descriptor.size()).starts_with(spelling) &&
        (descriptor.empty() || StringRef("<>").contains(spelling.front()))) {
      StringRef whole = rest.take_front(descriptor.size() + spelling.size());
      rest = rest.substr(whole.size());
      return ShellToken{kind, whole.str()};
    }
  return std::nullopt;
}

llvm::Expected<std::string> takeWord(StringRef &rest) {
  std::string word;
  char quote = 0;
  for (; !rest.empty(); rest = rest.drop_front()) {
    char c = rest.front();
    if (!quote && (llvm::isSpace(c) || StringRef("|&;<>").contains(c)))
      break;
    if (quote ? c == quote : c == '"' || c == '\'') {
      quote = quote ? 0 : c;
      continue;
    }
    bool escapes =
        c == '\\' && rest.size() > 1 &&
        (!quote || (quote == '"' && StringRef("\"\\$").contains(rest[1])));
    rest = rest.drop_front(escapes);
    word += rest.front();
  }
  if (quote)
    return llvm::createStringError("a quote is never closed");
  return word;
}

llvm::Expected<std::vector<ShellToken>> tokensOf(StringRef rest) {
  std::vector<ShellToken> tokens;
  while (!(rest = rest.ltrim()).empty()) {
    if (std::optional<ShellToken> token = takeOperator(rest)) {
      tokens.push_back(std::move(*token));
      continue;
    }
    llvm::Expected<std::string> word = takeWord(rest);
    if (!word)
      return word.takeError();
    tokens.push_back({ShellToken::Word, std::move(*word)});
  }
  return tokens;
}

llvm::Expected<ShellCommand> takeCommand(ArrayRef<ShellToken> &rest) {
  auto isNext = [&](ShellToken::Kind kind) {
    return !rest.empty() && rest.front().kind == kind;
  };
  if (!isNext(ShellToken::Word))
    return llvm::createStringError(
        "a command is missing " +
        (rest.empty() ? "at its end" : "before '" + rest.front().text + "'"));
  ShellCommand command;
  while (isNext(ShellToken::Word) || isNext(ShellToken::Redirects)) {
    const ShellToken &token = rest.consume_front();
    if (token.kind == ShellToken::Word)
      command.words.push_back(token.text);
    else if (isNext(ShellToken::Word))
      command.redirections.push_back({token.text, rest.consume_front().text});
    else
      return llvm::createStringError("a file is missing after '" + token.text +
                                     "'");
  }
  return command;
}

} // namespace

llvm::Expected<std::vector<ShellPipeline>> parseShellLine(StringRef line) {
  llvm::Expected<std::vector<ShellToken>> tokens = tokensOf(line);
  if (!tokens)
    return tokens.takeError();
  std::vector<ShellPipeline> pipelines(!tokens->empty());
  for (ArrayRef<ShellToken> rest = *tokens; !pipelines.empty();) {
    llvm::Expected<ShellCommand> command = takeCommand(rest);
    if (!command)
      return command.takeError();
    pipelines.back().commands.push_back(std::move(*command));
    if (rest.empty())
      break;
    if (const ShellToken &next = rest.consume_front();
        next.kind == ShellToken::Joint)
      pipelines.push_back({next.text, {}});
  }
  return pipelines;
}

} // namespace llvmlsp
