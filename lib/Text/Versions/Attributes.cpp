#include "Syntax/QuotedString.h"
#include "Versions/Rewriter.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::legacy {
namespace {

void rewriteTargetFeatures(Rewriter &rewriter, Index string) {
  const SyntaxTree &tree = rewriter.tree;
  if (!tree[string].is(Token::String) || !tree[string + 1].is('>'))
    return;
  QuotedString all(tree[string]);
  SmallVector<std::string> features;
  for (StringRef feature : llvm::split(all.value(), ','))
    if (!feature.trim().empty())
      features.push_back(quote(feature.trim()));
  std::string list = "[" + llvm::join(features, ", ") + "]";
  rewriter.add(18, string,
               "target features are now a list: write '" + list + "'",
               tree.term(string).replace(list));
}

/// A location that is not named gets the effect of `other`, as it does in LLVM
/// IR.
void rewriteMemoryEffects(Rewriter &rewriter, Index index) {
  const SyntaxTree &tree = rewriter.tree;
  llvm::StringMap<StringRef> effects;
  for (Syntax field : tree.elementsOf(index + 1))
    effects[tree[field.begin].text] = tree[field.end - 1].text;
  if (!effects.contains("other") || !effects.contains("argMem") ||
      !effects.contains("inaccessibleMem"))
    return;
  std::string missing;
  for (StringRef location : {"errnoMem", "targetMem0", "targetMem1"})
    if (!effects.contains(location))
      missing += (", " + location + " = " + effects["other"]).str();
  if (!missing.empty())
    rewriter.add(21, index,
                 "'#llvm.memory_effects' has more locations now: add '" +
                     missing.substr(2) + "'",
                 {tree.insertAfter(tree.skip(index + 1) - 2, missing)});
}

/// `{llvm.sret}` took its type from the pointer before it.
void rewriteTypeAttributes(Rewriter &rewriter, Syntax type) {
  const SyntaxTree &tree = rewriter.tree;
  if (!type || !tree.opens(type.end, '{'))
    return;
  for (Syntax entry : tree.elementsOf(type.end)) {
    StringRef name = tree[entry.begin].text.trim('"');
    if (entry.size() != 1 ||
        !llvm::is_contained(
            {"llvm.sret", "llvm.byval", "llvm.byref", "llvm.inalloca"}, name))
      continue;
    Shape pointer = rewriter.names.shapeOf(type);
    if (auto element = pointer.isTypedPointer()
                           ? rewriter.spell(entry.begin, pointer.parts[0])
                           : std::nullopt)
      rewriter.add(16, entry.begin,
                   "'" + name + "' now names its type: add '= " + *element +
                       "'",
                   {tree.insertAfter(entry.begin, " = " + *element)});
  }
}

/// An attribute that was `dense<...> : vector<Nxi32>`.
struct DenseList {
  Syntax whole;
  /// The numbers, separated by commas.
  std::string numbers;
};

std::optional<DenseList> denseListAt(const SyntaxTree &tree, Index index) {
  Index colon = tree.skip(index + 1);
  Syntax type = tree.typeAt(colon + 1);
  if (!tree[index].is("dense") || !tree.opens(index + 1, '<') ||
      !tree[colon].is(':') || !type)
    return std::nullopt;
  Syntax whole = tree.span(index, type.end);
  if (tree.opens(index + 2, '['))
    return {{whole, tree.span(index + 3, tree.skip(index + 2) - 1).text()}};
  uint16_t count = 0;
  if (StringRef shape = tree[type.begin + 2].text;
      shape.consumeInteger(10, count))
    return std::nullopt;
  return {{whole, llvm::join(std::vector(
                                 count, tree.span(index + 2, colon - 1).text()),
                             ", ")}};
}

Rewrite *rewriteAsArray(Rewriter &rewriter, unsigned version, Index key,
                        StringRef name, StringRef subject) {
  std::optional<DenseList> list = denseListAt(rewriter.tree, key + 2);
  if (!list)
    return nullptr;
  // Operand bundles have since become a last group.
  if (name == "operandSegmentSizes" &&
      rewriter.tree.nameOf(rewriter.tree.places[key].op) == "llvm.invoke")
    list->numbers += ", 0";
  std::string modern = (name + " = array<i32: " + list->numbers + ">").str();
  return &rewriter.add(
      version, key, subject + " are now an array: write '" + modern + "'",
      rewriter.tree.span(key, list->whole.end).replace(modern));
}

void rewriteWeights(Rewriter &rewriter, Index index) {
  if (std::optional<DenseList> list = denseListAt(rewriter.tree, index))
    rewriter.add(16, index,
                 "a branch's weights are now a plain list: write '[" +
                     list->numbers + "]'",
                 list->whole.replace("[" + list->numbers + "]"));
}

void rewriteLayoutEntry(Rewriter &rewriter, Syntax value) {
  const SyntaxTree &tree = rewriter.tree;
  const Token &shape = tree[value.end - 2];
  if (value && value.front().is("dense") && shape.text.ends_with("xi32"))
    rewriter.add(17, value.end - 2,
                 "the entries of a data layout are now of 'i64'",
                 {{{shape.end() - 2, shape.end()}, "64"}});
}

/// Units with the same text were one unit.
void rewriteCompileUnit(Rewriter &rewriter, Index index) {
  const SyntaxTree &tree = rewriter.tree;
  Syntax fields = tree.term(index + 1);
  if (fields.entry("id"))
    return;
  // The number is far above any that a printer gives.
  Index number =
      rewriter.unitNumbers.try_emplace(fields.text(), 1000000 + index)
          .first->second;
  std::string field = "id = distinct[" + std::to_string(number) + "]<>";
  rewriter
      .add(17, index, "a compile unit now has an identity: add '" + field + "'",
           {tree.insertAfter(index + 1, field + ", ")})
      .isAmbiguous = true;
}

void rewriteEntry(Rewriter &rewriter, Index key) {
  const SyntaxTree &tree = rewriter.tree;
  StringRef name = tree[key].text.trim('"');
  // Under its old name, translation would drop it silently.
  if (name == "memory" &&
      tree[rewriter.names.resolve(key + 2)].is("#llvm.memory_effects"))
    rewriter
        .add(19, key, "'memory' is now 'memory_effects'",
             tree.term(key).replace("memory_effects"))
        .isAmbiguous = true;
  else if (name == "llvm.noalias" && tree[key + 2].is("true"))
    rewriter
        .add(kAncient, key, "'llvm.noalias' no longer takes a value: remove it",
             tree.span(key + 1, key + 3).remove())
        .isAmbiguous = true;
  else if (name == "llvm.loop" && tree.opens(key + 2, '{'))
    rewriteLoopOptions(rewriter, key);
  else if (name == "branch_weights")
    rewriteAsArray(rewriter, 16, key, name, "a branch's weights");
  else if (name == "operand_segment_sizes")
    if (Rewrite *rewrite =
            rewriteAsArray(rewriter, 15, key, "operandSegmentSizes",
                           "the sizes of operand groups"))
      rewrite->isAmbiguous = true;
}

} // namespace

