#include "Document/Document.h"
#include "Reduce/Cuts.h"

namespace llvmlsp {

namespace {

using Index = SyntaxTree::Index;
constexpr Index kNone = SyntaxTree::kNone;

Cuts cutRanges(const Original &original, std::vector<Range> ranges) {
  size_t count = ranges.size();
  return {count, [&original,
                  ranges = std::move(ranges)](const llvm::BitVector &isCut) {
            std::vector<TextEdit> edits;
            for (unsigned index : isCut.set_bits())
              edits.push_back(TextEdit::remove(ranges[index]));
            return applyEdits(original.text, std::move(edits));
          }};
}

bool isAliasDefinition(const SyntaxTree &tree, Index op) {
  return tree[tree.ops[op].first].isAliasName();
}

/// Which items define and name each symbol and alias.
struct Dependencies {
  explicit Dependencies(const SyntaxTree &tree) : tree(tree) {
    llvm::StringMap<SmallVector<Index, 1>> definers;
    for (Index op = 0; op < tree.ops.size(); ++op)
      if (Index name = isAliasDefinition(tree, op) ? tree.ops[op].first
                                                   : tree.ops[op].symbol;
          name != kNone && isItem(tree, op))
        definers[canonicalName(tree[name].text)].push_back(op);
    for (Index token = 0; token < tree.size(); ++token) {
      if (!tree[token].is(Token::Symbol) && !tree.isAlias(token))
        continue;
      Index user = tree.places[token].op == kNone
                       ? tree.regions[tree.places[token].region].op
                       : tree.places[token].op;
      while (user != kNone && !isItem(tree, user))
        user = tree.parentOf(user);
      if (user != kNone)
        llvm::append_range(needs[user],
                           definers.lookup(canonicalName(tree[token].text)));
    }
  }

  /// Clears the bits of what the other items need.
  void spare(llvm::BitVector &isCut) const {
    SmallVector<Index> pending;
    for (Index op = 0; op < tree.ops.size(); ++op) {
      if (tree.parentOf(op) != kNone && isCut[tree.parentOf(op)])
        isCut.set(op);
      if (!isCut[op])
        pending.push_back(op);
    }
    while (!pending.empty())
      for (Index needed : needs.lookup(pending.pop_back_val()))
        for (; needed != kNone && isCut[needed];
             needed = tree.parentOf(needed)) {
          isCut.reset(needed);
          pending.push_back(needed);
        }
  }

  const SyntaxTree &tree;
  llvm::DenseMap<Index, SmallVector<Index, 2>> needs;
};

Cuts cutUnneeded(const Original &original, bool ofAliases) {
  const SyntaxTree &tree = original.tree;
  std::vector<Index> items;
  for (Index op = 0; op < tree.ops.size(); ++op)
    if (isItem(tree, op) && isAliasDefinition(tree, op) == ofAliases)
      items.push_back(op);
  return {items.size(),
          [&original, &tree, items,
           dependencies = Dependencies(tree)](const llvm::BitVector &chosen) {
            llvm::BitVector isCut(tree.ops.size());
            for (unsigned index : chosen.set_bits())
              isCut.set(items[index]);
            dependencies.spare(isCut);
            Draft draft(original);
            for (Index op : items)
              if (isCut[op])
                draft.removeOp(op);
            return std::move(draft).finish();
          }};
}

} // namespace

Cuts cutChunks(const Original &original) {
  Document document;
  document.replaceAll(original.text);
  return cutRanges(original, document.chunks());
}

Cuts cutComments(const Original &original) {
  std::vector<Range> comments;
  Lexer lexer(original.text);
  Offset previous = 0;
  for (Token token = lexer.next(); !token.is(Token::End);
       token = lexer.next()) {
    if (token.is(Token::Comment))
      comments.push_back({previous, token.end()});
    previous = token.end();
  }
  return cutRanges(original, std::move(comments));
}

Cuts cutLocations(const Original &original) {
  const SyntaxTree &tree = original.tree;
  std::vector<Syntax> locations;
  for (Index token = 0; token < tree.size(); ++token)
    if (tree[token].is("loc") && tree.opens(token + 1, '(') &&
        !tree[token - 1].is('=')) {
      locations.push_back(tree.span(token, tree.skip(token + 1)));
      token = locations.back().end - 1;
    }
  return eachOf(original, std::move(locations), std::mem_fn(&Draft::remove));
}

Cuts cutAliases(const Original &original) {
  return cutUnneeded(original, /*ofAliases=*/true);
}

Cuts cutItems(const Original &original) {
  return cutUnneeded(original, /*ofAliases=*/false);
}

Cuts cutBodies(const Original &original) {
  const SyntaxTree &tree = original.tree;
  std::vector<Index> functions;
  for (Index op = 0; op < tree.ops.size(); ++op)
    if (tree.isFunction(op) && !tree.isGeneric(op) &&
        tree.ops[op].symbol != kNone && !tree.ops[op].regions.empty())
      functions.push_back(op);
  return eachOf(
      original, std::move(functions), [&tree](Draft &draft, Index op) {
        OpSyntax function(tree, op);
        draft.remove(function.regions().front());
        // A declaration has no linkage, and no comdat.
        draft.remove(tree.span(function.head() + 1, function.symbol().begin));
        if (Syntax comdat = function.rest().after("comdat"))
          draft.remove(tree.span(comdat.begin - 1, tree.skip(comdat.begin)));
        if (function.name() != "llvm.func")
          draft.respell(function.head(), function.name().str() + " private");
      });
}

Cuts cutAttributes(const Original &original) {
  const SyntaxTree &tree = original.tree;
  std::vector<Syntax> entries;
  for (Index token = 0; token < tree.size(); ++token)
    if (tree.opens(token, '{') && tree.places[token].opens == kNone) {
      llvm::append_range(entries, tree.elementsOf(token));
      token = tree.skip(token) - 1;
    }
  return eachOf(
      original, std::move(entries), [&tree](Draft &draft, Syntax entry) {
        draft.removeElement(entry);
        Index opener = tree.places[entry.begin].bracket,
              end = tree.skip(opener);
        // In a list, even an empty one holds a place.
        if (tree[tree.places[opener].bracket].is('['))
          return;
        for (Index token = opener + 1; token + 1 < end; ++token)
          if (draft.has(token))
            return;
        bool isProperties = tree[opener - 1].is('<');
        draft.remove(tree.span(
            opener - (isProperties || tree[opener - 1].is("attributes")),
            end + isProperties));
      });
}

} // namespace llvmlsp
