#pragma once

#include "Document/Slice.h"
#include "Parse/EditedText.h"
#include "Parse/Source.h"
#include "Parse/StandInText.h"

#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

#include <deque>
#include <map>
#include <variant>

namespace llvmlsp {

class Toolchain;

struct ParseError {
  /// There is no offset if MLIR gave no place in the slice.
  std::optional<Offset> offset;
  std::string message;
  std::vector<std::pair<Offset, std::string>> notes;
};

/// A slice as ops, not yet verified, with the map from each op back to its
/// text.
class ParsedSlice final : public Source {
public:
  using Outcome = std::variant<std::unique_ptr<ParsedSlice>, ParseError>;
  /// `slice` must outlive the result. `bufferName` ends up in op locations.
  /// MLIR reads the text with the edits of `respelt` and of `standIns`.
  static Outcome parse(const Slice &slice, Toolchain &toolchain,
                       StringRef bufferName = kUnseenBuffer,
                       ArrayRef<TextEdit> respelt = {},
                       std::unique_ptr<StandInText> standIns = nullptr,
                       bool namesTypes = true);
  /// Like `parse`, but on several threads, for a large module of many
  /// functions. Returns nothing for any other text, and null for one that it
  /// cannot parse, which `parse` still may. No IR may be alive.
  static std::optional<std::unique_ptr<ParsedSlice>>
  parseOnThreads(const Slice &slice, Toolchain &toolchain, StringRef bufferName,
                 std::vector<TextEdit> respelt);
  /// Returns the offsets at which the threads' shares of such a text start, and
  /// at which the last ends. The list is empty for any other text.
  static SmallVector<Offset> guessCuts(StringRef text);
  /// After a parse on threads, an op without a `loc(...)` has a location in its
  /// share of the text. This gives it the one that `parse` would have.
  void restoreLines();
  ~ParsedSlice() override;

  const Slice &slice;
  StringRef text() const override { return slice.text; }
  mlir::ModuleOp root() const { return *rootModule; }
  mlir::MLIRContext *context() const { return root().getContext(); }
  bool wasParsedOnThreads() const { return !shares.empty(); }
  /// Call this only for a slice that was parsed on one thread.
  const mlir::AsmParserState &state() const {
    assert(shares.empty());
    return parserState;
  }
  /// Returns the parser states of all the threads.
  SmallVector<const mlir::AsmParserState *> states() const;

  /// For a whole slice: returns a segment for each alias and for each op of a
  /// container. From then on, the slice must have these segments.
  std::vector<Segment> divideIntoItems();

  /// The outermost ops of each segment, in order.
  struct ItemOp {
    mlir::Operation *op;
    size_t segment;
  };
  ArrayRef<ItemOp> itemOps() const { return outermost; }
  const Segment &segmentOf(const ItemOp &item) const {
    return slice.segments[item.segment];
  }
  /// Visits an item's ops, parents first, but not the items inside a container.
  void walk(const ItemOp &item,
            function_ref<void(mlir::Operation *)> visit) const;

  bool isWritten(mlir::Operation *op) const override {
    return definitionOf(op);
  }
  /// Returns the op's name as it is written, which differs from its real name
  /// if it is a stand-in or was respelt.
  StringRef nameOf(mlir::Operation *op) const;
  Range nameRange(mlir::Operation *op) const override;
  Range fullRange(mlir::Operation *op) const override;
  std::optional<Range>
  argumentRange(mlir::BlockArgument argument) const override;
  OpSyntax syntaxOf(mlir::Operation *op) const override;
  /// Frees the trees behind `syntaxOf` for `op` and the ops in it. No `Syntax`
  /// of theirs may be in use.
  void forgetSyntaxOf(mlir::Operation *op);
  Syntax resolved(Syntax syntax) const override;
  /// Returns the value of the alias `name`, even if that is another alias. It
  /// is empty if there is no such alias.
  Syntax valueOfAlias(const Token &name) const;

