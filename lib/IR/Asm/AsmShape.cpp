#include "Asm/AsmShape.h"

#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace llvmlsp {

std::optional<AsmShape> AsmShape::of(StringRef ir) {
  // LLVM prints a quote in a string as an escape.
  size_t open = ir.find('"', ir.find(" asm ", ir.find("\ndefine ")));
  size_t close = open == StringRef::npos ? open : ir.find('"', open + 1);
  if (close == StringRef::npos)
    return std::nullopt;
  return AsmShape{ir.take_front(open + 1), ir.substr(close),
                  unquotedName(ir.slice(open, close + 1))};
}

std::string AsmShape::with(StringRef other) const {
  std::string ir = before.str();
  llvm::raw_string_ostream out(ir);
  llvm::printEscapedString(other, out);
  out << after;
  return ir;
}

} // namespace llvmlsp
