#include "Log/SavedText.h"

#include "Findings/Finding.h"
#include "Log/DumpText.h"
#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

constexpr char kEscape = '\x1B';
constexpr size_t kNowhere = StringRef::npos;

/// Calls `visit` with the pieces of `line` between a terminal's escape
/// sequences, which ECMA-48 defines. MLIR itself never prints that byte.
static void forEachPiece(StringRef line, function_ref<void(StringRef)> visit) {
  for (size_t at = 0; (at = line.find(kEscape)) != kNowhere;) {
    visit(line.take_front(at));
    line = line.substr(at + 1);
    char lastInner = line.consume_front("[") ? '?' : '/';
    line = line.drop_while([&](char c) { return c >= ' ' && c <= lastInner; });
    if (!line.empty() && llvm::isPrint(line.front()))
      line = line.drop_front();
  }
  visit(line);
}

static StringRef withoutColours(StringRef line, std::string &storage) {
  if (!line.contains(kEscape))
    return line;
  storage.clear();
  forEachPiece(line, [&](StringRef piece) { storage += piece; });
  return storage;
}

/// Returns the column at which a header starts in a line without colours.
static size_t headerColumn(StringRef line) {
  if (isDumpHeader(line))
    return 0;
  size_t column = line.find("// -----// ");
  if (column == kNowhere || !isDumpHeader(line.substr(column)))
    return kNowhere;
  // A comment such as a CHECK line, or a string, only quotes a header.
  StringRef before = line.take_front(column);
  bool isInComment =
      before.ltrim().starts_with("//") || before.contains(" // ");
  bool isInString = before.find_first_of("\"'`") != kNowhere &&
                    !line.rtrim().ends_with("//----- //");
  return isInComment || isInString ? kNowhere : column;
}

size_t findHeaderLine(StringRef text) {
  std::string storage;
  // This search is a `memchr` for a letter that IR seldom has.
  std::string_view view = text;
  for (size_t at = 0; (at = view.find("IR Dump", at)) != kNowhere;) {
    size_t begin = text.find_last_of("\r\n", at) + 1;
    at = text.find_first_of("\r\n", at);
    if (headerColumn(withoutColours(text.slice(begin, at), storage)) !=
        kNowhere)
      return begin;
  }
  return kNowhere;
}

bool holdsLog(StringRef text) {
  text.consume_front(kByteOrderMark);
  size_t header = findHeaderLine(text);
  return header != kNowhere && !startsWithIr(text.take_front(header));
}

static StringRef dropNumber(StringRef text) {
  text = text.drop_while(llvm::isDigit);
  bool hasFraction =
      text.size() > 1 && text[0] == '.' && llvm::isDigit(text[1]);
  return hasFraction ? text.drop_front().drop_while(llvm::isDigit) : text;
}

/// Returns how many letters at the start of `text` are a word of a timestamp.
static size_t timeWordSize(StringRef text) {
  if (text.empty() || !llvm::isUpper(text.front()))
    return 0;
  StringRef word = text.take_while(llvm::isAlpha);
  return llvm::is_contained({"AM",  "PM",  "Mon", "Tue", "Wed", "Thu", "Fri",
                             "Sat", "Sun", "Jan", "Feb", "Mar", "Apr", "May",
                             "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"},
                            word)
             ? word.size()
             : 0;
}

/// Takes from both texts the start that they share. Any two numbers count as
/// the same, with their padding, since timestamps differ from line to line.
static void dropCommonStart(StringRef &prefix, StringRef &line) {
  auto startsWithDigit = [](StringRef text) {
    return !text.empty() && llvm::isDigit(text.front());
  };
  while (!prefix.empty() && !line.empty()) {
    StringRef first = prefix.ltrim(' '), second = line.ltrim(' ');
    if (startsWithDigit(first) && startsWithDigit(second)) {
      prefix = dropNumber(first);
      line = dropNumber(second);
    } else if (size_t size = timeWordSize(prefix);
               size > 0 && size == timeWordSize(line)) {
      prefix = prefix.drop_front(size);
      line = line.drop_front(size);
    } else if (prefix.front() == line.front()) {
      size_t same = std::max<size_t>(1, std::min(prefix.size() - first.size(),
                                                 line.size() - second.size()));
      prefix = prefix.drop_front(same);
      line = line.drop_front(same);
    } else {
      return;
    }
  }
}

