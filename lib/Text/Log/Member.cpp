#include "Log/Member.h"

#include "Document/Cutter.h"
#include "Log/CodeLines.h"
#include "Log/DumpText.h"
#include "Syntax/OpKinds.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

static size_t lowestBit(size_t number) { return number & -number; }

/// MLIR's printer ends a line with the brace that opens a region, and starts
/// one with the brace that closes it.
static int32_t printedOpenBraces(StringRef code) {
  return code.ends_with("{") - code.starts_with("}");
}

/// A module that lies deeper is not cut, so that no log overflows the stack.
constexpr unsigned kDeepestNesting = 32;

static unsigned nesting(const Member &member) {
  return member.parent ? nesting(*member.parent) + 1 : 0;
}

/// Reads only the first line of each member. Returns whether the braces, as
/// `openBraces` counts them, balance.
static bool cutInto(Member &root, StringRef ir,
                    int32_t (*openBraces)(StringRef)) {
  Member *container = &root, *last = nullptr;
  int32_t depth = 0;
  size_t indentOfLast = 0;
  auto add = [&] {
    last = container->children.emplace_back(std::make_unique<Member>()).get();
    last->parent = container;
  };
  for (StringRef rest = ir; !rest.empty();) {
    StringRef line =
        rest.take_front(std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest = rest.drop_front(line.size());
    StringRef code = line.trim();
    size_t indent = code.data() - line.data();
    int32_t opened = code.starts_with("//") ? 0 : openBraces(code);

    bool continuesOp =
        last && last->isOp() && !code.empty() &&
        (indent > indentOfLast || StringRef("){").contains(code.front())) &&
        !last->ownText.ends_with("}\n") && !code.starts_with("{-#");
    if (depth > 0 || (continuesOp && opened >= 0)) {
      depth += opened;
    } else if (code.empty() || code.starts_with("//") || opened < 0 ||
               StringRef("^#!{").contains(code.front())) {
      if (!last || last->isOp())
        add();
      if (opened < 0) {
        last->ownText += line;
        if (container == &root) {
          last->ownText += rest;
          return false;
        }
        container = container->parent;
        last = nullptr;
        continue;
      }
      depth = opened;
    } else {
      Item item = cutItem(code);
      add();
      last->opName =
          item.opName() == "builtin.module" ? "module" : item.opName();
      last->symbol = item.symbolName().value_or("");
      indentOfLast = indent;
      if (opened == 1 && isSymbolTableOp(last->opName) &&
          nesting(*container) < kDeepestNesting) {
        container = last;
        add();
      } else {
        depth = opened;
      }
    }
    last->ownText += line;
  }
  return depth == 0 && container == &root;
}

std::unique_ptr<Member> Member::cut(StringRef ir) {
  auto root = std::make_unique<Member>();
  if (!cutInto(*root, ir, printedOpenBraces)) {
    root->children.clear();
    cutInto(*root, ir, countOpenBraces);
  }
  root->measure();
  return root;
}

void Member::measure() {
  size = {static_cast<Offset>(ownText.size()),
          static_cast<uint32_t>(CodeLines(ownText).lines.size())};
  llvm::StringMap<unsigned> counts;
  for (std::unique_ptr<Member> &child : std::exchange(children, {})) {
    // In the generic form the name may follow the body.
    if (child->symbol.empty() &&
        StringRef(child->ownText).ltrim().starts_with("\""))
      child->symbol = cutItem(child->ownText).symbolName().value_or("");
    if (child->isOp()) {
      child->step = child->name();
      if (unsigned count = counts[child->step]++)
        child->step += " " + std::to_string(count);
    }
    child->parent = nullptr;
    child->measure();
    append(std::move(child));
  }
}

TextExtent Member::sizeOfFirst(size_t count) const {
  TextExtent sum;
  for (; count > 0; count -= lowestBit(count))
    sum = sum + sums[count - 1];
  return sum;
}

void Member::grow(TextExtent growth) {
  size = size + growth;
  if (!parent)
    return;
  for (size_t at = index + 1; at <= parent->sums.size(); at += lowestBit(at))
    parent->sums[at - 1] = parent->sums[at - 1] + growth;
  parent->sameHash = 0;
  parent->grow(growth);
}

Member &Member::append(std::unique_ptr<Member> child) {
  child->parent = this;
  child->index = children.size();
  sums.push_back(child->size + sizeOfFirst(child->index) -
                 sizeOfFirst(child->index + 1 - lowestBit(child->index + 1)));
  grow(child->size);
  return *children.emplace_back(std::move(child));
}

void Member::takeContentsOf(Member &other) {
  ownText = std::move(other.ownText);
  children = std::move(other.children);
  sums = std::move(other.sums);
  for (std::unique_ptr<Member> &child : children)
    child->parent = this;
  grow(other.size - size);
}

TextExtent Member::start() const {
  return parent ? parent->start() + parent->sizeOfFirst(index) : TextExtent();
}

std::string Member::path() const {
  return step.empty() ? "" : parent->path() + "\n" + step;
}

std::string Member::folders() const {
  if (step.empty())
    return "";
  std::string op = opName == "module" ? "builtin.module" : opName;
  std::ranges::replace(op, '.', '_');
  return parent->folders() + "/" + op + "_" +
         (symbol.empty() ? "no-symbol-name" : symbol);
}

static void appendText(const Member &member, std::string &text) {
  text += member.ownText;
  for (const std::unique_ptr<Member> &child : member.children)
    appendText(*child, text);
}

std::string Member::text() const {
  std::string all;
  all.reserve(size.bytes);
  appendText(*this, all);
  return all;
}

void Member::walk(function_ref<void(Member &)> visit) {
  visit(*this);
  for (std::unique_ptr<Member> &child : children)
    child->walk(visit);
}

} // namespace llvmlsp
