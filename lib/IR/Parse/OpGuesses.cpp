// Each guess is put to MLIR's parser and verifier in a function of its own, so
// that the cost does not depend on the size of the real one.
#include "Parse/OpGuesses.h"

#include "Base/Spelling.h"
#include "Parse/Errors.h"
#include "Parse/NearestOp.h"
#include "Parse/SliceParser.h"
#include "Parse/Toolchain.h"
#include "Versions/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

/// Returns the definitions of the aliases that `code` uses, however indirectly.
std::string aliasesFor(Syntax code) {
  const SyntaxTree &tree = *code.tree;
  llvm::StringSet<> used;
  auto addUses = [&](Syntax user) {
    for (Index index = user.begin; index < user.end; ++index)
      if (tree.isAlias(index))
        used.insert(tree[index].text);
  };
  addUses(code);
  // An alias is defined above its uses.
  SmallVector<StringRef> definitions;
  for (const SyntaxTree::Op &op : llvm::reverse(tree.ops))
    if (op.region == 0 && used.contains(tree[op.first].text)) {
      addUses(tree.span(op.first, op.last + 1));
      definitions.push_back(tree.text(tree.rangeOf(op)));
    }
  return llvm::join(llvm::reverse(definitions), "\n") + "\n";
}

/// Returns the edits that turn `op %a, %b : T` into `op(%a, %b) : (T, T) -> T`,
/// which is how most intrinsics are written. Empty for an op of another form.
std::vector<TextEdit> asCall(OpSyntax op, StringRef name) {
  SmallVector<Syntax, 4> operands = op.operands();
  if (operands.empty() || operands.front().begin != op.head() + 1 ||
      op.types().size() != 1)
    return {};
  Syntax type = op.types().front();
  const SyntaxTree &tree = *type.tree;
  std::string types =
      llvm::join(std::vector(operands.size(), type.text()), ", ");
  return {{{tree[op.head()].offset, operands.front().range().begin},
           (name + "(").str()},
          tree.insertAfter(operands.back().end - 1, ")"),
          tree.insertBefore(type.begin, "(" + types + ") -> ")};
}

class OpTrial {
public:
  OpTrial(const SyntaxTree &tree, Index op, Toolchain &toolchain,
          MlirVersion version)
      : tree(tree), op(op), toolchain(toolchain), version(version) {}

  /// Returns the edits that make the op a `name`, or none if that does not fit.
  std::vector<TextEdit> editsFor(StringRef name) const {
    OpSyntax syntax(tree, op);
    std::vector<TextEdit> edits = {{tree[syntax.head()].range(), name.str()}};
    // An op that has regions, or is outside a function, is judged only by its
    // name.
    if (!tree.ops[op].regions.empty() || !isInFunction() || accepts(edits))
      return edits;
    edits = asCall(syntax, name);
    return !edits.empty() && accepts(edits) ? edits : std::vector<TextEdit>();
  }

private:
  bool isInFunction() const {
    Index around = tree.parentOf(op);
    while (around != SyntaxTree::kNone && !tree.isFunction(around))
      around = tree.parentOf(around);
    return around != SyntaxTree::kNone;
  }

  bool accepts(std::vector<TextEdit> edits) const {
    OpSyntax syntax(tree, op);
    Syntax code = tree.span(tree.ops[op].first, syntax.location()
                                                    ? syntax.location().begin
                                                    : tree.ops[op].last + 1);
    for (TextEdit &edit : edits)
      edit.range = edit.range.shifted(-code.range().begin);
    std::string text = aliasesFor(code) + "llvm.func @trial() {\n";
    Offset begin = text.size();
    text += applyEdits(tree.text(code.range()), std::move(edits));
    llvm::StringSet<> blocks;
    for (Syntax successor : syntax.successors())
      if (blocks.insert(successor.front().text).second)
        text += "\n" + successor.text() + ": llvm.unreachable";

    // In a run, stand-ins define the operands.
    Slice slice = Slice::whole(text + "\n}\n");
    slice.isRun = true;
    ParsedSlice::Outcome outcome =
        SliceParser(slice, toolchain, version).parse();
    auto *parsed = std::get_if<std::unique_ptr<ParsedSlice>>(&outcome);
    return parsed && verifies((*parsed)->opAt(begin));
  }

  /// An op that may depend on the op around it gets the benefit of the doubt.
  /// So does one that our version cannot express.
  bool verifies(mlir::Operation *tried) const {
    if (!tried || tried->hasTrait<mlir::OpTrait::IsTerminator>() ||
        (tried->getName().getDialectNamespace() != "llvm" &&
         !tree.isFunction(tree.parentOf(op))))
      return true;
    ErrorCollector collector(tried->getContext());
    return succeeded(tried->getName().verifyInvariants(tried));
  }

  const SyntaxTree &tree;
  Index op;
  Toolchain &toolchain;
  MlirVersion version;
};

/// Returns the ops near `name` that `version` has and ours lacks.
SmallVector<StringRef> nearestAddedOps(StringRef name, MlirVersion version) {
  if (!version.isNewer())
    return {};
  SmallVector<StringRef> near = nearestNewerOps(name);
  if (version.stated != 0)
    llvm::erase_if(near, [&](StringRef op) {
      return !llvm::is_contained(Vocabulary(version.stated).addedNames(op), op);
    });
  return near;
}

} // namespace

std::vector<OpGuess> guessOps(StringRef text, Range name, Toolchain &toolchain,
                              MlirVersion version) {
  StringRef written = name.in(text);
  // A trial may renew the context, which owns the names of its ops.
  std::vector<std::string> near;
  nearestOps(written, toolchain.contextFor(0), [&](StringRef op) {
    if (version.stated == 0 || !Vocabulary(version.stated).refuses(op))
      near.push_back(op.str());
    return false;
  });
  SmallVector<StringRef> added = nearestAddedOps(written, version);
  near.insert(near.end(), added.begin(), added.end());
  if (near.empty())
    return {};

  SyntaxTree tree(text.str(), 0, Fields::Skipped);
  Index token = tree.at(name.begin);
  if (!OpSyntax::namedAt(tree, token))
    return {};
  OpTrial trial(tree, tree.places[token].op, toolchain, version);
  llvm::StringMap<std::vector<TextEdit>> edits;
  for (const std::string &op : near)
    edits[op] = trial.editsFor(op);

  std::vector<OpGuess> guesses;
  for (StringRef op :
       nearestOps(written, toolchain.context(), [&](StringRef op) {
         return llvm::is_contained(near, op) &&
                (!edits[op].empty() ||
                 shortNameOfOp(op) == shortNameOfOp(written));
       }))
    guesses.push_back({op.str(), edits[op]});

  for (StringRef op : added) {
    if (edits[op].empty())
      continue;
    auto farther = llvm::find_if(guesses, [&](const OpGuess &guess) {
      return stepsBetween(shortNameOfOp(written), shortNameOfOp(guess.name)) >
             stepsBetween(shortNameOfOp(written), shortNameOfOp(op));
    });
    guesses.insert(farther, {op.str(), edits[op]});
  }
  guesses.resize(std::min(guesses.size(), kMostGuesses));
  return guesses;
}

} // namespace llvmlsp
