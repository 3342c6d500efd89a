// This file reports unknown-dialect, and the syntax error for a type or an
// attribute whose dialect is unknown only because of a typo.
#include "Base/Spelling.h"
#include "Findings/UnknownDialects.h"
#include "Parse/ForeignNames.h"
#include "Parse/TokenFinder.h"
#include "Parse/Toolchain.h"
#include "Rules/Toolchain/Toolchain.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

/// Returns the offset after the brackets that open at `offset`.
Offset endOfBody(StringRef text, Offset offset) {
  Lexer lexer(text, offset);
  int depth = 0;
  Token token;
  do {
    token = lexer.nextCode();
    depth += token.is('<') - token.is('>');
  } while (depth > 0 && !token.is(Token::End));
  return token.end();
}

/// Returns the names of the types and attributes in `range` whose dialects are
/// unknown, or that extend a known one. Only such a dialect knows what the text
/// in their brackets means.
SmallVector<Token> foreignNamesIn(StringRef text, Range range,
                                  mlir::MLIRContext &context) {
  text = text.take_front(range.end);
  SmallVector<Token> names;
  TokenFinder finder(text.substr(range.begin));
  // Two searches for one character are much faster than one for either.
  size_t type = text.find('!', range.begin),
         attribute = text.find('#', range.begin);
  auto nextFrom = [&](size_t from) {
    type = type < from ? text.find('!', from) : type;
    attribute = attribute < from ? text.find('#', from) : attribute;
    return std::min(type, attribute);
  };
  for (size_t at = range.begin; (at = nextFrom(at)) != StringRef::npos; ++at) {
    StringRef rest = text.substr(at + 1);
    StringRef dialect = rest.take_while(
        [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; });
    rest = rest.substr(dialect.size());
    // Otherwise it is an alias, or the number of a result.
    bool namesDialect = !dialect.empty() && !llvm::isDigit(dialect.front()) &&
                        (rest.starts_with('.') || rest.starts_with('<'));
    if (!namesDialect || dialect == "llvm" ||
        (context.getOrLoadDialect(dialect) &&
         !isExtensionName(Lexer(text, at).next(), context)))
      continue;
    if (std::optional<Token> name = finder.tokenStartingAt(at - range.begin)) {
      name->offset = at;
      names.push_back(*name);
      if (text.substr(name->end()).starts_with('<'))
        at = endOfBody(text, name->end()) - 1;
    }
  }
  return names;
}

/// Returns what `name` is a typo of: one of the LLVM dialect's without its
/// prefix, or one of a known dialect's with a typo in the prefix.
std::optional<std::string> meantName(const Token &name,
                                     mlir::MLIRContext &context) {
  auto [prefix, mnemonic] = name.text.drop_front().split('.');
  auto spelling = [&, mnemonic = name.text.contains('.') ? mnemonic : prefix](
                      StringRef dialect) {
    return (dialect + "." + mnemonic).str();
  };
  auto existsIn = [&](StringRef dialect) {
    return isRegistered(name.kind, spelling(dialect), context);
  };
  if (!name.text.contains('.'))
    return existsIn("llvm")
               ? std::optional(name.text.front() + spelling("llvm"))
               : std::nullopt;
  std::optional<StringRef> dialect = misspeltDialect(prefix, context, existsIn);
  return dialect ? std::optional(name.text.front() + spelling(*dialect))
                 : std::nullopt;
}

/// The parser may have refused an op because of one of its `slips`.
void dropParseErrorsBeside(ArrayRef<Token> slips, Reporter &reporter) {
  std::vector<Finding> &findings = reporter.item().findings;
  if (std::ranges::count(findings, Code::Syntax, &Finding::code) == 0)
    return;
  Range range = reporter.segment().range;
  SyntaxTree tree(range.in(reporter.slice.text).str(), range.begin,
                  Fields::Skipped);
  llvm::DenseSet<uint64_t> ops;
  for (const Token &slip : slips)
    ops.insert(tree.opToBlame(slip.offset));
  std::erase_if(findings, [&](const Finding &error) {
    return error.code == Code::Syntax &&
           ops.contains(tree.opToBlame(error.range.begin));
  });
}

void reportSlip(Reporter &reporter, const Token &name,
                const std::string &meant) {
  reporter
      .report(Code::Syntax, name.range(),
              "'" + name.text + "' is in no known dialect" +
                  didYouMean({meant}))
      .offer("Change to '" + meant + "'", {{name.range(), meant}});
}

} // namespace

void reportUnknownDialects(Reporter &reporter, ArrayRef<Range> opNames,
                           Toolchain &toolchain) {
  const Slice &slice = reporter.slice;
  llvm::DenseSet<std::pair<size_t, StringRef>> reported;
  auto reportOnce = [&](Range name, StringRef qualified) {
    StringRef dialect = qualified.split('.').first;
    if (reported.insert({reporter.segmentIndex(), dialect}).second)
      reporter.report(Code::UnknownDialect, name,
                      toolchain.context().getOrLoadDialect(dialect)
                          ? unknownExtensionMessage(dialect)
                          : unknownDialectMessage(dialect));
  };
  for (Range name : opNames) {
    reporter.enter(slice.segmentIndexAt(name.begin));
    reportOnce(name, name.in(slice.text));
  }

  mlir::MLIRContext &context = toolchain.context();
  llvm::StringMap<std::optional<std::string>> meantNames;
  for (auto [index, segment] : llvm::enumerate(slice.segments)) {
    if (segment.role != Segment::Subject && segment.role != Segment::Alias)
      continue;
    SmallVector<Token> slips;
    for (const Token &name :
         foreignNamesIn(slice.text, segment.range, context)) {
      reporter.enter(index);
      auto [meant, isNew] = meantNames.try_emplace(name.text);
      if (isNew)
        meant->second = meantName(name, context);
      if (meant->second)
        slips.push_back(name);
      else
        reportOnce(name.range(), name.text.drop_front());
    }
    if (!slips.empty())
      dropParseErrorsBeside(slips, reporter);
    for (const Token &slip : slips)
      reportSlip(reporter, slip, *meantNames.at(slip.text));
  }
}

} // namespace llvmlsp
