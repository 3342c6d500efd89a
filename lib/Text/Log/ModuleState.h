#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// The module as the dumps so far have left it: the last whole one, with each
/// later fragment in the place of its symbol.
class ModuleState {
public:
  struct Update {
    bool isFragment = false;
    bool isChanged = true;
    /// There was an earlier state of the same code.
    bool hasPredecessor = false;
    /// A fragment's.
    std::string symbol = {};
    /// Where the dump's IR, or the same code, is in `text()`.
    Offset begin = 0;
  };
  Update update(StringRef ir);

  const std::string &text() const { return current; }
  /// As it was before the last change.
  const std::string &previous() const { return earlier; }

private:
  struct Member {
    std::string symbol, opName;
    Range range;
    /// The last fragment that was found to be the same code.
    uint64_t sameHash = 0;
  };

  Update replaceAll(StringRef ir, bool isModule);
  void findMembers();
  Member *find(StringRef symbol, StringRef opName);

  std::string current, earlier;
  /// Otherwise it is only fragments, one after another.
  bool hasModule = false;
  /// Found when a fragment first needs them.
  std::optional<std::vector<Member>> members;
};

} // namespace llvmlsp
