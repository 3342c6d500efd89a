#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// Builds Markdown block by block. Text from the user's file must go through
/// `code`, `escaped` or `codeBlock`, so that it cannot become markup.
class Markdown {
public:
  static std::string code(StringRef text);
  static std::string escaped(StringRef text);
  /// Removes fences, backticks and escapes, for a client that shows no markup.
  static std::string plainText(StringRef markdown);

  void paragraph(const Twine &markdown);
  void codeBlock(StringRef language, StringRef text);
  /// The first row is the header. Cells are Markdown.
  void table(ArrayRef<std::vector<std::string>> rows);
  /// Adds a horizontal rule, unless nothing comes before it.
  void divider();

  const std::string &str() const { return out; }

private:
  std::string out;
};

} // namespace llvmlsp
