#pragma once

#include "Log/AliasTable.h"
#include "Log/DumpText.h"
#include "Log/Member.h"
#include "Log/Opening.h"

namespace llvmlsp {

/// The module as the dumps so far have left it: the last whole one, with each
/// later fragment in the place of its symbol. A dump costs its own size.
class ModuleState {
public:
  struct Update {
    /// The dump is only a part of the module.
    bool isFragment = false;
    bool isChanged = true;
    /// There was an earlier state of the same code.
    bool hasPredecessor = false;
    /// This is the first dump of another compilation.
    bool startsAgain = false;
    /// The dump's IR stops before its end, so the dump has left the state as it
    /// was.
    bool isCutShort = false;
    /// The fragment defines aliases, so the state does not hold it verbatim.
    bool hasOwnAliases = false;
    /// Several members have the fragment's name, and the log does not say which
    /// it is.
    bool isPlacedByGuess = false;
    /// The guess may be why the dump seems changed, since one of the members of
    /// that name has had this code.
    bool repeatsNamesake = false;
    /// A fragment's symbol, and its `Member::path`.
    std::string symbol = {}, path = {};
    /// The paths of the members that differ, where blame may depend on them.
    std::vector<std::string> changedPaths = {};
    /// The names that several members of this module have, if fragments came
    /// before any module.
    std::vector<std::string> sharedNames = {};
    /// Where a fragment's code is in the state, how large it is, and how large
    /// it was.
    TextExtent start = {}, size = {}, formerSize = {};
    /// The state has this many spaces before the fragment's first line.
    Offset indent = 0;
  };
  /// What a log tells of a dump apart from its IR.
  struct Setting {
    const DumpHeader &header;
    /// The folder of its file, if the log is a tree.
    StringRef folder;
    /// One blank line follows. MLIR prints two after the outermost op.
    bool endsAsNested;
    const Opening &opening;
  };
  Update update(StringRef ir, const Setting &setting);

  /// Returns the module's text. After a fragment, this takes time in proportion
  /// to the module.
  const std::string &text() const;
  /// Returns the text as it was before the last dump, which has changed it.
  std::string previous() const;
  /// Returns the `Member::folders` of all members, in the order of the text.
  std::vector<std::string> folders() const;
  /// The text that the last changed fragment took away, and put in its place.
  const std::string &removedText() const { return removed; }
  const std::string &addedText() const { return added; }

private:
  Update replaceAll(StringRef ir, bool isModule, const Setting &setting);
  Update replaceMember(StringRef ir, std::unique_ptr<Member> fragment,
                       const Setting &setting);
  bool isNestedModule(StringRef line, const Setting &setting);
  Member *find(const Member &fragment, StringRef ir, const Setting &setting,
               Update &update);
  void cutIntoMembers();
  void index(Member &member);
  void forget(Member &member);
  std::string codeOf(const Member &member) const;
  std::string ownAliases() const;

  /// This is empty while only `root` is up to date.
  mutable std::string current;
  std::string removed, added, removedAliases;
  /// The member that the last dump has changed, or null if it changed all.
  const Member *lastChanged = nullptr;
  /// If this is false, the state is only fragments, one after another.
  bool hasModule = false;
  std::string moduleSymbol, moduleFolder;
  bool hasGuessed = false;

  /// These are made when a fragment first needs them.
  std::unique_ptr<Member> root;
  AliasTable aliases;
  struct Namesakes {
    SmallVector<Member *, 1> members;
    size_t lastChosen = 0;
  };
  llvm::StringMap<Namesakes> byName;
  /// The size of `ownAliases`, with which the text starts.
  Offset ownAliasBytes = 0;
};

} // namespace llvmlsp
