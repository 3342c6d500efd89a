#include "Base/Markdown.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

/// VS Code puts no room between a table's cells, and Markdown trims spaces.
constexpr StringRef kCellGap = "&emsp;";

/// Returns a fence with more backticks than `text` has in a row.
static std::string fenceFor(StringRef text, size_t least) {
  size_t run = 0;
  for (char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

std::string Markdown::code(StringRef text) {
  std::string line = text.str();
  std::ranges::replace_if(line, llvm::isSpace, ' ');
  std::string fence = fenceFor(line, 1);
  std::string pad = line.empty() || text.contains('`') ? " " : "";
  return fence + pad + line + pad + fence;
}

std::string Markdown::escaped(StringRef text) {
  std::string result;
  for (char c : text) {
    if (StringRef("\\`*_[]<>&#~!$").contains(c))
      result += '\\';
    result += llvm::isSpace(c) ? ' ' : c;
  }
  return result;
}

std::string Markdown::plainText(StringRef markdown) {
  std::string text;
  while (!markdown.empty()) {
    if (markdown.consume_front(kCellGap))
      continue;
    StringRef fence = markdown.take_while([](char c) { return c == '`'; });
    if (fence.empty()) {
      if (markdown.size() > 1 && markdown.front() == '\\' &&
          llvm::isPunct(markdown[1]))
        markdown = markdown.drop_front();
      text += markdown.front();
      markdown = markdown.drop_front();
      continue;
    }
    auto [code, rest] = markdown.drop_front(fence.size()).split(fence);
    // A block starts with the name of its language.
    text += code.ends_with("\n")
                ? code.split('\n').second.drop_back(code.count('\n') > 1)
                : code;
    markdown = rest;
  }
  return text;
}

void Markdown::paragraph(const Twine &markdown) {
  if (!out.empty())
    out += "\n\n";
  out += markdown.str();
}

void Markdown::codeBlock(StringRef language, StringRef text) {
  std::string fence = fenceFor(text, 3);
  paragraph(fence + language + "\n" + text.rtrim() + "\n" + fence);
}

void Markdown::table(ArrayRef<std::vector<std::string>> rows) {
  std::string text;
  for (const std::vector<std::string> &row : rows) {
    for (const std::string &cell : row) {
      text += "| " + llvm::join(llvm::split(cell, '|'), "\\|");
      if (!cell.empty() && &cell != &row.back())
        text += kCellGap;
      text += ' ';
    }
    text += "|\n";
    if (&row == rows.begin())
      text += "|" + llvm::join(SmallVector<StringRef>(row.size(), ":--|"), "") +
              "\n";
  }
  paragraph(StringRef(text).rtrim());
}

void Markdown::divider() {
  if (!out.empty())
    paragraph("---");
}

} // namespace llvmlsp
