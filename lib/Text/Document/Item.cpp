#include "Document/Item.h"

#include "Syntax/QuotedString.h"
#include "Syntax/TextEdit.h"

namespace llvmlsp {

std::optional<std::string> Item::symbolName() const {
  if (kind == Alias || names.empty())
    return std::nullopt;
  return unquotedName(names.front().in(text));
}

std::string Item::declaration() const {
  return applyEdits(text, {TextEdit::remove(value), TextEdit::remove(body)});
}

std::string canonicalName(StringRef spelling) {
  if (isCanonicalName(spelling))
    return spelling.str();
  std::string name;
  for (const Token &token :
       tokenize(spelling, Range::sized(0, spelling.size())))
    name += token.is(':') ? ":" : "@" + unquotedName(token.text);
  return name;
}

} // namespace llvmlsp
