#include "Base/Limits.h"
#include "Base/Markdown.h"
#include "Document/Links.h"
#include "Editing/Completion/Sites.h"
#include "Editing/Navigation/Outline.h"
#include "Syntax/Locals.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

constexpr size_t kLongestDetail = 120;
/// In a huge function, only the nearest values are worth parsing for a type.
constexpr size_t kMostTypedValues = 50;

std::string detailOf(StringRef code) {
  std::string line = oneLine(code.take_front(2 * kLongestDetail));
  return line.size() > kLongestDetail ? line.substr(0, kLongestDetail) + "…"
                                      : line;
}

std::string asCodeBlock(StringRef code) {
  Markdown markdown;
  markdown.codeBlock("mlir", detailOf(code));
  return markdown.str();
}

/// Returns the token that the cursor is in, or at the end of.
std::optional<Token> tokenBeingTyped(const Node &node, Offset offset) {
  Offset inItem = offset - node.offset();
  Lexer lexer(node.item.text, lineStartAt(node.item.text, inItem));
  for (Token token = lexer.next();
       !token.is(Token::End) && token.offset < inItem; token = lexer.next())
    if (token.end() >= inItem && !token.is(Token::Punctuation))
      return token;
  return std::nullopt;
}

/// Makes one word of a snippet's name that is typed past its hyphen, which the
/// lexer would split. Returns whether there is one before `cursor`.
bool joinSnippetName(std::string &text, Offset cursor) {
  Lexer lexer(text, lineStartAt(text, cursor));
  for (Token token = lexer.next();
       !token.is(Token::End) && token.offset < cursor; token = lexer.next())
    if (token.is(Token::Word) && token.end() < cursor &&
        startsSnippetName(StringRef(text).slice(token.offset, cursor))) {
      text[token.end()] = '_';
      return true;
    }
  return false;
}

/// What follows the cursor of the name that it is in.
StringRef tailOf(const Token &token, Offset offset) {
  StringRef tail = token.text.substr(offset - token.offset);
  if (!token.text.contains('"'))
    return tail;
  // A string that is not closed runs on over other code.
  if (token.text.count('"') < 2)
    return "";
  return token.is(Token::Symbol) ? tail
                                 : tail.take_front(tail.find_first_of("\","));
}

/// Returns the header of the module whose target holds for `node`.
Node *moduleOf(Node &node) {
  Node *user = &node;
  // An alias stands outside all modules.
  for (unsigned steps = 0;
       user->item.kind == Item::Alias && steps < limits::kNesting; ++steps) {
    const Name *name =
        user->scope->chunk->find(user->item.head.in(user->item.text));
    auto other = llvm::find_if(
        name->uses, [&](const Use &use) { return use.user != user; });
    if (other == name->uses.end())
      break;
    user = other->user;
  }
  return user->item.kind == Item::Open ? user : user->scope->open;
}

class Planner {
public:
  Planner(Node &node, const SyntaxTree &tree, Index token, CompletionPlan &plan)
      : node(node), tree(tree), token(token), place(tree.places[token]),
        plan(plan) {}

  void run() {
    switch (tree[token].kind) {
    case Token::Value:
      return place.role == TokenRole::Result && tree[token + 1].is('=')
                 ? void()
                 : values();
    case Token::Block:
      return blocks();
    case Token::Symbol:
      return symbols();
    case Token::Attribute:
    case Token::Type:
      return tree.isResultNumber(token) ? void() : aliasesAndDialects();
    case Token::Number:
      return void(planInOtherSyntax(tree, token, plan) ||
                  planInBrackets(tree, token, plan));
    case Token::Word:
    case Token::String:
      return wordOrString();
    default:
      return;
    }
  }

private:
  /// A huge function's run also gets the ops that define the nearest `values`.
  void askInThisOp(ArrayRef<Index> values = {}) {
    plan.context = &node;
    Offset start = node.offset();
    SmallVector<Offset> nearest;
    for (Index value : values)
      if (nearest.size() < kMostTypedValues &&
          fuzzyMatches(plan.typed, tree[value].text))
        nearest.push_back(tree[value].offset - start);
    plan.run = runToCompleteAt(node.item, plan.replaced.begin - start, nearest);
    plan.isIncomplete |= !plan.run.empty() && !values.empty();
  }

