#include "Queries/Hover/Sections.h"
#include "Versions/ChangeTable.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp {
namespace {

struct Meaning {
  StringRef name;
  /// The attribute's name in LLVM IR. It is empty if there is no single word
  /// for it.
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

    // These name their dialect, and may be on an op of any other.
    {"dlti.dl_spec", "",
     "The sizes and alignments of types. The module's `target datalayout` is "
     "made from it, unless it has `llvm.data_layout`."},
    {"gpu.container_module", "",
     "The module holds `gpu.module`s, whose kernels its functions may launch."},
    {"gpu.kernel", "", "The host can launch this function."},
    {"gpu.known_block_size", "",
     "Every launch has this many threads in a block, along x, y and z."},
    {"gpu.known_grid_size", "",
     "Every launch has this many blocks, along x, y and z."},
    {"llvm.data_layout", "target datalayout",
     "The byte order, and the sizes and alignments of types."},
    {"llvm.emit_c_interface", "",
     "Lowering from `func` adds `_mlir_ciface_NAME`, which passes memrefs by "
     "pointer."},
    {"llvm.ident", "!llvm.ident",
     "The name of the compiler that made the module."},
    {"llvm.target_triple", "target triple",
     "The architecture, vendor and system that the module is compiled for."},
    {"nvvm.cluster_dim", "\"nvvm.cluster_dim\"",
     "A cluster has exactly this many blocks, along x, y and z."},
    {"nvvm.cluster_max_blocks", "\"nvvm.maxclusterrank\"",
     "A cluster has at most this many blocks."},
    {"nvvm.grid_constant", "\"nvvm.grid_constant\"",
     "The kernel never writes this `byval` parameter, so taking its address "
     "needs no copy."},
    {"nvvm.kernel", "ptx_kernel",
     "The host can launch this function. In PTX it is an `.entry`."},
    {"nvvm.maxnreg", "\"nvvm.maxnreg\"",
     "A thread gets at most this many registers."},
    {"nvvm.maxntid", "\"nvvm.maxntid\"",
     "A block has at most as many threads as the product of these numbers. A "
     "larger launch fails."},
    {"nvvm.minctasm", "\"nvvm.minctasm\"",
     "Asks `ptxas` to use so few registers that this many blocks fit on one "
     "multiprocessor."},
    {"nvvm.reqntid", "\"nvvm.reqntid\"",
     "A block has exactly this many threads, along x, y and z. Any other "
     "launch fails."},
    {"rocdl.flat_work_group_size", "\"amdgpu-flat-work-group-size\"",
     "The least and the most threads that a workgroup has."},
    {"rocdl.kernel", "amdgpu_kernel", "The host can launch this function."},
    {"rocdl.max_flat_work_group_size", "\"amdgpu-flat-work-group-size\"",
     "A workgroup has at most this many threads."},
    {"rocdl.reqd_work_group_size", "!reqd_work_group_size",
     "A workgroup has exactly this many threads, along x, y and z."},
    {"rocdl.uniform_work_group_size", "\"uniform-work-group-size\"",
     "Whether every workgroup of a launch is full."},
    {"rocdl.waves_per_eu", "\"amdgpu-waves-per-eu\"",
     "Asks the backend to use so few registers that this many wavefronts fit "
     "on one execution unit."},
    {"tt.constancy", "",
     "Triton assumes that the tensor's elements are equal in runs of this "
     "length."},
    {"tt.contiguity", "",
     "Triton assumes that the tensor's elements are consecutive in runs of "
     "this length."},
    {"tt.divisibility", "",
     "Triton assumes that the integer, or the pointer's address in bytes, is a "
     "multiple of this, and may widen accesses for it. In a tensor, that holds "
     "for the first of each run of consecutive elements."},
    {"ttg.global_scratch_memory_alignment", "",
     "The alignment, in bytes, of the scratch space that Triton's launcher "
     "provides in global memory."},
    {"ttg.global_scratch_memory_size", "",
     "The bytes of scratch space that Triton's launcher provides in global "
     "memory for each block."},
    {"ttg.num-ctas", "",
     "The blocks that run one Triton program together, as a cluster."},
    {"ttg.num-warps", "",
     "The warps of a block, as Triton's `num_warps` asks for them."},
    {"ttg.shared", "",
     "The bytes of shared memory that Triton launches each block with."},
    {"ttg.target", "",
     "The GPU that Triton compiles for: `cuda:` and a compute capability, or "
     "`hip:` and an AMD chip."},
    {"ttg.tensor_memory_size", "",
     "How much of the GPU's tensor memory the kernel allocates."},
    {"ttg.threads-per-warp", "",
     "The threads of a warp, or of an AMD wavefront."},
    {"ttg.total-num-warps", "",
     "The warps of a block, with those that warp specialisation adds."},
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

/// Returns the meaning of the attribute that the token names, if it names one.
const Meaning *meaningOfKey(const SyntaxTree &tree, const HoverToken &at) {
  const Meaning *meaning =
      at.token.isName() ? meaningOf(at.token.text.trim('"')) : nullptr;
  if (!meaning)
    return nullptr;
  bool isKey = meaning->name.contains('.')
                   ? tree.places[at.index].role == TokenRole::Key
                   : isKeyOfLlvmOp(tree, at);
  return isKey ? meaning : nullptr;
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

/// Returns the text of the value of each of a slice's attribute aliases.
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
    const Meaning *key = meaningOfKey(context.tree, at);
    if (!key && (!at.token.is(Token::Attribute) ||
                 context.tree.isResultNumber(at.index)))
      return false;
    auto [text, isNew] = texts.try_emplace(word);
    if (isNew)
      text->second =
          context.out.text(key ? describe(key->name, *key)
                               : describeAttribute(word, aliases.lookup(word)));
    if (key)
      context.keys[at.index] = text->second;
    return context.show(at.token, text->second);
  });
}

} // namespace llvmlsp