void rewriteAttribute(Rewriter &rewriter, Index index) {
  const SyntaxTree &tree = rewriter.tree;
  const Token &token = tree[index];
  if (token.is("#llvm.target_features") && tree.opens(index + 1, '<'))
    rewriteTargetFeatures(rewriter, index + 2);
  else if (token.is("#llvm.memory_effects") && tree.opens(index + 1, '<'))
    rewriteMemoryEffects(rewriter, index);
  else if (token.is("#llvm.di_compile_unit") && tree.opens(index + 1, '<'))
    rewriteCompileUnit(rewriter, index);
  else if (token.is("#dlti.dl_entry") && tree.opens(index + 1, '<'))
    rewriteLayoutEntry(rewriter, tree.term(index + 1).element(1));
  else if (token.is("weights") && tree.opens(index + 1, '('))
    rewriteWeights(rewriter, index + 2);
  else if (token.isAliasName() && tree[index + 1].is('=') &&
           tree[index + 2].is("type"))
    rewriter.add(kAncient, index + 2,
                 "a type alias no longer takes 'type': remove it",
                 tree.term(index + 2).remove());
  else if (token.is(Token::Type))
    rewriteTypeAttributes(rewriter, tree.typeAt(index));
  else if (tree[index + 1].is('='))
    rewriteEntry(rewriter, index);
}

} // namespace llvmlsp::legacy
