// Templates for what is long to type, each offered only where it fits.
#include "Editing/Completion/Sites.h"
#include "Editing/Navigation/Signature.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

struct SnippetTemplate {
  enum Shape : uint8_t { Definition, Op, OpWithResult, FunctionAttribute };

  StringRef name;
  Shape shape;
  StringRef summary;
  /// An op's result is not part of it, and gets the first stop.
  StringRef body;
  /// The body from `kOperandsInBrackets` on, if that differs.
  StringRef newerBody = {};
};

/// The version of MLIR that puts a masked intrinsic's operands in brackets.
constexpr unsigned kOperandsInBrackets = 24;

constexpr SnippetTemplate kTemplates[] = {
    {"func", SnippetTemplate::Definition, "A function in the LLVM dialect",
     "llvm.func @${1:name}(${2:%a: i32})${3: -> ${4:i32}} {\n"
     "\t$0\n"
     "\tllvm.return${5: %a : ${4:i32}}\n"
     "}"},
    {"global", SnippetTemplate::Definition, "A constant global array",
     "llvm.mlir.global internal constant @${1:table}(dense<[${2:1, 2, 3, 4}]> "
     ": tensor<${3:4}x${4:i32}>) : !llvm.array<${3:4} x ${4:i32}>"},
    {"module-target", SnippetTemplate::Definition,
     "A module that names its target triple",
     "module attributes {llvm.target_triple = "
     "\"${1:x86_64-unknown-linux-gnu}\"} {\n\t$0\n}"},
    {"target-features", SnippetTemplate::FunctionAttribute,
     "The function's target features",
     R"(target_features = #llvm.target_features<["${1:+avx2}", "${2:+fma}"]>)"},
    {"asm-load", SnippetTemplate::OpWithResult,
     "Inline assembly with a memory input",
     "llvm.inline_asm operand_attrs = [{elementtype = ${2:i32}}] "
     R"("${3:movl \$1, \$0}", "=r,*m" %${4:p} : (!llvm.ptr) -> ${2:i32})"},
    // With no result, the first entry of `operand_attrs` must be empty.
    {"asm-store", SnippetTemplate::Op, "Inline assembly with a memory output",
     "llvm.inline_asm has_side_effects "
     "operand_attrs = [{}, {elementtype = ${1:i32}}] "
     R"("${2:movl \$\$0, \$0}", "=*m" %${3:p} : (!llvm.ptr) -> ())"},
    {"masked-load", SnippetTemplate::OpWithResult, "llvm.intr.masked.load",
     "llvm.intr.masked.load %${2:p}, %${3:mask}, %${4:passthru} "
     "{alignment = ${5:4} : i32} : (!llvm.ptr, vector<${6:8}xi1>, "
     "vector<${6:8}x${7:f32}>) -> vector<${6:8}x${7:f32}>",
     "llvm.intr.masked.load(%${2:p}, %${3:mask}, %${4:passthru}), "
     "alignment(${5:4}) : (!llvm.ptr, vector<${6:8}xi1>, "
     "vector<${6:8}x${7:f32}>) -> vector<${6:8}x${7:f32}>"},
    {"masked-store", SnippetTemplate::Op, "llvm.intr.masked.store",
     "llvm.intr.masked.store %${1:value}, %${2:p}, %${3:mask} "
     "{alignment = ${4:4} : i32} : vector<${5:8}x${6:f32}>, "
     "vector<${5:8}xi1> into !llvm.ptr",
     "llvm.intr.masked.store(%${1:value}, %${2:p}, %${3:mask}), "
     "alignment(${4:4}) : vector<${5:8}x${6:f32}>, "
     "vector<${5:8}xi1> into !llvm.ptr"},
    {"masked-gather", SnippetTemplate::OpWithResult, "llvm.intr.masked.gather",
     "llvm.intr.masked.gather %${2:pointers}, %${3:mask}, %${4:passthru} "
     "{alignment = ${5:4} : i32} : (vector<${6:8}x!llvm.ptr>, "
     "vector<${6:8}xi1>, vector<${6:8}x${7:f32}>) -> vector<${6:8}x${7:f32}>",
     "llvm.intr.masked.gather(%${2:pointers}, %${3:mask}, %${4:passthru}), "
     "alignment(${5:4}) : (vector<${6:8}x!llvm.ptr>, "
     "vector<${6:8}xi1>, vector<${6:8}x${7:f32}>) -> vector<${6:8}x${7:f32}>"},
    {"masked-scatter", SnippetTemplate::Op, "llvm.intr.masked.scatter",
     "llvm.intr.masked.scatter %${1:value}, %${2:pointers}, %${3:mask} "
     "{alignment = ${4:4} : i32} : vector<${5:8}x${6:f32}>, "
     "vector<${5:8}xi1> into vector<${5:8}x!llvm.ptr>",
     "llvm.intr.masked.scatter(%${1:value}, %${2:pointers}, %${3:mask}), "
     "alignment(${4:4}) : vector<${5:8}x${6:f32}>, "
     "vector<${5:8}xi1> into vector<${5:8}x!llvm.ptr>"},
};

