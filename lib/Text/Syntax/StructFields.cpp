#include "Syntax/StructFields.h"

namespace llvmlsp {

std::string withoutStructFields(StringRef text) {
  constexpr StringRef kOpening = "!llvm.struct<(";
  std::string result = text.str();
  for (size_t at = text.find(kOpening); at != StringRef::npos;
       at = text.find(kOpening, at)) {
    size_t begin = at += kOpening.size();
    int depth = 1;
    for (; depth > 0 && at < text.size() &&
           !StringRef("!#\"%/\r\n").contains(text[at]);
         ++at)
      depth += (text[at] == '(') - (text[at] == ')');
    if (depth == 0)
      result.replace(begin, at - 1 - begin, at - 1 - begin, ' ');
  }
  return result;
}

} // namespace llvmlsp
