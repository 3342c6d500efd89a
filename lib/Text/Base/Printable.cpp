#include "Base/Printable.h"

#include "llvm/Support/JSON.h"

namespace llvmlsp {

std::string jsonText(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

std::string printable(StringRef text) {
  std::string result;
  for (unsigned char byte : jsonText(text)) {
    // Terminals also act on U+0080 to U+009F.
    if (result.ends_with('\xC2') && byte < 0xA0)
      result.back() = ' ';
    else
      result += byte < ' ' || byte == 0x7F ? ' ' : static_cast<char>(byte);
  }
  return result;
}

std::string shortened(StringRef text, size_t mostBytes) {
  if (text.size() <= mostBytes)
    return text.str();
  // A character of UTF-8 stays whole.
  while (mostBytes > 0 && (text[mostBytes] & 0xC0) == 0x80)
    --mostBytes;
  return text.take_front(mostBytes).str() + "…";
}

} // namespace llvmlsp
