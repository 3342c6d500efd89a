#include "Parse/StandInText.h"

#include "Parse/StandInDialect.h"
#include "Syntax/Locals.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

namespace {

using Index = SyntaxTree::Index;
constexpr Index kNone = SyntaxTree::kNone;

/// Works out the edits.
class Writer {
public:
  Writer(const SyntaxTree &tree, ArrayRef<Treatment> treatments,
         StandInText &result)
      : tree(tree), locals(tree), treatments(treatments), result(result),
        values(tree.regions.size()) {}

  std::vector<TextEdit> edits;

  /// Defines the values that a run of a function's ops uses but lacks.
  void defineWhatIsMissing() {
    llvm::MapVector<std::pair<Index, StringRef>, unsigned> counts;
    for (Index token = 0; token < tree.size(); ++token)
      if (Index region = tree.places[token].region;
          tree[token].is(Token::Value) &&
          tree.isFunction(tree.regions[region].op) && !locals.resolve(token)) {
        unsigned &count = counts[{region, tree[token].text}];
        count = std::max(
            count, numberAt(token + 1, tree.isResultNumber(token + 1), 0) + 1);
      }
    for (auto [value, count] : counts)
      define(value.first, value.second, count);
  }

  void replaceOps() {
    Index closedUntil = 0, foreignUntil = 0;
    for (auto [index, op] : llvm::enumerate(tree.ops)) {
      bool isReplaced = treatments[index] != Treatment::AsWritten;
      if (isReplaced)
        foreignUntil = std::max(foreignUntil, op.last + 1);
      if (op.first < foreignUntil && op.symbol != kNone)
        result.symbols.insert(unquotedName(tree[op.symbol].text));
      // A stand-in has no default dialect.
      if (Index parent = tree.parentOf(index);
          op.first >= closedUntil && parent != kNone && !isReplaced &&
          treatments[parent] == Treatment::StandIn &&
          tree[op.name].is("module"))
        edits.push_back({tree[op.name].range(), "builtin.module"});
      if (!isReplaced || op.first < closedUntil)
        continue;
      bool isClosed = treatments[index] == Treatment::Closed;
      replace(index, isClosed ? ArrayRef<Index>() : op.regions);
      if (isClosed)
        closedUntil = op.last + 1;
    }
    // The first op keeps a `return` from taking the results for its operands.
    for (auto [region, defined] : llvm::zip(tree.regions, values))
      if (!defined.names.empty())
        edits.push_back(TextEdit::insert(
            region.op == kNone ? region.range.end : region.range.end - 1,
            "\n" + kStandInValues + " ? " + llvm::join(defined.names, ", ") +
                " = " + kStandInValues + " " + llvm::join(defined.uses, ", ") +
                "\n"));
  }

  /// A memref takes no attribute of an unknown dialect as its layout or memory
  /// space, but it takes any string as the latter.
  void quoteMemorySpaces(const llvm::BitVector &isForeign) {
    for (Index token = 0; token < tree.size(); ++token) {
      if (!tree[token].is("memref") || !tree.opens(token + 1, '<') ||
          !isParsed(tree.places[token].op))
        continue;
      Index closer = tree.skip(token + 1) - 1, first = token + 2;
      while (first < closer && !(tree[first - 1].is(',') && isForeign[first]))
        first = tree.skip(first);
      if (first < closer)
        edits.push_back({tree.rangeOf(first, closer - 1),
                         quote(tree.span(first, closer).text())});
    }
  }

private:
  /// The values that a region gets from its stand-ins, and from its own op if
  /// that is a stand-in.
  struct Values {
    std::vector<std::string> names, uses;
  };

  bool isParsed(Index op) const {
    for (Index each = op; each != kNone; each = tree.parentOf(each))
      if (treatments[each] == Treatment::Closed)
        return false;
    return op == kNone || treatments[op] == Treatment::AsWritten;
  }

  void define(Index region, StringRef name, unsigned count) {
    values[region].names.push_back((name + ":" + Twine(count)).str());
    for (unsigned i = 0; i < count; ++i)
      values[region].uses.push_back((name + "#" + Twine(i)).str());
  }

  /// Returns the number in a token such as `#2`, or `otherwise`.
  unsigned numberAt(Index token, bool isThere, unsigned otherwise) const {
    constexpr unsigned kMostResults = 1 << 16;
    unsigned number = 0;
    return isThere && llvm::to_integer(tree[token].text.ltrim('#'), number) &&
                   number <= kMostResults
               ? number
               : otherwise;
  }

  bool isDefinedIn(StringRef name, Index region) const {
    return llvm::any_of(locals.named(name), [&](const auto &definition) {
      return tree.regions[region].range.contains(tree[definition.token].offset);
    });
  }

  void replace(Index index, ArrayRef<Index> regions) {
    const SyntaxTree::Op &op = tree.ops[index];
    Range whole = tree.rangeOf(op);
    Range name = tree[op.name == kNone ? op.first : op.name].range();
    StandInText::StandIn &standIn = result.standIns[name.begin] = {whole.begin};
    SmallVector<StringRef> successors;
    llvm::SmallSetVector<StringRef, 4> arguments;
    for (Index i = op.first; i <= op.last;
         i = tree.places[i].opens == kNone ? i + 1 : tree.skip(i)) {
      const Token &token = tree[i];
      if (!token.is(Token::Value) && !token.is(Token::Block))
        continue;
      const Locals::Definition *definition = locals.resolve(i);
      if (token.is(Token::Block)) {
        if (definition)
          successors.push_back(token.text);
      } else if (tree.places[i].role == TokenRole::Result) {
        standIn.results.push_back(token.text);
        define(op.region, token.text, numberAt(i + 2, tree[i + 1].is(':'), 1));
      } else if (!definition || (definition->token >= op.first &&
                                 definition->token <= op.last)) {
        arguments.insert(token.text);
      } else {
        standIn.operands.emplace_back(
            tree[definition->token].offset,
            numberAt(i + 1, tree.isResultNumber(i + 1), 0));
      }
    }

    edits.push_back({{whole.begin, name.begin}, " "});
    edits.push_back({name, kStandIn.str()});
    std::string between = "()";
    if (!successors.empty())
      between += "[" + llvm::join(successors, ", ") + "]";
    between += regions.empty() ? "" : "(";
    Offset from = name.end;
    for (Index region : regions) {
      Range range = tree.regions[region].range;
      edits.push_back({{from, range.begin}, std::exchange(between, ", ")});
      from = std::min(range.end, whole.end);
      for (StringRef argument : arguments)
        if (!isDefinedIn(argument, region))
          define(region, argument, 1);
    }
    edits.push_back({{from, whole.end},
                     (regions.empty() ? between : ")") + " : () -> () "});
  }

  const SyntaxTree &tree;
  Locals locals;
  ArrayRef<Treatment> treatments;
  StandInText &result;
  std::vector<Values> values;
};

} // namespace

StandInText::StandInText(const SyntaxTree &tree, ArrayRef<Treatment> treatments,
                         const llvm::BitVector &isForeign,
                         ArrayRef<Offset> extensionNames, bool isRun) {
  Writer writer(tree, treatments, *this);
  if (isRun)
    writer.defineWhatIsMissing();
  writer.replaceOps();
  writer.quoteMemorySpaces(isForeign);
  edits = std::move(writer.edits);
  for (Offset name : extensionNames)
    edits.push_back(TextEdit::insert(name + 1, "_"));
}

} // namespace llvmlsp
