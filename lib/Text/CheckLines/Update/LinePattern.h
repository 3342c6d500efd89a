// Matches one check at a time. FileCheck's library matches only a whole file,
// and does not tell what a variable holds, so the search for the smallest
// change uses this, and the library then judges its result.
#pragma once

#include "CheckLines/Update/Printout.h"
#include "Lit/Checks.h"

#include "llvm/Support/Allocator.h"
#include "llvm/Support/Regex.h"

#include <map>

namespace llvmlsp {

/// The values of FileCheck's variables, newest first. A copy costs nothing, and
/// no change alters a copy.
class Variables {
public:
  struct Binding {
    /// The name of a numeric variable starts with `#`.
    StringRef name, value;
    /// The entity whose name ends with the value, if there is one.
    uint32_t entity;
    const Binding *older;
    uint64_t hash;
  };

  /// It starts with the variables of the command line.
  Variables(llvm::BumpPtrAllocator &arena, const Printout &printout,
            const FileCheckOptions &options);

  void bind(StringRef name, StringRef value);
  /// Forgets the variables without a `$`, as `-enable-var-scope` does.
  void forgetLocals();
  const Binding *find(StringRef name) const;
  const Binding *findFor(uint32_t entity) const;
  uint64_t hash() const { return newest ? newest->hash : 0; }

private:
  llvm::BumpPtrAllocator *arena;
  const Printout *printout;
  const Binding *newest = nullptr;
};

class LinePattern {
public:
  struct Piece {
    enum Kind : uint8_t { Text, Regex, Definition, Use };
    Kind kind;
    /// The text, or the regex of a `Regex` or a `Definition`.
    StringRef text;
    std::string variable = {};
  };
  struct Match {
    Range range;
    Variables variables;
  };

  /// `test`, which holds the directive, must outlive it.
  LinePattern(StringRef test, const CheckDirective &directive,
              const FileCheckOptions &options, const Printout &printout);
  LinePattern(LinePattern &&) = default;

  /// Returns the first match that starts in `range` of the output, or at its
  /// end if that is the end of a line.
  std::optional<Match> find(Range range, const Variables &variables) const;
  bool hasUndefinedVariable(const Variables &variables) const;
  /// Frees the regexes and results that `find` has kept.
  void clearCache() const { cache.clear(); }

  CheckDirective directive;
  std::vector<Piece> pieces;

private:
  /// The pattern with values in the place of its variables.
  struct Compiled {
    Compiled(StringRef text, unsigned flags) : regex(text, flags) {}

    llvm::Regex regex;
    /// The groups that `regex` has found from each offset, or none.
    llvm::DenseMap<Offset, SmallVector<StringRef, 4>> groups;
  };

  std::string regexFor(const Variables &variables) const;
  std::string escape(StringRef text) const;

  const FileCheckOptions *options;
  const Printout *printout;
  /// The group of each definition, by the index of its piece.
  std::map<size_t, unsigned> groupOfPiece;
  /// Every line that matches holds this.
  StringRef keyword;
  bool spansLines = false;
  mutable std::map<std::string, Compiled> cache;
};

} // namespace llvmlsp
