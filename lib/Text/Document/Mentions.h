#pragma once

#include "Document/Item.h"
#include "Syntax/OpReader.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

/// Records the names that an item defines and uses, while the item is read.
class Mentions {
public:
  /// `text` starts with the item.
  Mentions(StringRef text, Item &item) : text(text), item(item) {}

  /// `step` is what `reader` has just read.
  void note(const OpReader::Step &step, const OpReader &reader);
  /// Marks the aliases that the item's declaration uses. Call it once the
  /// item's `value` and `body` are known.
  void findThoseOfDeclaration();

  /// The uses are collected here and then copied to the item, whose `uses` are
  /// thus allocated only once.
  SmallVector<Mention, 16> uses;

private:
  void define(Range range);
  void use(Range range);
  void markAliasesIn(Range range);

  StringRef text;
  Item &item;
  llvm::SmallDenseMap<StringRef, unsigned, 16> indices;
  /// The last symbol, and the colons that have followed it.
  Offset lastSymbol = 0;
  std::optional<unsigned> colons;
};

} // namespace llvmlsp