/// Returns `entry` with as much of `attributes {...}` as the function around
/// `token` lacks, or nothing if no attribute of a function can stand there.
std::optional<std::string> asFunctionAttribute(const SyntaxTree &tree,
                                               Index token, StringRef entry) {
  const SyntaxTree::Place &place = tree.places[token];
  if (place.bracket != SyntaxTree::kNone) {
    Index outer = tree.places[place.bracket].bracket;
    bool isOwnKey = place.role == TokenRole::Key && tree.isFunction(place.op) &&
                    (outer == SyntaxTree::kNone || tree[outer].is('<'));
    return isOwnKey ? std::optional(entry.str()) : std::nullopt;
  }

  // A word that starts a line may have been read as the next op.
  Index op = token > 0 ? tree.places[token - 1].op : SyntaxTree::kNone;
  if (!tree.isFunction(op) || tree.isGeneric(op) ||
      parameterListOf(tree, op) > token || tree[token - 1].is("->"))
    return std::nullopt;
  for (Index i = tree.ops[op].first; i <= tree.ops[op].last; i = tree.skip(i))
    if ((tree[i].is('{') && i < token) ||
        (tree[i].is("attributes") && i > token))
      return std::nullopt;
  StringRef keyword = tree[token - 1].is("attributes") ? "" : "attributes ";
  return (keyword + "{" + entry + "}").str();
}

/// Returns what is to replace the word `token`, or nothing if the template does
/// not fit there.
std::optional<std::string> fit(const SnippetTemplate &snippet,
                               const SyntaxTree &tree, Index token,
                               unsigned version) {
  std::string body(version >= kOperandsInBrackets && !snippet.newerBody.empty()
                       ? snippet.newerBody
                       : snippet.body);
  if (snippet.shape == SnippetTemplate::FunctionAttribute)
    return asFunctionAttribute(tree, token, body);

  const SyntaxTree::Place &place = tree.places[token];
  bool isInBody = place.region != 0;
  if (place.bracket != SyntaxTree::kNone ||
      isInBody == (snippet.shape == SnippetTemplate::Definition))
    return std::nullopt;
  bool hasResult = snippet.shape == SnippetTemplate::OpWithResult;
  if (tree[token - 1].is('='))
    return hasResult && place.role == TokenRole::OpName ? std::optional(body)
                                                        : std::nullopt;
  if (place.role != TokenRole::OpName && !tree[token].startsLine)
    return std::nullopt;
  return hasResult ? "%${1:loaded} = " + body : body;
}

} // namespace

bool startsSnippetName(StringRef typed) {
  return llvm::any_of(kTemplates, [&](const SnippetTemplate &each) {
    return each.name.starts_with(typed);
  });
}

void planSnippets(const SyntaxTree &tree, Index token, CompletionPlan &plan) {
  if (!tree[token].is(Token::Word) || StringRef(plan.typed).contains('.'))
    return;
  for (const SnippetTemplate &each : kTemplates)
    if (std::optional<std::string> body = fit(each, tree, token, plan.version))
      plan.snippets.push_back({each.name, each.summary, std::move(*body)});
}

} // namespace llvmlsp
