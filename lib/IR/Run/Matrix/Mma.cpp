// `mma.sync`, whose matrices are all in the registers of one warp.

#include "Run/Matrix/Forms.h"

namespace llvmlsp::run {

using namespace llvm;

/// `m8n8k4` on `f16` makes four products. Each belongs to four lanes of the
/// warp's lower half, which have its upper rows, and to four of the other half.
static Builtin productsOfQuadPairs(const Function &declaration,
                                   const ProductForm &form, bool isAByRows,
                                   bool isBByColumns) {
  using Place = MatrixPacking::Place;
  auto firstRowOf = [](unsigned lane) {
    return lane / 4 % 4 * 8 + lane / 16 * 4;
  };
  auto factor = [&](bool runsAlongK) {
    return MatrixPacking(
        *form.a, 32, 4, kNvidiaLanes, 4, [&](unsigned lane, unsigned index) {
          return runsAlongK ? Place{firstRowOf(lane) + lane % 4, index}
                            : Place{firstRowOf(lane) + index, lane % 4};
        });
  };
  auto sums = [&](const MatrixFormat &format) {
    return MatrixPacking(
        format, 32, 8, kNvidiaLanes, 8, [&](unsigned lane, unsigned index) {
          return format.bits == 16
                     ? Place{firstRowOf(lane) + lane % 4, index}
                     : Place{firstRowOf(lane) + (lane & 1) + (index & 2),
                             (lane & 2) + (index & 5)};
        });
  };
  return productOfRegisters(declaration, factor(isAByRows),
                            factor(isBByColumns), sums(*form.c), sums(*form.d),
                            {.blocks = 4});
}

Builtin findMma(MatrixWords &words, const Function &declaration) {
  ProductSize size = words.takeSize();
  std::optional<ProductForm> form = ProductForm::take(words);
  StringRef orderOfA = words.takeOneOf({"row", "col"}),
            orderOfB = words.takeOneOf({"row", "col"});
  if (!form || orderOfB.empty())
    return nullptr;
  if (size == ProductSize{8, 8, 4} && form->a->kind == MatrixFormat::F16)
    return productsOfQuadPairs(declaration, *form, orderOfA == "row",
                               orderOfB == "col");
  // B takes one, two or four registers of each lane.
  unsigned depthOfRegister = 4 * divideCeil(32, form->a->bits);
  if (orderOfA != "row" || orderOfB != "col" || size.n != 8 ||
      (size.m != 8 && size.m != 16) || size.k % depthOfRegister ||
      !is_contained({1U, 2U, 4U}, size.k / depthOfRegister))
    return nullptr;
  return productOfRegisters(
      declaration, packingOfFactor(*form->a, size.m, size.k),
      packingOfFactor(*form->b, size.n, size.k),
      packingByQuads(*form->c, size.m, size.n, 2),
      packingByQuads(*form->d, size.m, size.n, 2), form->rules);
}

} // namespace llvmlsp::run
