#pragma once

#include "Base/Basics.h"

namespace llvm {
class Function;
} // namespace llvm

namespace llvmlsp::run {

/// The words of an operation's name. An intrinsic and PTX mostly have the same
/// ones, so `_` and `::` divide them as `.` does. A finder takes the words that
/// it implements, and the operation runs only if none is left.
class Opcode {
public:
  Opcode(StringRef name, const llvm::Function &declaration);

  /// Each removes a phrase such as `expect.tx`, and returns whether it was
  /// there.
  bool takeFront(StringRef phrase);
  bool take(StringRef phrase);
  /// Removes whichever of these phrases the name has.
  void ignore(ArrayRef<StringRef> phrases);
  std::string takeWord();
  /// Whether no word is left. A final number does not count, since it only
  /// keeps two signatures of a PTX instruction apart.
  bool isSpent() const;

  const llvm::Function &declaration;
  /// If this is false, the declaration stands for inline PTX or for a function
  /// of libdevice.
  const bool isIntrinsic;
  /// A letter for each type: `b`, `s`, `i` and `l` for integers of 1, 16, 32
  /// and 64 bits, `f` and `d` for floats, `p` for a pointer, `v` for none and
  /// `?` for any other.
  char result;
  std::string parameters;

private:
  /// Each word has a dot on either side.
  std::string words;
};

} // namespace llvmlsp::run