/// Returns how many bytes of `line` are `prefix`, or 0 if the line lacks it. A
/// blank line may have lost the blanks at the end of its prefix.
static size_t prefixSize(StringRef prefix, StringRef line) {
  StringRef rest = line;
  dropCommonStart(prefix, rest);
  bool hasPrefix =
      prefix.empty() || (prefix.trim().empty() && rest.trim().empty());
  return hasPrefix ? line.size() - rest.size() : 0;
}

/// What stands before a header is the prefix of all lines, and then perhaps
/// other output. The IR that follows has only the prefix, and is not indented.
static StringRef prefixOf(StringRef beforeHeader, StringRef body) {
  std::string storage;
  auto unsharedWithNextLine = [&](StringRef prefix) {
    StringRef line;
    std::tie(line, body) = body.split('\n');
    line = withoutColours(line, storage);
    dropCommonStart(prefix, line);
    return line.trim().empty() ? prefix.ltrim() : prefix;
  };
  StringRef prefix =
      beforeHeader.drop_back(unsharedWithNextLine(beforeHeader).size());
  // The other output may start with the same words as the IR.
  if (StringRef words = unsharedWithNextLine(prefix); startsWithIr(words))
    prefix = prefix.drop_back(words.size());
  // Or it may start with the same letters.
  while (!prefix.empty() && (llvm::isAlnum(prefix.back()) ||
                             StringRef("_.#!%\"").contains(prefix.back())))
    prefix = prefix.drop_back();
  return prefix;
}

SavedText::SavedText(StringRef text) : original(text) {
  auto [firstLine, body] = text.split('\n');
  if (text.empty() || (isDumpHeader(firstLine) && !text.contains(kEscape)))
    return;
  std::string headerStorage, storage;
  StringRef header = withoutColours(firstLine, headerStorage);
  size_t column = headerColumn(header);
  StringRef prefix = prefixOf(header.take_front(column), body);

  cleaned.reserve(text.size());
  for (StringRef rest = text; !rest.empty();) {
    StringRef line =
        rest.take_front(std::min(rest.find('\n'), rest.size() - 1) + 1);
    size_t skipped = rest.size() == text.size()
                         ? column
                         : prefixSize(prefix, withoutColours(line, storage));
    forEachPiece(line, [&](StringRef piece) {
      keep(piece.substr(skipped));
      skipped -= std::min(skipped, piece.size());
    });
    rest = rest.drop_front(line.size());
  }
}

void SavedText::keep(StringRef piece) {
  if (piece.empty())
    return;
  Cut cut = {static_cast<Offset>(cleaned.size()),
             static_cast<Offset>(piece.data() - original.data())};
  if (cuts.empty() || toSaved(cut.clean) != cut.saved)
    cuts.push_back(cut);
  cleaned += piece;
}

Offset SavedText::toSaved(Offset offset) const {
  if (cuts.empty())
    return offset;
  const Cut &cut =
      offset >= cuts.back().clean
          ? cuts.back()
          : *std::prev(llvm::partition_point(
                cuts, [&](const Cut &each) { return each.clean <= offset; }));
  return cut.saved + (offset - cut.clean);
}

Range SavedText::toSaved(Range range) const {
  Offset begin = toSaved(range.begin);
  return {begin, range.empty() ? begin : toSaved(range.end - 1) + 1};
}

void SavedText::moveToSaved(Finding &finding) const {
  if (cuts.empty())
    return;
  finding.range = toSaved(finding.range);
  if (!finding.op.empty())
    finding.op = toSaved(finding.op);
  for (Note &note : finding.notes)
    note.range = toSaved(note.range);
  llvm::erase_if(finding.fixes, [&](const Fix &fix) {
    return llvm::any_of(fix.edits, [&](const TextEdit &edit) {
      return StringRef(edit.text).contains('\n') ||
             edit.range.in(cleaned).contains('\n');
    });
  });
  for (Fix &fix : finding.fixes)
    for (TextEdit &edit : fix.edits)
      edit.range = toSaved(edit.range);
}

} // namespace llvmlsp
