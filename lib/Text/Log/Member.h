#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/StringMap.h"

#include <memory>

namespace llvmlsp {

/// A length of text, or a place in it. The lines are `CodeLines`.
struct TextExtent {
  Offset bytes = 0;
  uint32_t lines = 0;

  TextExtent operator+(TextExtent other) const {
    return {bytes + other.bytes, lines + other.lines};
  }
  TextExtent operator-(TextExtent other) const {
    return {bytes - other.bytes, lines - other.lines};
  }
};

/// A piece of a dump: an op that a module holds, or the text between two.
/// Replacing one costs its own size, not the module's.
struct Member {
  /// Returns a member without a name, whose children are the ops of `ir`.
  static std::unique_ptr<Member> cut(StringRef ir);

  bool isOp() const { return !opName.empty(); }
  /// Returns the op's name and symbol, which is all that a fragment says about
  /// which member it is.
  std::string name() const { return opName + "@" + symbol; }
  /// Returns the steps from the outermost module to here, each after a line
  /// break.
  std::string path() const;
  /// Returns the folders that `--mlir-print-ir-tree-dir` makes for the member
  /// below that of the outermost module, each after a slash.
  std::string folders() const;
  std::string text() const;
  TextExtent start() const;
  /// Visits this member and all within it, in the order of the text.
  void walk(function_ref<void(Member &)> visit);

  Member &append(std::unique_ptr<Member> child);
  void takeContentsOf(Member &other);

  std::string opName, symbol;
  /// The name, and a number if a sibling has it too. The outermost module has
  /// no step.
  std::string step;
  /// A member has either text of its own or children.
  std::string ownText;
  std::vector<std::unique_ptr<Member>> children;
  Member *parent = nullptr;
  TextExtent size;

  /// The definitions of aliases that its fragment came with.
  std::string ownAliases;
  /// The hash of the last fragment that was found to be the same code.
  uint64_t sameHash = 0;
  /// The folder of its fragment, if no module has shown where it belongs.
  std::string seenInFolder;
  /// If other members have its name: how often each pass has printed it, and
  /// the code that it has had.
  llvm::StringMap<unsigned> dumpsByPass;
  std::vector<std::string> formerCode;

private:
  void measure();
  void grow(TextExtent growth);
  TextExtent sizeOfFirst(size_t count) const;

  size_t index = 0;
  /// A Fenwick tree of the children's sizes.
  std::vector<TextExtent> sums;
};

} // namespace llvmlsp
