#include "Syntax/TargetNames.h"

#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;
using Kind = std::optional<TargetName::Kind>;

Kind kindOfKey(StringRef key) {
  return llvm::StringSwitch<Kind>(key)
      .Cases({"llvm.target_triple", "triple"}, TargetName::Triple)
      .Cases({"target_cpu", "tune_cpu", "chip", "target-cpu", "tune-cpu"},
             TargetName::Cpu)
      .Cases({"features", "target_features", "#llvm.target_features",
              "target-features"},
             TargetName::Features)
      .Default(std::nullopt);
}

std::string tripleAround(const SyntaxTree &tree, Index token) {
  for (Index opener = tree.places[token].bracket; opener != SyntaxTree::kNone;
       opener = tree.places[opener].bracket) {
    if (Syntax triple = tree.term(opener).entry("triple").value();
        triple.front().is(Token::String))
      return unquotedName(triple.front().text);
    if (tree[opener - 1].is("#nvvm.target"))
      return "nvptx64-nvidia-cuda";
    if (tree[opener - 1].is("#rocdl.target"))
      return "amdgcn-amd-amdhsa";
  }
  return "";
}

} // namespace

std::optional<TargetName> targetNameAt(const SyntaxTree &tree, Index string) {
  Index list = tree.places[string].bracket;
  Syntax syntax = tree.term(string);
  Kind kind;
  if (!tree[list].is('[')) {
    kind = kindOfKey(tree.keyBefore(string));
  } else if (tree[list - 1].is('<')) {
    // `#llvm.target_features<[...]>`, or `features = <[...]>`.
    kind = kindOfKey(tree[list - 2].is('=') ? tree.keyBefore(list - 1)
                                            : tree[list - 2].text);
    syntax = tree.term(list);
  } else if (StringRef key = tree[list + 1].text.trim('"');
             string != list + 1 && key.contains('-')) {
    // A pair such as ["target-cpu", "znver4"].
    kind = kindOfKey(key);
  }
  if (!kind)
    return std::nullopt;
  return TargetName{*kind, syntax, tripleAround(tree, string)};
}

} // namespace llvmlsp