  std::vector<Index> valuesInScope() const {
    return Locals(tree).valuesAt(tree[token].offset);
  }

  void values() {
    std::vector<Index> all = valuesInScope();
    for (Index value : all) {
      Index op = tree.places[value].op;
      Completion &added = plan.known.emplace_back(
          Completion{tree[value].text.str(), Completion::Value});
      if (tree.places[value].role == TokenRole::Result)
        added.documentation =
            asCodeBlock(tree.text(tree.rangeOf(tree.ops[op])));
    }
    plan.question = {Question::Values};
    askInThisOp(all);
  }

  void blocks() {
    for (Index label : tree.regions[place.region].labels) {
      if (label == token)
        continue;
      Index last =
          tree[label + 1].is('(') ? tree.places[label + 1].last : label;
      plan.known.push_back(
          {tree[label].text.str(), Completion::Block,
           last == label ? ""
                         : detailOf(tree.text(tree.rangeOf(label + 1, last)))});
    }
  }

  /// Whether there is room for a name that the document defines, of which there
  /// may be millions.
  bool wants(StringRef name) {
    plan.isIncomplete = true;
    StringRef typed = StringRef(plan.typed).drop_front().ltrim('"');
    return plan.known.size() < kMostCompletions
               ? fuzzyMatches(typed, name)
               : !typed.empty() && name.starts_with(typed);
  }

  void symbols() {
    if (place.role == TokenRole::SymbolName)
      return;
    forEachSymbolAt(
        node, tree, token, [&](StringRef name) { return wants(name); },
        [&](const Symbol &symbol) {
          const Item &item = symbol.node->item;
          Offset begin = symbol.range.begin - symbol.node->offset();
          Offset end =
              item.body.empty() ? begin + symbol.range.size() : item.body.begin;
          std::string demangled = symbol.demangled();
          plan.known.push_back(
              {spellSymbol(symbol.name),
               symbol.isFunction() ? Completion::Function : Completion::Symbol,
               demangled.empty() ? symbol.opName : demangled,
               asCodeBlock(StringRef(item.text).slice(begin, end))});
        });
    std::ranges::sort(plan.known, {}, &Completion::text);
  }

  bool isInLocation() const {
    for (Index opener = place.bracket; opener != SyntaxTree::kNone;
         opener = tree.places[opener].bracket)
      if (tree[opener - 1].is("loc"))
        return true;
    return false;
  }

  void aliasesAndDialects() {
    char sigil = plan.typed.front();
    if (!StringRef(plan.typed).contains('.')) {
      for (const auto &entry : node.scope->chunk->names) {
        StringRef name = entry.getKey();
        if (name.front() != sigil || entry.getValue().definers.empty() ||
            !wants(name.drop_front()))
          continue;
        const Node *alias = entry.getValue().definers.front();
        // Only a location may be used above its definition.
        if (alias != &node &&
            (alias->offset() < node.offset() || isInLocation()))
          plan.known.push_back(
              {name.str(),
               sigil == '!' ? Completion::Type : Completion::Attribute,
               detailOf(
                   alias->item.code.in(alias->item.text).split('=').second)});
      }
      std::ranges::sort(plan.known, {}, &Completion::text);
      plan.isIncomplete = true;
    }
    plan.question = {Question::DialectNames};
  }

  /// What the op around the cursor is the body of, such as `func` for
  /// `func.func`.
  StringRef defaultDialect() const {
    for (Index region = place.region; region != 0;
         region = tree.ops[tree.regions[region].op].region)
      if (Index op = tree.regions[region].op; tree.isFunction(op))
        return tree.nameOf(op).split('.').first;
    return "builtin";
  }

