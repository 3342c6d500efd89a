#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// Builds Markdown block by block. Text from the user's file must go through
/// `code`, `escaped` or `codeBlock`, so that it cannot become markup.
class Markdown {
public:
  static std::string code(StringRef text);
  static std::string escaped(StringRef text);
  /// Without fences, backticks and escapes, for a reader that shows no markup.
  static std::string plainText(StringRef markdown);

  void paragraph(const Twine &markdown);
  void codeBlock(StringRef language, StringRef text);
  /// The first row is the header. Cells are Markdown.
  void table(ArrayRef<std::vector<std::string>> rows);
  /// A line between what came before, if anything did, and what follows.
  void divider();

  const std::string &str() const { return out; }

private:
  std::string out;
};

} // namespace llvmlsp
