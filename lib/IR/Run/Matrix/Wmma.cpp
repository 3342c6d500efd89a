// `wmma`, whose fragments have a layout that a program must not rely on. Here
// the lanes have the tile's elements in turn, and repeat them if there is room.

#include "Run/Matrix/Forms.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

bool isWmmaSize(ProductSize size) {
  return is_contained<ProductSize>({{16, 16, 16},
                                    {32, 8, 16},
                                    {8, 32, 16},
                                    {16, 16, 8},
                                    {8, 8, 4},
                                    {8, 8, 32},
                                    {8, 8, 128}},
                                   size);
}

unsigned wmmaDepthOf(const MatrixFormat &factor) {
  return (factor.bits > 8 ? 256 : 128) / factor.bits;
}

/// `matrix` is one of the letters from `a` to `d`.
MatrixPacking packingOfFragment(char matrix, const MatrixFormat &format,
                                ProductSize size) {
  bool isFactor = matrix <= 'b';
  unsigned rows = matrix == 'b' ? size.n : size.m,
           columns = isFactor ? size.k : size.n,
           count = isFactor && format.kind == MatrixFormat::F16
                       ? 16
                       : rows * columns / kNvidiaLanes;
  auto placeOf = [&](unsigned lane, unsigned index) -> MatrixPacking::Place {
    unsigned element = lane * count + index;
    return {element / columns % rows, element % columns};
  };
  return {format, rows, columns, kNvidiaLanes, count, placeOf};
}

/// A matrix in memory, which is lines with a stride between them.
struct WmmaStorage {
  /// `end` is the index of the argument that follows the address and the
  /// registers. Returns whether the declaration fits.
  bool findStride(const Function &declaration, unsigned end) {
    if (end < declaration.arg_size() &&
        declaration.getArg(end)->getType()->isIntegerTy(32))
      stride = end++;
    return end == declaration.arg_size() &&
           declaration.getArg(0)->getType()->isPointerTy();
  }

  void forEachLine(const WarpCall &call,
                   function_ref<void(Cell, Align)> access) const {
    Cell address = uniformArgument(call, 0, "the address");
    int64_t step = lineBytes;
    if (stride)
      step =
          SignExtend64(uniformArgument(call, *stride, "the stride").bits, 32) *
          elementBits / 8;
    // PTX asks for the size of a fragment, but CUDA for at most 16 bytes.
    Align alignment(
        std::min<size_t>({16, lineBytes, offsets.size() / kNvidiaLanes}));
    for (unsigned line : seq(lines))
      access(offsetBy(address, line * step), alignment);
  }

  unsigned lines, lineBytes, elementBits;
  /// For each byte of the warp's registers, its offset among the lines.
  std::vector<uint32_t> offsets = {};
  std::optional<unsigned> stride = {};
};

std::optional<WmmaStorage> takeStorage(MatrixWords &words, ProductSize size,
                                       StringRef matrix) {
  StringRef order = words.takeOneOf({"row", "col"});
  auto formats = words.takeFormats();
  words.takeOneOf({"global", "shared", "shared::cta"});
  words.take("stride");
  if (matrix.empty() || order.empty() || formats.size() != 1 ||
      (matrix <= "b" ? size.k != wmmaDepthOf(*formats[0])
                     : formats[0]->bits < 16))
    return std::nullopt;
  MatrixPacking packing = packingOfFragment(matrix[0], *formats[0], size);
  unsigned bits = formats[0]->bits, rows = packing.rows,
           columns = packing.columns;
  bool isByRows = (order == "row") != (matrix == "b");
  if (bits < 8 && !isByRows)
    return std::nullopt;
  WmmaStorage storage = {isByRows ? rows : columns,
                         (isByRows ? columns : rows) * bits / 8, bits};
  for (size_t byte : seq(packing.bytes())) {
    uint32_t place = packing.places[byte * 8 / bits];
    if (!isByRows)
      place = place % columns * rows + place / columns;
    storage.offsets.push_back((place * bits + byte * 8 % bits) / 8);
  }
  return storage;
}

Builtin findWmmaLoad(MatrixWords &words, ProductSize size,
                     const Function &declaration) {
  auto storage = takeStorage(words, size, words.takeOneOf({"a", "b", "c"}));
  if (!storage || !storage->findStride(declaration, 1) ||
      registerBytesOf(declaration.getReturnType()) * kNvidiaLanes !=
          storage->offsets.size())
    return nullptr;
  return wholeWarp(kNvidiaLanes, [storage](const WarpCall &call) {
    PackedBytes lines(call.machine, storage->lines * storage->lineBytes);
    storage->forEachLine(call, [&](Cell address, Align alignment) {
      lines.appendMemory(address, storage->lineBytes, alignment);
    });
    giveResults(call, lines.gathered(storage->offsets));
  });
}

Builtin findWmmaStore(MatrixWords &words, ProductSize size,
                      const Function &declaration) {
  auto storage = takeStorage(words, size, words.takeOneOf({"d"}));
  if (!storage)
    return nullptr;
  std::vector<uint32_t> sources(storage->offsets.size());
  auto range = registersAt(declaration, 1, sources.size() / kNvidiaLanes);
  if (!range || !storage->findStride(declaration, range->end) ||
      !declaration.getReturnType()->isVoidTy())
    return nullptr;
  for (auto [source, offset] : enumerate(storage->offsets))
    sources[offset] = source;
  return wholeWarp(kNvidiaLanes, [=](const WarpCall &call) {
    PackedBytes lines =
        packRegisters(call, *range, sources.size()).gathered(sources);
    storage->forEachLine(call, [&](Cell address, Align alignment) {
      lines.moveToMemory(address, storage->lineBytes, alignment);
    });
  });
}

} // namespace

Builtin findWmma(MatrixWords &words, const Function &declaration) {
  ProductSize size = words.takeSize();
  if (!isWmmaSize(size))
    return nullptr;
  if (words.take("load"))
    return findWmmaLoad(words, size, declaration);
  if (words.take("store"))
    return findWmmaStore(words, size, declaration);
  std::optional<ProductForm> form = ProductForm::take(words);
  // A fragment is the same here whichever way it was loaded.
  if (!words.take("mma") || !form || words.takeOneOf({"row", "col"}).empty() ||
      words.takeOneOf({"row", "col"}).empty() ||
      size.k != wmmaDepthOf(*form->a))
    return nullptr;
  return productOfRegisters(declaration, packingOfFragment('a', *form->a, size),
                            packingOfFragment('b', *form->b, size),
                            packingOfFragment('c', *form->c, size),
                            packingOfFragment('d', *form->d, size),
                            form->rules);
}

} // namespace llvmlsp::run
