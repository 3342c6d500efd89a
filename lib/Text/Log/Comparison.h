#pragma once

#include "Log/Alignment.h"

#include "llvm/Support/raw_ostream.h"

namespace llvm::json {
class OStream;
} // namespace llvm::json

namespace llvmlsp {

/// What differs between two states of a module. What is only renamed keeps its
/// old name, and locations are left out.
struct Comparison {
  Comparison(StringRef before, StringRef after);
  /// Compares two texts in any other language, line by line.
  static Comparison ofLines(StringRef before, StringRef after);

  struct Row {
    enum Kind : uint8_t { Same, Removed, Added };

    Kind kind;
    std::string text;
    /// The row's index in each side's `CodeLines`, if it has one.
    uint32_t before = kUnmatched, after = kUnmatched;
  };
  std::vector<Row> rows;
  /// For each of the later `CodeLines`: the earlier one that is the same op,
  /// though it may have moved or have other operands. It is `kUnmatched` if
  /// there is none.
  std::vector<uint32_t> predecessors;

  bool isSame() const;
  /// Returns the text of one side, which lacks the rows of the other.
  std::string textWithout(Row::Kind other) const;
  /// Prints the hunks of a unified diff.
  void print(llvm::raw_ostream &out) const;
  /// Writes both sides and the hunks, as the attributes of an object.
  void write(llvm::json::OStream &out) const;

private:
  Comparison() = default;
};

} // namespace llvmlsp
