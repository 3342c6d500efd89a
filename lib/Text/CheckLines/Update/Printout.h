// What a RUN line has printed, as lines, functions and names.
#pragma once

#include "CheckLines/Update/Subjects.h"

namespace llvmlsp {

constexpr uint32_t kAbsent = std::numeric_limits<uint32_t>::max();

/// Something whose name the printer has made up: a value, a block, an alias, or
/// a numbered node of LLVM IR. A check names it through a variable.
struct PrintedEntity {
  /// The line that defines it, or `kAbsent` if none does.
  uint32_t line = 0;
  /// What a variable for it is named after.
  std::string stem;
  /// It is defined outside the functions that use it.
  bool isGlobal = false;
};

/// A place where an entity is named.
struct PrintedName {
  /// It includes the sigil, which only a label of LLVM IR lacks.
  Range range;
  uint32_t entity = 0;
  bool isDefinition = false;
};

struct PrintedLine {
  /// Without the line break.
  Range range;
  /// Without the indentation and the comment. It is empty if that is all.
  Range code = {};
  /// The end of the op's name or, in a function's header, of its symbol.
  Offset endOfHead = 0;
  SmallVector<PrintedName, 2> names = {};
  uint32_t chunk = 0;
  /// It says nothing about the passes, as `module {` does.
  bool isBoilerplate = false;
  /// It is the header of a function that has a body.
  bool startsFunction = false;
};

struct Printout {
  /// `text` must outlive it. Any text that is not LLVM IR is read as MLIR.
  explicit Printout(StringRef text);

  StringRef text;
  std::vector<PrintedLine> lines;
  std::vector<PrintedEntity> entities;
  std::vector<CheckSubject> subjects;
  bool isLlvmIr = false;

  uint32_t lineAt(Offset offset) const;
  /// Returns the name that ends with `part`, if `part` is a slice of `text`.
  const PrintedName *nameEndingWith(StringRef part) const;

private:
  void readMlir();
  void readMlirNames(const SyntaxTree &tree);
  void markMlirBoilerplate(const SyntaxTree &tree);
  void readLlvmIr();
};

} // namespace llvmlsp
