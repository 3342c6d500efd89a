// The product D = A * B + C, which every vendor's instructions share.
#pragma once

#include "Run/Matrix/PackedBytes.h"

namespace llvmlsp::run {

/// The type of a matrix's elements. A `double` holds any of them exactly.
struct MatrixFormat {
  enum Kind : uint8_t { Signed, Unsigned, F8, F16, BF16, TF32, F32, F64 };

  /// Takes PTX's name, or `e4m3fnuz` or `e5m2fnuz`. Returns null for any other.
  static const MatrixFormat *named(StringRef name);

  bool isInteger() const { return kind == Signed || kind == Unsigned; }

  StringRef name;
  Kind kind;
  unsigned bits;
  /// The value of each pattern of bits, if there are at most eight.
  std::vector<double> values = {};
};

/// A matrix, row after row. B is kept transposed, so that its rows run along K
/// as those of A do.
struct MatrixTile {
  MatrixTile(unsigned rows, unsigned columns)
      : rows(rows), columns(columns), values(rows * columns) {}

  void negate();

  unsigned rows, columns;
  std::vector<double> values;
  /// There is one taint for each value, or none if all are defined.
  std::vector<TaintId> taints;
};

/// How a matrix is packed into the registers of a warp, or into memory.
struct MatrixPacking {
  struct Place {
    unsigned row, column;
  };

  /// Each lane has `count` elements. `placeOf` takes a lane and an index.
  MatrixPacking(const MatrixFormat &format, unsigned rows, unsigned columns,
                unsigned lanes, unsigned count,
                function_ref<Place(unsigned, unsigned)> placeOf);

  size_t bytes() const { return places.size() * format->bits / 8; }
  size_t laneBytes() const { return bytes() / lanes; }
  MatrixTile unpack(const PackedBytes &packed) const;
  /// Rounds to the nearest float, or keeps the low bits of an integer.
  PackedBytes pack(const MatrixTile &tile, Machine &machine) const;

  const MatrixFormat *format;
  unsigned rows, columns, lanes;
  /// Where in the tile each packed element belongs.
  std::vector<uint32_t> places;
};

struct ProductRules {
  /// How many separate products there are. Each tile has their rows in turn.
  unsigned blocks = 1;
  /// Whether each step is a fused multiply-add, as `f64` needs.
  bool isFused = false;
  /// Whether a sum is clamped to 32 bits with a sign.
  bool saturates = false;
  /// Whether the elements are bits that are combined with `xor`.
  bool isXor = false;
};

/// Adds A * B to `sums`. A tainted element taints the sums of its row or its
/// column.
void addProduct(MatrixTile &sums, const MatrixTile &a, const MatrixTile &b,
                const ProductRules &rules, Machine &machine);

} // namespace llvmlsp::run
