#include "Run/Values/Datum.h"

#include "llvm/IR/Type.h"

namespace llvmlsp::run {

using namespace llvm;

TaintId Datum::taint() const {
  for (const Cell &cell : cells())
    if (cell.taint)
      return cell.taint;
  return 0;
}

APInt Datum::integer() const {
  if (shape->cells == 1)
    return {width(), first->bits};
  return {width(), to_vector<4>(map_range(
                       cells(), [](const Cell &cell) { return cell.bits; }))};
}

APFloat Datum::real() const {
  return {shape->type->getFltSemantics(), integer()};
}

void Datum::set(uint64_t bits) const {
  spoil(0);
  first->bits = bits & maskTrailingOnes<uint64_t>(std::min(width(), 64U));
}

void Datum::set(const APInt &value) const {
  assert(value.getBitWidth() == width());
  for (auto [index, cell] : enumerate(cells()))
    cell = {value.getRawData()[index]};
}

} // namespace llvmlsp::run
