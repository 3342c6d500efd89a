// AMD's `mfma`, by which a wave makes one product or several small ones.

#include "Run/Amd/Amd.h"
#include "Run/Matrix/Forms.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr unsigned kWaveLanes = 64;

/// The chips differ in their 8-bit floats, and in what `blgp` does.
enum class MfmaGeneration : uint8_t { Unknown, Gfx90a, Gfx942, Gfx950 };

MfmaGeneration generationOf(StringRef chip) {
  return StringSwitch<MfmaGeneration>(chip)
      .Cases({"gfx908", "gfx90a"}, MfmaGeneration::Gfx90a)
      .Case("gfx942", MfmaGeneration::Gfx942)
      .Case("gfx950", MfmaGeneration::Gfx950)
      .Default(MfmaGeneration::Unknown);
}

const MatrixFormat *formatOfAmd(StringRef name, MfmaGeneration generation) {
  bool isFnuz = generation == MfmaGeneration::Gfx942;
  return MatrixFormat::named(StringSwitch<StringRef>(name)
                                 .Case("i32", "s32")
                                 .Case("i8", "s8")
                                 .Case("xf32", "tf32")
                                 .Case("fp8", isFnuz ? "e4m3fnuz" : "e4m3")
                                 .Case("bf8", isFnuz ? "e5m2fnuz" : "e5m2")
                                 .Default(name));
}

/// The lanes go through the rows of all blocks, and then on along K.
MatrixPacking packingOfMfmaFactor(const MatrixFormat &format, unsigned rows,
                                  unsigned depth) {
  unsigned count = rows * depth / kWaveLanes;
  auto placeOf = [&](unsigned lane, unsigned index) -> MatrixPacking::Place {
    return {lane % rows, lane / rows * count + index};
  };
  return {format, rows, depth, kWaveLanes, count, placeOf};
}

/// A lane has one column, in strips of four rows, or of one for `f64`.
MatrixPacking packingOfMfmaSums(const MatrixFormat &format, unsigned side,
                                unsigned blocks) {
  unsigned height = format.bits == 64 ? 1 : 4, groups = kWaveLanes / side;
  auto placeOf = [&](unsigned lane, unsigned index) -> MatrixPacking::Place {
    unsigned group = lane / side;
    if (side == 4)
      return {group % blocks * side + group / blocks + index, lane % side};
    return {(index / height * groups + group) * height + index % height,
            lane % side};
  };
  return {format,     blocks * side,          side,
          kWaveLanes, blocks * side / groups, placeOf};
}

/// Returns the lane whose B is taken for `lane`, under a pattern of `blgp`.
unsigned sourceOfB(unsigned lane, unsigned pattern) {
  switch (pattern) {
  case 0:
    return lane;
  case 1:
  case 2:
    return lane % 32 + (pattern - 1) * 32;
  case 3:
    return (lane + 16) % kWaveLanes;
  default:
    return lane % 16 + (pattern - 4) * 16;
  }
}

struct MfmaProduct {
  void operator()(const WarpCall &call) const;

  MatrixPacking a, b, sums;
  ProductRules rules;
  MfmaGeneration generation;
};

void MfmaProduct::operator()(const WarpCall &call) const {
  Machine &machine = call.machine;
  ArrayRef<Datum> arguments = call.arguments(0);
  uint64_t cbsz = arguments[3].zeroExtended(),
           abid = arguments[4].zeroExtended(),
           blgp = arguments[5].zeroExtended();
  bool isDouble = rules.isFused;
  if (generation == MfmaGeneration::Unknown &&
      a.format->kind == MatrixFormat::F8)
    machine.unsupported("the 8-bit floats of gfx942 and gfx950 differ, and the "
                        "kernel is for neither");
  if (cbsz > (isDouble ? 0 : Log2_32(rules.blocks)) || abid >> cbsz)
    machine.unsupported("this 'mfma' has no such 'cbsz' and 'abid'");
  bool hasBlgp = isDouble ? generation >= MfmaGeneration::Gfx942
                          : rules.blocks > 1 ||
                                a.format->kind == MatrixFormat::F32 ||
                                generation == MfmaGeneration::Gfx90a;
  if (blgp > (hasBlgp ? 7 : 0))
    machine.unsupported(
        "this 'mfma' is not known to have such a 'blgp' on the kernel's chip");

  auto read = [&](const MatrixPacking &packing, unsigned index, auto sourceOf) {
    PackedBytes packed(machine, packing.bytes());
    for (unsigned lane : seq(kWaveLanes))
      packed.appendRegisters(call.arguments(sourceOf(lane))[index]);
    MatrixTile tile = packing.unpack(packed);
    // For `f64`, each bit of `blgp` negates one operand.
    if (isDouble && blgp >> index & 1)
      tile.negate();
    return tile;
  };
  // Block `abid` of each group of blocks gives its A to the whole group.
  MatrixTile left = read(a, 0, [&, side = sums.columns](unsigned lane) {
    return alignDown(lane, side << cbsz) + abid * side + lane % side;
  });
  MatrixTile right = read(b, 1, [&](unsigned lane) {
    return isDouble ? lane : sourceOfB(lane, blgp);
  });
  MatrixTile result = read(sums, 2, std::identity());
  addProduct(result, left, right, rules, machine);
  giveResults(call, sums.pack(result, machine));
}

} // namespace

Builtin findMfma(StringRef name, const Function &declaration) {
  // LLVM has checked the type of an intrinsic that it knows. The names are such
  // as `f32.32x32x8f16`, `f32.4x4x4bf16.1k` and `f32.16x16x32.fp8.bf8`.
  auto [sumName, rest] = name.split('.');
  ProductSize size;
  if (!declaration.getIntrinsicID() || rest.consumeInteger(10, size.m) ||
      !rest.consume_front("x") || rest.consumeInteger(10, size.n) ||
      !rest.consume_front("x") || rest.consumeInteger(10, size.k))
    return nullptr;
  rest.consume_front(".");
  rest.consume_back(".1k");
  auto [nameOfA, nameOfB] = rest.split('.');
  MfmaGeneration generation = generationOf(nameOfChipCalling(declaration));
  const MatrixFormat *sum = formatOfAmd(sumName, generation),
                     *a = formatOfAmd(nameOfA, generation),
                     *b =
                         nameOfB.empty() ? a : formatOfAmd(nameOfB, generation);
  if (!sum || !a || !b)
    return nullptr;
  unsigned blocks = registerBytesOf(declaration.getReturnType()) * 8 *
                    kWaveLanes / (sum->bits * size.m * size.n);
  return wholeWarp(kWaveLanes,
                   MfmaProduct{packingOfMfmaFactor(*a, blocks * size.m, size.k),
                               packingOfMfmaFactor(*b, blocks * size.n, size.k),
                               packingOfMfmaSums(*sum, size.m, blocks),
                               {.blocks = blocks, .isFused = sum->bits == 64},
                               generation});
}

} // namespace llvmlsp::run
