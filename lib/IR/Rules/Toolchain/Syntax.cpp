#include "Base/Spelling.h"
#include "Parse/Toolchain.h"
#include "Rules/Toolchain/Toolchain.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

/// The parser points at a token, or just past the last one that made sense.
/// Then the wrong one is the next, unless the line ends first.
Range tokenRangeAt(StringRef text, Offset offset) {
  offset = std::min<size_t>(offset, text.size());
  Lexer lexer(text, lineStartAt(text, offset));
  Range last = Range::sized(offset, 0);
  for (Token token = lexer.nextCode(); !token.is(Token::End);
       token = lexer.nextCode()) {
    if (token.startsLine && !last.empty())
      break;
    last = token.range();
    if (token.end() > offset)
      break;
  }
  return last;
}

/// The op that `name` is a slip for. Only its own dialect is searched, so that
/// the answer does not depend on which others happen to be loaded.
std::optional<std::string> nearestOp(StringRef name,
                                     mlir::MLIRContext &context) {
  auto [prefix, rest] = name.split('.');
  bool hasDialect = name.contains('.');
  std::optional<StringRef> dialect =
      hasDialect ? nearestName(prefix, context.getAvailableDialects(), 1)
                 : "llvm";
  if (!dialect || !context.getOrLoadDialect(*dialect))
    return std::nullopt;

  // `getRegisteredOperationsByDialect` loses ops once several dialects are
  // loaded.
  SmallVector<StringRef> candidates;
  for (mlir::RegisteredOperationName op : context.getRegisteredOperations())
    if (op.getDialectNamespace() == *dialect)
      candidates.push_back(op.stripDialect());
  if (hasDialect && *dialect != prefix &&
      (dialect->size() < 4 || !llvm::is_contained(candidates, rest)))
    return std::nullopt; // More likely a dialect of the user's own.
  std::optional<StringRef> op =
      nearestName(hasDialect ? rest : name, candidates);
  return op ? std::optional((*dialect + "." + *op).str()) : std::nullopt;
}

void explainUnknownOp(Finding &finding, StringRef text, Toolchain &toolchain) {
  StringRef message = finding.message;
  bool isUnknownDialect = message.contains("' not found for custom op");
  if (!isUnknownDialect && !message.contains("' is unknown"))
    return;

  // MLIR adds a list of dialects that depends on what was parsed before.
  finding.notes.clear();
  StringRef name = finding.range.in(text);
  if (name.ends_with(".") && name.count('.') == 1) {
    finding.message = ("expected the name of an op after '" + name + "'").str();
    return;
  }
  if (std::optional<std::string> meant =
          nearestOp(name, toolchain.contextFor(0))) {
    finding.message = llvm::formatv(
        "custom op '{0}' is unknown; did you mean '{1}'?", name, *meant);
    finding.offer("Change to '" + *meant + "'", {{finding.range, *meant}});
  } else if (!name.contains('.')) {
    finding.message =
        llvm::formatv("expected an op, but '{0}' is in no dialect", name);
  } else if (isUnknownDialect) {
    finding.code = Code::UnknownDialect;
    finding.message = llvm::formatv(
        "dialect '{0}' is not registered, so the custom syntax of '{1}' cannot "
        "be read and this item is not checked; the generic form can be",
        name.split('.').first, name);
  }
}

/// An item that ends too early takes the start of the next one with it.
bool mayComeFromBefore(const Slice &slice, Offset offset) {
  size_t index = slice.segmentIndexAt(offset);
  Offset begin = slice.segments[index].code.begin;
  return index > 0 && offset <= Lexer(slice.text, begin).next().end();
}

} // namespace

void reportParseError(Reporter &reporter, const ParseError &error,
                      Toolchain &toolchain) {
  const Slice &slice = reporter.slice;
  Offset offset = error.offset.value_or(0);
  bool involvesOtherItem = llvm::any_of(error.notes, [&](const auto &note) {
    return slice.segmentIndexAt(note.first) != slice.segmentIndexAt(offset);
  });
  if (!error.offset || involvesOtherItem || mayComeFromBefore(slice, offset))
    reporter.markUnclear();

  const Segment &last = slice.segments.back();
  if (last.unclosed && offset >= last.code.end) {
    Range bracket = tokenRangeAt(slice.text, *last.unclosed);
    reporter.fail(Code::Syntax, bracket,
                  "this '" + bracket.in(slice.text) + "' is never closed");
    return;
  }

  // It has read past an alias before it finds that there is none of that name.
  if (StringRef(error.message).starts_with("undefined symbol alias"))
    --offset;
  Finding &finding = reporter.fail(
      Code::Syntax, tokenRangeAt(slice.text, offset), error.message);
  for (const auto &[at, message] : error.notes)
    finding.note(tokenRangeAt(slice.text, at), message);
  explainUnknownOp(finding, slice.text, toolchain);
}

} // namespace llvmlsp