  Range toRange(llvm::SMRange range) const;
  /// Returns the innermost op whose text holds `offset`, or null.
  mlir::Operation *opAt(Offset offset) const;

  /// Takes an op out of the IR, and owns it. Use this, never `erase`: a new op
  /// could take the address of an erased one, and with it the place in the
  /// text.
  void retire(mlir::Operation *op);
  /// Returns the stand-in, which takes over the op's results, regions and text.
  mlir::Operation *replaceByStandIn(mlir::Operation *op);
  bool hasStandIns() const { return standIns || !replaced.empty(); }
  /// Puts a `kGap` in the place of each stand-in that can be translated as a
  /// call. `missing` says what each stands for, by the offset of its name.
  void markGaps(const llvm::DenseMap<Offset, StringRef> &missing);
  struct Gap {
    Range name;
    std::string what;
    /// The nearest symbol table around the gap.
    mlir::Operation *container;
    /// This is false if the op is still a stand-in.
    bool isMarked = false;
  };
  ArrayRef<Gap> gaps() const { return allGaps; }
  /// The symbols that are defined by a stand-in, or inside one.
  llvm::StringSet<> foreignSymbols;

private:
  explicit ParsedSlice(const Slice &slice) : slice(slice) {}

  /// Some functions that a thread has parsed.
  struct Share {
    std::unique_ptr<EditedText> edited;
    mlir::AsmParserState state;
    /// The parsed ops are moved to the module afterwards.
    mlir::Block ops;
    unsigned linesAbove = 0;
  };
  /// Returns the first share that `isWanted`, or null. It tries first the share
  /// of the item that holds `op`, if that is given.
  const Share *findShare(function_ref<bool(const Share &)> isWanted,
                         mlir::Operation *op = nullptr) const;
  /// `names` must hold the names of all the aliases that `range` uses.
  bool parseShare(Share &share, Range range, ArrayRef<TextEdit> respelt,
                  const llvm::DenseSet<StringRef> &names, StringRef bufferName,
                  mlir::MLIRContext &context) const;
  /// Returns where an alias is defined. `name` includes the `#` or `!`.
  std::optional<Offset> aliasDefinitionOf(StringRef name) const;

  void adopt(mlir::Block &block, mlir::MLIRContext &context);
  void findItemOps(mlir::Block &block);
  void connectStandIns();
  void findInsertedOps();
  using Definition = mlir::AsmParserState::OperationDefinition;
  const Definition *definitionOf(mlir::Operation *op) const;
  const Definition *writtenAround(mlir::Operation *op) const;

  /// This is null if MLIR has read the slice's own text.
  std::unique_ptr<EditedText> edited;
  std::unique_ptr<StandInText> standIns;
  /// Maps a stand-in that was made after parsing to the op that it replaces.
  llvm::DenseMap<mlir::Operation *, mlir::Operation *> replaced;
  /// The results of the stand-ins that were parsed, which other ops define.
  llvm::DenseMap<mlir::Operation *, SmallVector<mlir::Value, 1>> standInResults;
  std::vector<Gap> allGaps;
  /// The ops that a respelling has added, which have no text.
  llvm::DenseSet<mlir::Operation *> inserted;

  mlir::AsmParserState parserState;
  std::deque<Share> shares;
  /// The share that was found last, since questions come in the text's order.
  mutable size_t lastShare = 0;
  llvm::DenseMap<mlir::Operation *, size_t> shareOfItem;
  mlir::StringAttr fileName;
  mlir::OwningOpRef<mlir::ModuleOp> rootModule;
  mlir::Block retired;
  std::vector<ItemOp> outermost;
  /// The trees, by their start offsets. Their addresses must be stable, since a
  /// `Syntax` points into them.
  mutable std::map<Offset, SyntaxTree> trees;
};

} // namespace llvmlsp