  void wordOrString() {
    bool isString = tree[token].is(Token::String);
    if (isString) {
      if (plan.typed.size() > 1 &&
          plan.typed.size() == tree[token].text.size() &&
          plan.typed.ends_with('"'))
        return;
      ++plan.replaced.begin;
      plan.typed.erase(0, 1);
    }
    if (place.role == TokenRole::OpName) {
      plan.question = {Question::Ops, isString ? "" : defaultDialect().str()};
      plan.isIncomplete = !StringRef(plan.typed).contains('.');
    } else if (place.role == TokenRole::Key && tree[place.bracket].is('{')) {
      planKey(tree, token, plan);
      askInThisOp();
    } else if (isString) {
      planInString(tree, token, plan);
      plan.context = moduleOf(node);
    } else if (!planInOtherSyntax(tree, token, plan) &&
               !planInBrackets(tree, token, plan)) {
      plan.question = {Question::Syntax};
      askInThisOp(valuesInScope());
    }
  }

  Node &node;
  const SyntaxTree &tree;
  Index token;
  SyntaxTree::Place place;
  CompletionPlan &plan;
};

} // namespace

CompletionPlan planCompletion(const Document &document, Offset offset,
                              unsigned version) {
  CompletionPlan plan = {.replaced = {offset, offset}, .version = version};
  Node *node = document.nodeAt(offset);
  if (!node) {
    plan.question = {Question::Ops, "builtin"};
    plan.isIncomplete = true;
    planSnippets(SyntaxTree("x"), 0, plan);
    return plan;
  }
  std::optional<Token> typed = tokenBeingTyped(*node, offset);
  if (node->item.kind == Item::Foreign || (typed && typed->is(Token::Comment)))
    return plan;
  node = document.nodeBeingTyped(offset);

  SmallVector<Node *, 2> unit = node->item.kind == Item::Op
                                    ? unitOf(*node)
                                    : SmallVector<Node *, 2>{node};
  Range range = {unit.front()->offset(),
                 std::max(unit.back()->range().end, offset)};
  std::string text = document.text(range);
  Offset cursor = offset - range.begin;
  bool isInWord = joinSnippetName(text, cursor) || typed;
  // Where nothing is typed yet, a word shows what could be.
  if (!isInWord)
    text.insert(cursor, "x ");
  bool mayBeInFields = StringRef(text)
                           .slice(lineStartAt(text, cursor), cursor)
                           .contains(kStructOpening);
  SyntaxTree tree(std::move(text), range.begin,
                  mayBeInFields ? Fields::Read : Fields::Skipped);
  Index token = tree.before(isInWord ? offset : offset + 1);
  plan.replaced.begin = tree[token].offset;
  plan.typed = tree.text(plan.replaced);

  if (isInWord)
    plan.replaced.end += tailOf(tree[token], offset).size();
  planSnippets(tree, token, plan);
  Planner(*node, tree, token, plan).run();
  if (plan.question) {
    plan.question->typed = plan.typed;
    planOtherNames(tree, token, plan);
  }
  return plan;
}

Completions finishCompletion(CompletionPlan &plan, Completions answers) {
  // A worker knows more of a value than the text does.
  llvm::StringMap<size_t> indices;
  Completions all;
  for (Completion &each :
       llvm::concat<Completion>(plan.known, answers, plan.added)) {
    // The snippet `func` takes the place of the dialect's name.
    if (isRefused(plan, each) ||
        std::ranges::count(plan.snippets, each.text, &OfferedSnippet::name) > 0)
      continue;
    auto [entry, isNew] = indices.try_emplace(each.text, all.size());
    if (isNew)
      all.push_back(std::move(each));
    else if (all[entry->second].detail.empty())
      all[entry->second].detail = std::move(each.detail);
  }

  plan.isIncomplete |= all.size() >= kMostCompletions;
  if (all.size() > kMostCompletions) {
    std::erase_if(all, [&](const Completion &each) {
      return !fuzzyMatches(plan.typed, each.text);
    });
    std::ranges::stable_partition(all, [&](const Completion &each) {
      return each.text.starts_with(plan.typed);
    });
    all.resize(std::min(all.size(), kMostCompletions));
  }
  return all;
}

} // namespace llvmlsp
