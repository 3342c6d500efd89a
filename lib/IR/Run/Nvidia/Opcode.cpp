#include "Run/Nvidia/Opcode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"

namespace llvmlsp::run {

using namespace llvm;

static char letterOfType(const Type &type) {
  return type.isIntegerTy(1)    ? 'b'
         : type.isIntegerTy(16) ? 's'
         : type.isIntegerTy(32) ? 'i'
         : type.isIntegerTy(64) ? 'l'
         : type.isFloatTy()     ? 'f'
         : type.isDoubleTy()    ? 'd'
         : type.isPointerTy()   ? 'p'
         : type.isVoidTy()      ? 'v'
                                : '?';
}

Opcode::Opcode(StringRef name, const Function &declaration)
    : declaration(declaration),
      isIntrinsic(declaration.getIntrinsicID() != Intrinsic::not_intrinsic),
      result(letterOfType(*declaration.getReturnType())), words(".") {
  for (const Type *type : declaration.getFunctionType()->params())
    parameters += letterOfType(*type);
  SmallVector<StringRef> parts;
  SplitString(name, parts, "._:");
  for (StringRef part : parts)
    words += part.str() + '.';
}

bool Opcode::takeFront(StringRef phrase) {
  return words.starts_with('.' + phrase.str() + '.') && take(phrase);
}

bool Opcode::take(StringRef phrase) {
  size_t at = words.find('.' + phrase.str() + '.');
  if (at != std::string::npos)
    words.erase(at, phrase.size() + 1);
  return at != std::string::npos;
}

void Opcode::ignore(ArrayRef<StringRef> phrases) {
  for (StringRef phrase : phrases)
    take(phrase);
}

std::string Opcode::takeWord() {
  std::string word = StringRef(words).drop_front().split('.').first.str();
  take(word);
  return word;
}

bool Opcode::isSpent() const {
  return all_of(StringRef(words).trim('.'), isDigit);
}

} // namespace llvmlsp::run
