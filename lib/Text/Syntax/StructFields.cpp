#include "Syntax/StructFields.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

StringRef LongFields::at(StringRef text) {
  constexpr size_t kShortest = 64, kMostRecent = 16;
  constexpr int kDeepest = 8;
  for (StringRef known : recent)
    if (text.starts_with(known))
      return known.drop_back();

  int depth = 0;
  StringRef fields = text.take_while([&](char c) {
    depth += (c == '(' || c == '<') - (c == ')' || c == '>');
    return depth >= 0 && depth <= kDeepest &&
           (llvm::isAlnum(c) || StringRef(" ,<>()").contains(c));
  });
  if (fields.size() < kShortest || depth >= 0 || text[fields.size()] != ')')
    return "";
  if (recent.size() == kMostRecent)
    recent.erase(recent.begin());
  recent.push_back(text.take_front(fields.size() + 1));
  return fields;
}

} // namespace llvmlsp
