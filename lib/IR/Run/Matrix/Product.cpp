#include "Run/Matrix/Product.h"

#include "llvm/Support/Endian.h"

#include <cmath>

namespace llvmlsp::run {

using namespace llvm;

static MatrixFormat smallInteger(StringRef name, MatrixFormat::Kind kind,
                                 unsigned bits) {
  MatrixFormat format = {name, kind, bits};
  for (int pattern : seq(1 << bits))
    format.values.push_back(
        kind == MatrixFormat::Signed ? SignExtend32(pattern, bits) : pattern);
  return format;
}

static MatrixFormat smallFloat(StringRef name, const fltSemantics &semantics) {
  MatrixFormat format = {name, MatrixFormat::F8, 8};
  for (unsigned pattern : seq(256U))
    format.values.push_back(
        APFloat(semantics, APInt(8, pattern)).convertToDouble());
  return format;
}

const MatrixFormat *MatrixFormat::named(StringRef name) {
  static const MatrixFormat all[] = {
      {"f16", F16, 16},
      {"bf16", BF16, 16},
      {"tf32", TF32, 32},
      {"f32", F32, 32},
      {"f64", F64, 64},
      {"s32", Signed, 32},
      smallInteger("s8", Signed, 8),
      smallInteger("u8", Unsigned, 8),
      smallInteger("s4", Signed, 4),
      smallInteger("u4", Unsigned, 4),
      smallInteger("b1", Unsigned, 1),
      smallFloat("e4m3", APFloat::Float8E4M3FN()),
      smallFloat("e5m2", APFloat::Float8E5M2()),
      smallFloat("e4m3fnuz", APFloat::Float8E4M3FNUZ()),
      smallFloat("e5m2fnuz", APFloat::Float8E5M2FNUZ())};
  const auto *found = std::ranges::find(all, name, &MatrixFormat::name);
  return found == std::end(all) ? nullptr : found;
}

void MatrixTile::negate() {
  for (double &value : values)
    value = -value;
}

MatrixPacking::MatrixPacking(const MatrixFormat &format, unsigned rows,
                             unsigned columns, unsigned lanes, unsigned count,
                             function_ref<Place(unsigned, unsigned)> placeOf)
    : format(&format), rows(rows), columns(columns), lanes(lanes) {
  for (unsigned lane : seq(lanes))
    for (unsigned index : seq(count)) {
      auto [row, column] = placeOf(lane, index);
      assert(row < rows && column < columns);
      places.push_back(row * columns + column);
    }
}

/// The fields move to their places in a `double`, and a factor corrects the
/// bias.
static double valueOfHalf(uint64_t bits) {
  constexpr uint64_t kExponent = 0x7C00, kInfinity = uint64_t{0x7FF} << 52;
  uint64_t wide = (bits & 0x8000) << 48 | (bits & 0x7FFF) << 42;
  return (bits & kExponent) == kExponent
             ? std::bit_cast<double>(wide | kInfinity)
             : std::bit_cast<double>(wide) * 0x1p1008;
}

static double valueOfSingle(uint64_t bits) {
  return std::bit_cast<float>(static_cast<uint32_t>(bits));
}

MatrixTile MatrixPacking::unpack(const PackedBytes &packed) const {
  MatrixTile tile(rows, columns);
  unsigned width = format->bits;
  // `decode` has to ignore the bits above its element.
  auto fill = [&, values = tile.values.data(),
               bytes = packed.data()](auto decode) {
    size_t bit = 0;
    for (uint32_t place : places) {
      values[place] =
          decode(support::endian::read64le(bytes + bit / 8) >> bit % 8);
      bit += width;
    }
  };
  if (!format->values.empty())
    fill([values = format->values.data(), mask = format->values.size() - 1](
             uint64_t bits) { return values[bits & mask]; });
  else if (format->kind == MatrixFormat::F16)
    fill([](uint64_t bits) { return valueOfHalf(bits); });
  else if (format->kind == MatrixFormat::BF16)
    fill([](uint64_t bits) { return valueOfSingle(bits << 16); });
  else if (format->kind == MatrixFormat::TF32)
    fill([](uint64_t bits) { return valueOfSingle(bits >> 13 << 13); });
  else if (format->kind == MatrixFormat::F32)
    fill([](uint64_t bits) { return valueOfSingle(bits); });
  else if (format->kind == MatrixFormat::F64)
    fill([](uint64_t bits) { return std::bit_cast<double>(bits); });
  else
    fill([](uint64_t bits) { return static_cast<int32_t>(bits); });

  if (packed.isTainted()) {
    tile.taints.resize(tile.values.size());
    for (auto [index, place] : enumerate(places))
      tile.taints[place] = packed.taintOfBits(index * width, width);
  }
  return tile;
}

static uint64_t bitsOfSum(double sum, MatrixFormat::Kind kind) {
  // The sign of a NaN would depend on the host.
  if (std::isnan(sum))
    sum = std::numeric_limits<double>::quiet_NaN();
  if (kind == MatrixFormat::F32)
    return std::bit_cast<uint32_t>(static_cast<float>(sum));
  if (kind == MatrixFormat::F64)
    return std::bit_cast<uint64_t>(sum);
  if (kind == MatrixFormat::Signed)
    return static_cast<uint32_t>(static_cast<int64_t>(sum));
  assert(kind == MatrixFormat::F16);
  APFloat half(sum);
  bool isInexact = false;
  half.convert(APFloat::IEEEhalf(), APFloat::rmNearestTiesToEven, &isInexact);
  return half.bitcastToAPInt().getZExtValue();
}

PackedBytes MatrixPacking::pack(const MatrixTile &tile,
                                Machine &machine) const {
  PackedBytes packed(machine, bytes());
  for (uint32_t place : places) {
    TaintId taint = tile.taints.empty() ? 0 : tile.taints[place];
    packed.append(taint ? 0 : bitsOfSum(tile.values[place], format->kind),
                  format->bits / 8, taint);
  }
  return packed;
}

/// Four sums are made at once, since each has to wait for its last addition.
template <typename Step>
static void accumulate(MatrixTile &sums, const MatrixTile &a,
                       const MatrixTile &b, unsigned blocks, Step step) {
  size_t depth = a.columns, width = sums.columns, height = sums.rows / blocks;
  assert(width % 4 == 0 && b.columns == depth && b.rows == width * blocks);
  double *sum = sums.values.data();
  for (size_t row = 0; row < sums.rows; ++row) {
    const double *left = &a.values[row * depth],
                 *right = &b.values[row / height * width * depth];
    for (double *end = sum + width; sum < end; sum += 4, right += 4 * depth) {
      double first = sum[0], second = sum[1], third = sum[2], fourth = sum[3];
      for (size_t k = 0; k < depth; ++k) {
        first = step(left[k], right[k], first);
        second = step(left[k], right[depth + k], second);
        third = step(left[k], right[2 * depth + k], third);
        fourth = step(left[k], right[3 * depth + k], fourth);
      }
      sum[0] = first;
      sum[1] = second;
      sum[2] = third;
      sum[3] = fourth;
    }
  }
}

static std::vector<TaintId> taintsOfRows(const MatrixTile &tile,
                                         const Taints &taints) {
  std::vector<TaintId> rows(tile.rows);
  for (auto [index, taint] : enumerate(tile.taints)) {
    TaintId &row = rows[index / tile.columns];
    row = taints.worse(row, taint);
  }
  return rows;
}

void addProduct(MatrixTile &sums, const MatrixTile &a, const MatrixTile &b,
                const ProductRules &rules, Machine &machine) {
  // This many products take about as long as a step.
  constexpr uint64_t kProductsPerStep = 16;
  machine.spend(sums.values.size() * a.columns / kProductsPerStep);
  if (rules.isXor)
    accumulate(sums, a, b, rules.blocks,
               [](double x, double y, double sum) { return sum + (x != y); });
  else if (rules.isFused)
    accumulate(sums, a, b, rules.blocks, [](double x, double y, double sum) {
      return std::fma(x, y, sum);
    });
  else
    accumulate(sums, a, b, rules.blocks,
               [](double x, double y, double sum) { return sum + x * y; });
  if (rules.saturates)
    for (double &sum : sums.values)
      sum = std::clamp<double>(sum, INT32_MIN, INT32_MAX);

  if (a.taints.empty() && b.taints.empty())
    return;
  const Taints &taints = machine.taints;
  std::vector<TaintId> rows = taintsOfRows(a, taints),
                       columns = taintsOfRows(b, taints);
  sums.taints.resize(sums.values.size());
  for (auto [index, taint] : enumerate(sums.taints)) {
    size_t row = index / sums.columns, block = row / (sums.rows / rules.blocks),
           column = block * sums.columns + index % sums.columns;
    taint = taints.worse(taint, taints.worse(rows[row], columns[column]));
  }
}

} // namespace llvmlsp::run
