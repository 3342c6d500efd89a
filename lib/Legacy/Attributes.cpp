#include "lib/Legacy/Rewriter.h"
#include "lib/Source/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::legacy {
namespace {

void rewriteTargetFeatures(Rewriter &rewriter, size_t string) {
  const Tokens &tokens = rewriter.tokens;
  if (!tokens[string].is(Token::String) || !tokens[string + 1].is('>'))
    return;
  QuotedString all(tokens[string]);
  SmallVector<std::string> features;
  for (StringRef feature : llvm::split(all.value(), ','))
    if (!feature.trim().empty())
      features.push_back(quote(feature.trim()));
  std::string list = "[" + llvm::join(features, ", ") + "]";
  rewriter.add(string, "target features are now a list: write '" + list + "'",
               tokens.replace(Span::single(string), list));
}

/// A location that is not named gets the effect of `other`, as it does in LLVM
/// IR.
void rewriteMemoryEffects(Rewriter &rewriter, size_t index) {
  const Tokens &tokens = rewriter.tokens;
  llvm::StringMap<StringRef> effects;
  for (Span field : tokens.elements(index + 1))
    effects[tokens[field.begin].text] = tokens[field.end - 1].text;
  if (!effects.contains("other") || !effects.contains("argMem") ||
      !effects.contains("inaccessibleMem"))
    return;
  std::string missing;
  for (StringRef location : {"errnoMem", "targetMem0", "targetMem1"})
    if (!effects.contains(location))
      missing += (", " + location + " = " + effects["other"]).str();
  if (!missing.empty())
    rewriter.add(index,
                 "'#llvm.memory_effects' has more locations now: add '" +
                     missing.substr(2) + "'",
                 {tokens.insertAfter(tokens.after(index + 1) - 2, missing)});
}

/// `{llvm.sret}` took its type from the pointer before it.
void rewriteTypeAttributes(Rewriter &rewriter, Span type) {
  const Tokens &tokens = rewriter.tokens;
  if (!type || !tokens.opens(type.end, '{'))
    return;
  for (Span entry : tokens.elements(type.end)) {
    StringRef name = tokens[entry.begin].text.trim('"');
    if (entry.size() != 1 ||
        !llvm::is_contained(
            {"llvm.sret", "llvm.byval", "llvm.byref", "llvm.inalloca"}, name))
      continue;
    Shape pointer = rewriter.names.shapeOf(type);
    if (auto element = pointer.isTypedPointer()
                           ? rewriter.spell(entry.begin, pointer.parts[0])
                           : std::nullopt)
      rewriter.add(entry.begin,
                   "'" + name + "' now names its type: add '= " + *element +
                       "'",
                   {tokens.insertAfter(entry.begin, " = " + *element)});
  }
}

void rewriteSegmentSizes(Rewriter &rewriter, size_t key) {
  const Tokens &tokens = rewriter.tokens;
  size_t colon = tokens.after(key + 3);
  Span type = tokens.typeAt(colon + 1);
  if (!tokens[key + 2].is("dense") || !tokens.opens(key + 4, '[') ||
      !tokens[colon].is(':') || !type)
    return;
  std::string modern = "operandSegmentSizes = array<i32: " +
                       tokens.textOf({key + 5, tokens.after(key + 4) - 1}) +
                       ">";
  rewriter
      .add(key,
           "the sizes of operand groups are now an array: write '" + modern +
               "'",
           tokens.replace({key, type.end}, modern))
      .isAmbiguous = true;
}

void rewriteEntry(Rewriter &rewriter, size_t key) {
  const Tokens &tokens = rewriter.tokens;
  StringRef name = tokens[key].text.trim('"');
  // Under its old name, translation would drop it without a word.
  if (name == "memory" &&
      tokens[rewriter.names.resolve(key + 2)].is("#llvm.memory_effects"))
    rewriter
        .add(key, "'memory' is now 'memory_effects'",
             tokens.replace(Span::single(key), "memory_effects"))
        .isAmbiguous = true;
  else if (name == "llvm.noalias" && tokens[key + 2].is("true"))
    rewriter
        .add(key, "'llvm.noalias' no longer takes a value: remove it",
             tokens.remove({key + 1, key + 3}))
        .isAmbiguous = true;
  else if (name == "operand_segment_sizes")
    rewriteSegmentSizes(rewriter, key);
}

} // namespace

void rewriteAttribute(Rewriter &rewriter, size_t index) {
  const Tokens &tokens = rewriter.tokens;
  const Token &token = tokens[index];
  if (token.is("#llvm.target_features") && tokens.opens(index + 1, '<'))
    rewriteTargetFeatures(rewriter, index + 2);
  else if (token.is("#llvm.memory_effects") && tokens.opens(index + 1, '<'))
    rewriteMemoryEffects(rewriter, index);
  else if (token.isAliasName() && tokens[index + 1].is('=') &&
           tokens[index + 2].is("type"))
    rewriter.add(index + 2, "a type alias no longer takes 'type': remove it",
                 tokens.remove(Span::single(index + 2)));
  else if (token.is(Token::Type))
    rewriteTypeAttributes(rewriter, tokens.typeAt(index));
  else if (tokens[index + 1].is('='))
    rewriteEntry(rewriter, index);
}

} // namespace llvmlsp::legacy
