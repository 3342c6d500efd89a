#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp {

/// The aliases of a dump, of which each function needs only a few.
class AliasTable {
public:
  /// Adds the lines of `text` that define an alias.
  void add(StringRef text);
  void remove(StringRef text);
  /// Returns `code` after the definitions that it needs.
  std::string withDefinitions(StringRef code) const;
  /// Returns `ir` with a new name for each alias that it and the table define.
  std::string withoutClashes(StringRef ir);

private:
  struct Definition {
    size_t order;
    std::string line;
  };
  llvm::StringMap<Definition> definitions;
  size_t added = 0, renamings = 0;
};

} // namespace llvmlsp
