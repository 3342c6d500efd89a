#pragma once

#include "Syntax/Lexer.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

/// The lines of some printed IR that hold ops, and what each says apart from
/// its locations and from how values, blocks and aliases happen to be named.
class CodeLines {
public:
  /// `text` must outlive this object.
  explicit CodeLines(StringRef text);

  /// The lines have no indentation.
  std::vector<StringRef> lines;
  /// The lines that define aliases, except aliases of locations.
  std::vector<StringRef> aliasLines;

  /// A hash of some tokens, from which that of a longer run can be made.
  struct Shape {
    uint64_t hash = 0, scale = 1;
    void append(Shape next) {
      hash = hash * next.scale + next.hash;
      scale *= next.scale;
    }
  };
  struct Alias {
    StringRef name, value;
    Shape shape = {};
  };
  /// The aliases are in the order of `aliasLines`.
  ArrayRef<Alias> aliases();

  /// A token, with the part that it plays in a comparison.
  struct Piece {
    enum Kind : uint8_t {
      End,
      Plain,
      /// A value or a block.
      Local,
      /// The `0` of `distinct[0]<>`.
      DistinctNumber,
      /// The `#llvm.tbaa_root` of `#llvm.tbaa_root<...>`. The printer leaves it
      /// out wherever only that kind of attribute or type can stand.
      Mnemonic,
      AliasUse,
    };
    Kind kind;
    Token token;
    const Alias *alias = nullptr;

    /// The text, which is the same for all spellings of the piece.
    StringRef meaning() const;
    Shape shape() const;
  };

  /// Reads a part of the text, without comments and without the locations of
  /// ops. A location that is an attribute's value is read as a placeholder.
  class Reader {
  public:
    Reader(CodeLines &owner, StringRef code)
        : owner(&owner), code(code), lexer(code) {}
    Piece next();

  private:
    CodeLines *owner;
    StringRef code;
    Lexer lexer;
    StringRef last, beforeLast;
  };

  /// Returns a hash in which an alias counts as its value. Code that differs
  /// only in locals, mnemonics or `distinct` numbers has the same one.
  uint64_t shapeOf(StringRef code);

  /// A fragment keeps its own indentation when it is put into a module. Returns
  /// the start of the one that holds `line`, or null if there is none.
  const char *fragmentAt(StringRef line);

private:
  Shape read(StringRef code);
  /// Returns the last definition before `name`, which is a part of the text.
  const Alias *findAlias(StringRef name);
  bool isLocationAlias(StringRef name);

  std::optional<std::vector<StringRef>> fragments;
  std::vector<Alias> definitions;
  llvm::StringMap<SmallVector<uint32_t, 1>> definitionsByName;
  bool hasReadAliases = false;
  /// The lines move into the set of names when that is first needed.
  std::vector<StringRef> locationLines;
  llvm::StringSet<> locationNames;
};

/// Decides whether lines of two texts say the same, apart from their locals.
/// It is given them in order, since it pairs up their `distinct` attributes.
class LineMatcher {
public:
  LineMatcher(CodeLines &before, CodeLines &after);

  bool isSame(StringRef old, StringRef now);

  /// Whether the matcher has met a local that the two texts spell differently.
  bool hasSeenRenaming = false;
  /// The earlier text's `distinct` number for each that has been paired.
  llvm::DenseMap<StringRef, StringRef> earlierNumbers;

private:
  struct Pairing {
    llvm::DenseMap<StringRef, StringRef> forth, back;
  };
  bool compare(StringRef old, StringRef now);
  Pairing &pairingFor(StringRef old, StringRef now);
  bool pair(Pairing &pairing, StringRef old, StringRef now);

  CodeLines &before, &after;
  /// If this is set, equal text has equal meaning.
  bool isSpellingShared;
  /// A fragment numbers its `distinct` attributes afresh.
  Pairing inModule, inFragment;
  std::pair<const char *, const char *> currentFragments = {};
  using AliasPair =
      std::pair<const CodeLines::Alias *, const CodeLines::Alias *>;
  llvm::DenseSet<AliasPair> sameAliases;
  /// What the current line has assumed, which is undone if it differs.
  SmallVector<AliasPair> assumedAliases;
  SmallVector<std::tuple<Pairing *, StringRef, StringRef>> assumedNumbers;
};

/// Whether two texts differ only in locations, in the names of values and
/// blocks, in `distinct` numbers, and in what is spelt through an alias.
bool isSameCode(StringRef one, StringRef other);

} // namespace llvmlsp
