#include "Findings/SafeFixes.h"

#include "Document/Trees.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MathExtras.h"

#include <map>

namespace llvmlsp {
namespace {

StringRef aliasName(const Node &alias) {
  return alias.item.head.in(alias.item.text);
}

/// Returns what follows the `=` of an alias, in offsets into its item.
Range valueOf(const Node &alias) {
  Lexer lexer(alias.item.text, alias.item.head.end);
  lexer.nextCode();
  return {lexer.nextCode().offset, alias.item.code.end};
}

/// Some aliases, and all that use them, however indirectly.
struct Dependents {
  explicit Dependents(ArrayRef<const Node *> edited) {
    llvm::SetVector<const Node *> found(edited.begin(), edited.end());
    // The set grows during the loop.
    for (size_t i = 0; i < found.size(); ++i)
      for (const Use &use :
           found[i]->scope->chunk->find(aliasName(*found[i]))->uses)
        (use.user->item.kind == Item::Alias ? found : items).insert(use.user);
    aliases.assign(found.begin(), found.end());
    std::ranges::sort(aliases, {}, &Node::offset);
  }

  /// The aliases are in the order of the text, so each comes after those that
  /// it uses.
  std::vector<const Node *> aliases;
  llvm::SetVector<const Node *> items;
};

/// For each alias, how often its value holds that of one particular alias.
class Occurrences {
public:
  Occurrences(const Node &edited, const Dependents &dependents) {
    for (const Node *alias : dependents.aliases)
      counts.try_emplace(aliasName(*alias),
                         alias == &edited
                             ? 1
                             : in(tokenize(alias->item.text, valueOf(*alias))));
  }

  uint32_t in(ArrayRef<Token> tokens) const {
    uint32_t total = 0;
    for (const Token &token : tokens)
      if (token.isAliasName())
        total = llvm::SaturatingAdd(total, counts.lookup(token.text));
    return total;
  }

private:
  llvm::StringMap<uint32_t> counts;
};

/// An op that asks for a fix.
struct User {
  /// The aliases that the op names itself, not counting the ops in its regions.
  std::vector<Token> aliases;
  uint32_t requests = 0;
};

std::map<Range, User> usersAt(const Document &document, ArrayRef<Range> ops) {
  std::map<Range, User> users;
  for (Range op : ops)
    ++users[op].requests;
  std::optional<SyntaxTree> tree;
  const Node *inTree = nullptr;
  for (auto &[name, user] : users) {
    const Node *node = document.nodeAt(name.begin);
    if (std::exchange(inTree, node) != node)
      tree.emplace(node->item.text, node->offset());
    OpSyntax op = OpSyntax::namedAt(*tree, tree->at(name.begin));
    for (Token::Kind kind : {Token::Attribute, Token::Type})
      for (Syntax use : op.tokensOf(kind))
        if (tree->isAlias(use.begin)) {
          Token &alias = user.aliases.emplace_back(use.front());
          // The item's text outlives the tree's copy of it.
          alias.text = use.range().shifted(-node->offset()).in(node->item.text);
        }
  }
  return users;
}

/// Edits to aliases, in offsets into their items.
using AliasEdits = llvm::MapVector<const Node *, std::vector<TextEdit>>;

/// Returns the edits that put an edited copy in the place of each use of an
/// alias.
std::vector<TextEdit> inlineEdited(AliasEdits edited,
                                   const Dependents &dependents,
                                   const std::map<Range, User> &users) {
  llvm::StringSet<> needed;
  for (const User &user : llvm::make_second_range(users))
    for (const Token &alias : user.aliases)
      needed.insert(alias.text);
  for (const Node *alias : llvm::reverse(dependents.aliases))
    if (needed.contains(aliasName(*alias)))
      for (const Use &use : alias->uses)
        needed.insert(use.spelling());

  llvm::StringMap<std::string> copies;
  auto addCopies = [&](ArrayRef<Token> tokens, std::vector<TextEdit> &edits) {
    for (const Token &token : tokens)
      if (auto copy = copies.find(token.text); copy != copies.end())
        edits.push_back({token.range(), copy->second});
  };
  for (const Node *alias : dependents.aliases) {
    if (!needed.contains(aliasName(*alias)))
      continue;
    Range value = valueOf(*alias);
    StringRef text = StringRef(alias->item.text).take_front(value.end);
    addCopies(tokenize(text, value), edited[alias]);
    copies[aliasName(*alias)] =
        applyEdits(text, edited[alias]).substr(value.begin);
  }
  std::vector<TextEdit> edits;
  for (const User &user : llvm::make_second_range(users))
    addCopies(user.aliases, edits);
  return edits;
}

} // namespace

std::optional<Fix> makeSafe(const Document &document, Fix fix,
                            ArrayRef<Range> ops) {
  AliasEdits edited;
  for (TextEdit &whole : std::exchange(fix.edits, {})) {
    const Node *node = document.nodeAt(whole.range.begin);
    whole.range = whole.range.shifted(-node->offset());
    for (TextEdit &edit : sparingComments(node->item.text, std::move(whole))) {
      if (node->item.kind == Item::Alias &&
          node->item.code.contains(edit.range))
        edited[node].push_back(edit);
      fix.edits.push_back({edit.range.shifted(node->offset()), edit.text});
    }
  }
  // An alias that is wrong in itself is wrong for all its users.
  if (edited.empty() || llvm::any_of(ops, std::mem_fn(&Range::empty)))
    return fix;

  Dependents dependents(llvm::to_vector(edited.keys()));
  std::map<Range, User> users = usersAt(document, ops);
  bool isShared = false;
  for (const Node *alias : edited.keys()) {
    Occurrences occurrences(*alias, dependents);
    // In `[#a, #a]`, the fault may concern only one of the two uses.
    for (const User &user : llvm::make_second_range(users))
      if (occurrences.in(user.aliases) != user.requests)
        return std::nullopt;
    uint64_t total = 0;
    for (const Node *item : dependents.items)
      total += occurrences.in(tokenize(item->item.text, item->item.code));
    isShared |= total > ops.size();
  }
  if (!isShared)
    return fix;

  llvm::erase_if(fix.edits, [&](const TextEdit &edit) {
    return edited.contains(document.nodeAt(edit.range.begin));
  });
  llvm::append_range(fix.edits,
                     inlineEdited(std::move(edited), dependents, users));
  return fix;
}

} // namespace llvmlsp
