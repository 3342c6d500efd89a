#include "Syntax/TextEdit.h"

#include "Syntax/Lexer.h"

namespace llvmlsp {

std::vector<TextEdit> sparingComments(StringRef text, TextEdit edit) {
  Range range = edit.range;
  std::vector<TextEdit> pieces = {std::move(edit)};
  if (!range.in(text).contains("//"))
    return pieces;
  // The range may start inside a string, where two slashes do not start a
  // comment.
  Lexer lexer(text.take_front(range.end), lineStartAt(text, range.begin));
  Offset codeEnd = range.begin;
  for (Token token = lexer.next(); !token.is(Token::End);
       token = lexer.next()) {
    if (!token.is(Token::Comment)) {
      codeEnd = std::max(codeEnd, token.end());
    } else if (token.offset >= range.begin) {
      pieces.back().range.end = codeEnd;
      token = lexer.nextCode();
      pieces.push_back(TextEdit::remove({token.offset, range.end}));
      codeEnd = token.end();
    }
  }
  std::erase_if(pieces, [](const TextEdit &piece) {
    return piece.range.empty() && piece.text.empty();
  });
  return pieces;
}

std::string applyEdits(StringRef text, std::vector<TextEdit> edits) {
  llvm::stable_sort(edits, [](const TextEdit &a, const TextEdit &b) {
    return a.range < b.range;
  });
  std::string result;
  Offset copied = 0;
  for (const TextEdit &edit : edits) {
    result += text.slice(copied, edit.range.begin);
    result += edit.text;
    copied = edit.range.end;
  }
  result += text.substr(copied);
  return result;
}

} // namespace llvmlsp
