#include "Queries/Hover/Sections.h"
#include "Queries/Manual.h"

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

bool isOwnKey(const HoverContext &context) {
  if (!context.op || !context.token.is(Token::Word))
    return false;
  OpSyntax syntax = context.rules.parsed.syntaxOf(context.op);
  return syntax.attribute(context.token.text).front().range() ==
             context.range ||
         (context.token.range() != context.rules.parsed.nameRange(context.op) &&
          llvm::is_contained(context.op->getName().getAttributeNames(),
                             context.token.text));
}

} // namespace

bool explainAttribute(HoverContext &context) {
  StringRef word = context.token.text, name = word;
  const ManualPage *page =
      context.token.is(Token::Attribute) ? manualPage(word) : nullptr;
  if (!page && !isOwnKey(context))
    return false;
  name.consume_front("#llvm.");
  const Meaning *meaning = std::ranges::find(kMeanings, name, &Meaning::name);
  bool isLlvm = page ? name != word
                     : context.op->getName().getDialectNamespace() == "llvm";
  if (meaning != std::end(kMeanings) && isLlvm) {
    context.out.paragraph(
        Markdown::code(word) +
        (meaning->inLlvm.empty()
             ? ""
             : " is " + Markdown::code(meaning->inLlvm) + " in LLVM IR."));
    context.out.paragraph(meaning->words);
  } else if (page) {
    showOpDocumentation(word, context.out);
  }
  return !context.out.str().empty();
}

} // namespace llvmlsp
