#include "Base/Spelling.h"
#include "Base/UpstreamMessages.h"
#include "Parse/OpGuesses.h"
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

void explainUnknownOp(Finding &finding, StringRef text, Toolchain &toolchain,
                      MlirVersion version) {
  if (!upstream::isAboutUnknownOp(finding.message))
    return;

  // MLIR adds a list of dialects that depends on what was parsed before.
  finding.notes.clear();
  StringRef name = finding.range.in(text);
  if (name.ends_with(".") && name.count('.') == 1) {
    finding.message = ("expected the name of an op after '" + name + "'").str();
    return;
  }
  std::vector<OpGuess> guesses =
      guessOps(text, finding.range, toolchain, version);
  SmallVector<StringRef> names;
  for (const OpGuess &guess : guesses) {
    names.push_back(guess.name);
    if (!guess.edits.empty())
      finding.offer("Change to '" + guess.name + "'", guess.edits);
  }
  if (!names.empty()) {
    finding.message =
        llvm::formatv("custom op '{0}' is unknown{1}", name, didYouMean(names));
  } else if (!name.contains('.')) {
    finding.message =
        llvm::formatv("expected an op, but '{0}' is in no dialect", name);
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
                      Toolchain &toolchain, MlirVersion version) {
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

  // The parser has read past an alias before it finds that there is none of
  // that name.
  if (upstream::isAboutUndefinedAlias(error.message))
    --offset;
  Finding &finding = reporter.fail(
      Code::Syntax, tokenRangeAt(slice.text, offset), error.message);
  for (const auto &[at, message] : error.notes)
    finding.note(tokenRangeAt(slice.text, at), message);
  explainUnknownOp(finding, slice.text, toolchain, version);
}

} // namespace llvmlsp
