// Constant operands that a newer version takes as literals, or in generic form
// as properties, and numbers for which it has words.
#include "Base/Spelling.h"
#include "Versions/Pattern.h"
#include "Versions/Respeller.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using Span = OpDraft::Span;

struct Literal {
  size_t position;
  StringRef name, set;
  std::string number = "0";
};

/// Inserts an element into a group, before the one that is now at `position`.
void insertElement(OpDraft &draft, size_t opener, size_t position,
                   OpDraft::Piece element) {
  SmallVector<Span, 4> elements = draft.elementsOf(opener);
  if (position >= elements.size())
    return draft.append(opener, {element});
  element.isSpaced = true;
  draft.insert(elements[position].begin, {element, draft.make(",").front()});
}

bool takeProperties(OpDraft &draft, llvm::MutableArrayRef<Literal> literals) {
  std::optional<size_t> opener = draft.properties();
  if (!opener)
    return false;
  for (Literal &literal : literals)
    if (Span entry = draft.entry(*opener, literal.name)) {
      std::optional<std::string> number =
          valueOfWords(draft, {entry.begin + 2, entry.end}, literal.set);
      if (!number)
        return false;
      literal.number = std::move(*number);
    }
  for (const Literal &literal : literals)
    if (Span entry = draft.entry(*opener, literal.name))
      draft.removeElement(entry);
  if (draft.is(*opener + 1, "}"))
    draft.replace({*opener - 1, *opener + 3}, {});
  for (const Literal &literal : literals)
    insertElement(draft, 1, literal.position,
                  draft.makeConstant(literal.number));
  return true;
}

bool takeLiterals(OpDraft &draft, ArrayRef<Span> operands,
                  llvm::MutableArrayRef<Literal> literals) {
  for (Literal &literal : literals) {
    std::optional<std::string> number =
        valueOfWords(draft, operands[literal.position], literal.set);
    if (!number)
      return false;
    literal.number = std::move(*number);
  }
  for (const Literal &literal : llvm::reverse(literals)) {
    OpDraft::Piece constant = draft.makeConstant(literal.number);
    constant.isSpaced = true;
    draft.replace(operands[literal.position], constant);
  }
  return true;
}

SmallVector<Span, 4> operandsOf(const OpDraft &draft) {
  size_t end = 1;
  while (end < draft.endOfSyntax() && !draft.is(end, "{") &&
         !draft.is(end, ":") && !(draft.is(end, "<") && draft[end].isSpaced))
    end = draft.skipTerm(end);
  return draft.is(1, "(") ? draft.elementsOf(1) : draft.split({1, end});
}

} // namespace

bool hasValuesForLiterals(const OpDraft &draft, const VersionChange &row) {
  SmallVector<Span, 4> operands = operandsOf(draft);
  return operands.size() == row.what.count(',') + 1 &&
         llvm::all_of(operands, [&](Span operand) {
           return draft[operand.begin].kind == Token::Value;
         });
}

void respellOperands(Respeller &respeller, const VersionChange &row) {
  OpDraft &draft = respeller.draft;
  if (!respeller.looksFor(row.version, /*isSign=*/true))
    return;
  SmallVector<Literal, 4> literals;
  size_t count = 0;
  for (StringRef operand : llvm::split(row.what, ", ")) {
    if (auto [name, set] = operand.split(':'); name != "_")
      literals.push_back({count, name, set});
    ++count;
  }

  SmallVector<Span, 4> operands = operandsOf(draft);
  if (draft.isGeneric() ? operands.size() + literals.size() != count ||
                              !takeProperties(draft, literals)
                        : operands.size() != count ||
                              !takeLiterals(draft, operands, literals))
    return;

  respeller.addSign(row.version, draft.rangeOf(0));
  if (std::optional<size_t> colon = draft.find(":");
      colon && draft.is(*colon + 1, "("))
    for (const Literal &literal : literals)
      insertElement(draft, *colon + 1, literal.position,
                    draft.make("i32").front());
}

void checkWords(Respeller &respeller) {
  OpDraft &draft = respeller.draft;
  SmallVector<StringRef> words;
  for (const VersionChange *row : respeller.changes.rows)
    if (row->version > MlirVersion::kOwn && !row->isGeneric &&
        (row->kind == VersionChange::Operands ||
         (row->kind == VersionChange::Spelling && !row->how.empty())))
      for (StringRef part : llvm::drop_begin(llvm::split(row->what, ':')))
        words.append(wordsOfSet(part.take_while(llvm::isAlpha)));
  for (size_t at = 1; !words.empty() && at < draft.size() && !draft.is(at, ":");
       at = draft.skipTerm(at)) {
    StringRef word = draft[at].text;
    if (draft[at].kind != Token::Word || draft.is(at - 1, "=") ||
        draft.is(at + 1, "=") || draft.is(at + 1, "(") ||
        llvm::is_contained(words, word))
      continue;
    if (SmallVector<StringRef> guesses = nearestNames(word, words);
        !guesses.empty())
      return respeller.reportMisspelt(at, "takes no", guesses);
  }
}

void respellCases(Respeller &respeller, const VersionChange &row) {
  OpDraft &draft = respeller.draft;
  std::optional<size_t> opener =
      draft.isGeneric() ? draft.properties() : draft.find("{");
  Span entry = opener ? draft.entry(*opener, row.what) : Span();
  Span value = {entry.begin + 2, entry.end};
  const ManualField *field = respeller.changes.page->field(row.what);
  if (!value || !field ||
      draft[draft.skipTerm(value.begin) - 1].kind == Token::Number)
    return;
  if (std::optional<std::string> number = valueOfWords(draft, value, row.how)) {
    respeller.addSign(row.version, draft.rangeOf(value.begin));
    draft.replace(value, draft.make(" " + *number + " : " + field->detail));
  }
}

} // namespace llvmlsp
