// What the name and the type of a matrix instruction say, and how a warp's
// registers are passed to it.
#pragma once

#include "Run/Gpu/Warps.h"
#include "Run/Matrix/Product.h"

namespace llvmlsp::run {

constexpr unsigned kNvidiaLanes = 32;

struct ProductSize {
  bool operator==(const ProductSize &) const = default;

  unsigned m = 0, n = 0, k = 0;
};

/// The words of an instruction's name. PTX and LLVM order them differently. A
/// finder takes those that it implements, and refuses a name with any more.
class MatrixWords {
public:
  explicit MatrixWords(StringRef name);

  /// Each removes what it finds. The second finds the first of any of them.
  bool take(StringRef word) { return !takeOneOf(word).empty(); }
  StringRef takeOneOf(ArrayRef<StringRef> choices);
  /// Takes a size such as `m16n8k16`. Returns zeros if there is none.
  ProductSize takeSize();
  SmallVector<const MatrixFormat *, 4> takeFormats();
  bool isEmpty() const { return words.empty(); }

private:
  SmallVector<StringRef> words;
};

/// The types and the rules of one of NVIDIA's products.
struct ProductForm {
  /// Returns nothing if the words make no such product.
  static std::optional<ProductForm> take(MatrixWords &words);

  const MatrixFormat *d, *a, *b, *c;
  ProductRules rules = {};
};

/// A range of consecutive arguments.
struct RegisterRange {
  ArrayRef<Datum> of(const WarpCall &call, unsigned lane) const {
    return call.arguments(lane).slice(first, end - first);
  }

  unsigned first = 0, end = 0;
};

/// Returns the size of numbers, or of a struct of them. It is 0 for other
/// types.
size_t registerBytesOf(const llvm::Type *type);
/// Returns the parameters from `first` on whose total size is exactly `bytes`.
std::optional<RegisterRange> registersAt(const llvm::Function &declaration,
                                         unsigned first, size_t bytes);

/// Returns those registers of every lane.
PackedBytes packRegisters(const WarpCall &call, RegisterRange range,
                          size_t bytes);
void giveResults(const WarpCall &call, PackedBytes packed);
/// Returns an argument that must be defined, and the same in all lanes.
Cell uniformArgument(const WarpCall &call, unsigned index, StringRef subject);

/// Returns an operation on all the lanes of a warp that has `lanes` of them.
Builtin wholeWarp(unsigned lanes, std::function<void(const WarpCall &)> work);

/// In NVIDIA's usual layout, four lanes share a row, and each has `run`
/// elements in turn. A lane's next run is eight rows down, or else to the
/// right.
MatrixPacking packingByQuads(const MatrixFormat &format, unsigned rows,
                             unsigned columns, unsigned run);
/// Returns the packing of a factor, whose runs fill a register.
MatrixPacking packingOfFactor(const MatrixFormat &format, unsigned rows,
                              unsigned columns);

/// Returns a product that takes all of A, B and C in registers, or nothing if
/// the declaration has other types.
Builtin productOfRegisters(const llvm::Function &declaration, MatrixPacking a,
                           MatrixPacking b, MatrixPacking c, MatrixPacking d,
                           ProductRules rules);

/// Each returns nothing for a form that it does not know. The instruction's own
/// name has been removed from `words`.
Builtin findLdmatrix(MatrixWords &words, const llvm::Function &declaration);
Builtin findStmatrix(MatrixWords &words, const llvm::Function &declaration);
Builtin findMovmatrix(MatrixWords &words, const llvm::Function &declaration);
Builtin findMma(MatrixWords &words, const llvm::Function &declaration);
Builtin findWgmma(MatrixWords &words, const llvm::Function &declaration);
Builtin findWmma(MatrixWords &words, const llvm::Function &declaration);
/// `name` is what follows `llvm.amdgcn.mfma.`.
Builtin findMfma(StringRef name, const llvm::Function &declaration);

} // namespace llvmlsp::run
