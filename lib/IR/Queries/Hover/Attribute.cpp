#include "Queries/Hover/Sections.h"
#include "Versions/ChangeTable.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp {
namespace {

struct Meaning {
  StringRef name;
  /// Empty if it is no one word there.
  StringRef inLlvm;
  StringRef words;
};

/// MLIR's definitions give these no description.
constexpr Meaning kMeanings[] = {
    {"alias_scopes", "!alias.scope", "The scopes that this access belongs to."},
    {"alignment", "align",
     "The address is a multiple of this many bytes; if it is not, behaviour is "
     "undefined."},
    {"always_inline", "alwaysinline",
     "Calls are inlined whatever that costs, even at `-O0`."},
    {"convergent", "convergent",
     "Threads run it together, so a call is not moved under another "
     "condition."},
    {"dso_local", "dso_local",
     "It is defined in the same program or library, and so is reached without "
     "the GOT or PLT."},
    {"fastmathFlags", "",
     "The liberties that the optimiser may take with this floating-point "
     "arithmetic."},
    {"frame_pointer", "\"frame-pointer\"",
     "Which functions keep a frame pointer."},
    {"has_side_effects", "sideeffect",
     "The asm is kept, and kept in order, even if nothing uses its result."},
    {"inline_hint", "inlinehint", "Calls are inlined more readily."},
    {"is_align_stack", "alignstack",
     "The stack is aligned as for a call before the asm runs."},
    {"memory_effects", "memory(...)",
     "Which memory a call may read or write: `argMem` is what its pointer "
     "arguments reach, `inaccessibleMem` what "
     "this module cannot reach, `errnoMem` is `errno`, `targetMem0` and "
     "`targetMem1` are the target's own state, "
     "and `other` is all the rest, such as globals. To do more is undefined."},
    {"no_inline", "noinline", "Calls are never inlined."},
    {"no_unwind", "nounwind", "No exception leaves it."},
    {"noalias_scopes", "!noalias",
     "This access touches nothing that the accesses of these scopes do."},
    {"optimize_none", "optnone",
     "The optimiser leaves the body alone. It needs `no_inline`."},
    {"passthrough", "",
     "Function attributes that go to LLVM as they are: a name, or a pair of a "
     "name and a value."},
    {"personality", "personality",
     "The function that the unwinder asks about this one's exceptions."},
    {"section", "section", "The section of the object file that it goes into."},
    {"target_cpu", "\"target-cpu\"",
     "The CPU that the function is compiled for, which decides the "
     "instructions that it may use."},
    {"target_features", "\"target-features\"",
     "The features that are turned on (`+`) or off (`-`), in order, on top of "
     "the CPU's."},
    {"tbaa", "!tbaa",
     "The type of this access in the source language; accesses of unrelated "
     "types do not alias."},
    {"tune_cpu", "\"tune-cpu\"",
     "The CPU that the code is scheduled for. It makes no instruction "
     "available."},
    {"uwtable_kind", "uwtable",
     "The function has an unwind table even if it cannot throw."},
    {"vscale_range", "vscale_range",
     "The least and the most that `vscale` can be."},
    {"will_return", "willreturn",
     "Every call comes back, or throws; an endless loop is undefined."},
};

/// An alias may stand for a large constant, or for a program's debug info.
constexpr size_t kLongestValue = 2000;

const Meaning *meaningOf(StringRef name) {
  const Meaning *found = std::ranges::find(kMeanings, name, &Meaning::name);
  return found == std::end(kMeanings) ? nullptr : found;
}

std::string describe(StringRef word, const Meaning &meaning) {
  Markdown out;
  out.paragraph(
      Markdown::code(word) +
      (meaning.inLlvm.empty()
           ? ""
           : " is " + Markdown::code(meaning.inLlvm) + " in LLVM IR."));
  out.paragraph(meaning.words);
  return out.str();
}

/// Whether the word names an attribute of an op of the LLVM dialect.
bool isKeyOfLlvmOp(const SyntaxTree &tree, const HoverToken &at) {
  OpSyntax syntax(tree, tree.places[at.index].op);
  if (!syntax.name().starts_with("llvm."))
    return false;
  return syntax.attribute(at.token.text).front().range() == at.token.range() ||
         (at.op && llvm::is_contained(at.op->getName().getAttributeNames(),
                                      at.token.text));
}

/// Returns the meaning of the attribute that a newer version's clause sets, if
/// the word is its keyword.
const Meaning *meaningOfClause(const SyntaxTree &tree, const HoverToken &at) {
  const SyntaxTree::Place &place = tree.places[at.index];
  if (!at.token.is(Token::Word) || place.bracket != SyntaxTree::kNone ||
      !tree.nameOf(place.op).starts_with("llvm."))
    return nullptr;
  for (const VersionChange *row : changesOfOp(tree.nameOf(place.op)).rows)
    if (row->kind == VersionChange::Clause &&
        row->how.split(' ').first == at.token.text)
      return meaningOf(row->what);
  return nullptr;
}

/// The text of the value of each of a slice's attribute aliases.
llvm::StringMap<StringRef> aliasValuesIn(const Slice &slice) {
  llvm::StringMap<StringRef> values;
  for (const Segment &segment : slice.segments) {
    StringRef code = segment.code.in(slice.text);
    if (!code.starts_with("#"))
      continue;
    Lexer lexer(code);
    Token name = lexer.nextCode();
    if (!lexer.nextCode().is('='))
      continue;
    // The value may be the name of an earlier alias.
    StringRef value = code.substr(lexer.nextCode().offset);
    StringRef resolved = values.lookup(value.take_front(kLongestValue));
    values.try_emplace(name.text, resolved.empty() ? value : resolved);
  }
  return values;
}

std::string describeAttribute(StringRef word, StringRef aliasValue) {
  if (!aliasValue.empty()) {
    Markdown out;
    out.codeBlock("mlir", aliasValue.take_front(kLongestValue).str() +
                              (aliasValue.size() > kLongestValue ? " …" : ""));
    return out.str();
  }
  StringRef name = word;
  const Meaning *meaning = manualPage(word) && name.consume_front("#llvm.")
                               ? meaningOf(name)
                               : nullptr;
  return meaning ? describe(word, *meaning) : documentationOf(word);
}

} // namespace

void explainAttributes(HoverContext &context) {
  llvm::StringMap<StringRef> aliases =
      aliasValuesIn(context.rules.parsed.slice);
  llvm::StringMap<HoverText> texts;
  context.explainEach([&](const HoverToken &at) {
    StringRef word = at.token.text;
    if (const Meaning *clause = meaningOfClause(context.tree, at))
      return context.show(at.token, context.out.text(describe(word, *clause)));
    const Meaning *key = at.token.is(Token::Word) ? meaningOf(word) : nullptr;
    if (key ? !isKeyOfLlvmOp(context.tree, at)
            : !at.token.is(Token::Attribute) ||
                  context.tree.isResultNumber(at.index))
      return false;
    auto [text, isNew] = texts.try_emplace(word);
    if (isNew)
      text->second =
          context.out.text(key ? describe(word, *key)
                               : describeAttribute(word, aliases.lookup(word)));
    return context.show(at.token, text->second);
  });
}

} // namespace llvmlsp
