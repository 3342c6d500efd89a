#pragma once

#include "Parse/SliceRespelling.h"

namespace llvmlsp {

/// Parses a slice of any version, with stand-ins for the ops that MLIR cannot
/// read, so that they hide nothing else. A slice that MLIR takes as it is is
/// parsed only once.
class SliceParser {
public:
  /// `slice` must outlive the parser and its results.
  SliceParser(const Slice &slice, Toolchain &toolchain,
              MlirVersion version = {}, StringRef bufferName = kUnseenBuffer)
      : respelling(slice, toolchain, version), slice(slice),
        toolchain(toolchain), bufferName(bufferName) {}

  /// Fails only on an error that is explained neither by an unknown dialect nor
  /// by an earlier error.
  ParsedSlice::Outcome parse();
  /// See `ParsedSlice::parseOnThreads`.
  std::optional<std::unique_ptr<ParsedSlice>> parseOnThreads();
  /// Has the next `parse` put a stand-in for the op at fault. Returns false if
  /// that cannot help.
  bool leaveOut(const ParseError &error);

  /// The names of the ops of unknown dialects that have been found so far.
  std::vector<Range> unknownOps;
  SliceRespelling respelling;

private:
  using Index = SyntaxTree::Index;

  /// Returns false if the slice has nothing of an unknown dialect.
  bool findWhatIsForeign();
  bool isKnownDialect(StringRef name);
  bool isOfUnknownDialect(StringRef opName);
  bool mayComeFromIgnorance(const ParseError &error);
  bool mentionsForeignName(Index op) const;
  bool isReplaced(Index op) const {
    return op != SyntaxTree::kNone && treatments[op] != Treatment::AsWritten;
  }
  void replace(Index op);
  Index opOf(const Rewrite &rewrite) const {
    return tree->places[tree->before(rewrite.range.begin + 1)].op;
  }
  void replaceWhatCannotBeRespelt();
  std::vector<TextEdit> editsOfRespelling() const;
  bool mayBeNewerOp(StringRef name) const;
  bool excuse(const ParseError &error);
  bool repeatsEarlierError(const ParseError &error) const;

  const Slice &slice;
  Toolchain &toolchain;
  StringRef bufferName;

  /// The tree is built when an error first needs it.
  std::optional<SyntaxTree> tree;
  std::vector<Treatment> treatments;
  /// For each token, whether it is a type or an attribute of an unknown
  /// dialect, or an alias that holds one.
  llvm::BitVector isForeign;
  /// The offsets of the types and attributes that extend a known dialect.
  std::vector<Offset> extensionNames;
  llvm::StringMap<bool> isUnknownByName;
  std::vector<ParseError> leftOut;
  size_t bytesParsed = 0;
};

} // namespace llvmlsp
