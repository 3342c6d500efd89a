// `wgmma`: four warps multiply in the background, from shared memory. Each warp
// makes its own 16 rows of the result.

#include "Run/Matrix/Forms.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr unsigned kWarpRows = 16, kGroupThreads = 4 * kNvidiaLanes;
/// Shared memory is read and swizzled in chunks. K is always two of them.
constexpr unsigned kChunkBytes = 16, kDepthBytes = 2 * kChunkBytes;

/// Says where the chunks of a matrix are in shared memory.
struct MatrixDescriptor {
  explicit MatrixDescriptor(uint64_t bits)
      : start(bytesAt(bits, 0)), leading(bytesAt(bits, 16)),
        stride(bytesAt(bits, 32)), baseOffset(bits >> 49 & 7),
        lineBytes(bits >> 62 ? 256 >> (bits >> 62) : kChunkBytes) {}

  static uint32_t bytesAt(uint64_t bits, unsigned shift) {
    return (bits >> shift & 0x3FFF) * kChunkBytes;
  }
  bool isSwizzled() const { return lineBytes > kChunkBytes; }

  uint32_t swizzled(uint32_t offset) const {
    uint32_t address = start + offset;
    return address ^ (address >> 3 & (lineBytes - kChunkBytes));
  }
  /// Returns the address in a matrix whose chunks run along K.
  uint32_t addressInRow(unsigned row, unsigned chunk) const {
    return swizzled(row / 8 * stride + row % 8 * lineBytes +
                    chunk * (isSwizzled() ? kChunkBytes : leading));
  }
  /// Returns the address in a matrix whose chunks run along M or N.
  uint32_t addressAtDepth(unsigned k, unsigned chunk) const {
    unsigned offset = chunk * kChunkBytes;
    return swizzled(k % 8 * lineBytes +
                    (isSwizzled() ? k / 8 * stride + offset % lineBytes +
                                        offset / lineBytes * leading
                                  : k / 8 * leading + chunk * stride));
  }

  uint32_t start, leading, stride, baseOffset;
  /// The width of the swizzle.
  uint32_t lineBytes;
};

/// A or B, as far as one warp needs it.
struct WgmmaFactor {
  WgmmaFactor(const MatrixFormat &format, unsigned rows, unsigned depth)
      : kMajor(format, rows, depth, rows, depth,
               [](unsigned row, unsigned k) {
                 return MatrixPacking::Place{row, k};
               }),
        mnMajor(format, rows, depth, depth, rows, [](unsigned k, unsigned row) {
          return MatrixPacking::Place{row, k};
        }) {}

  MatrixTile read(const WarpCall &call, unsigned firstRow) const;
  MatrixTile readShared(const WarpCall &call, unsigned firstRow) const;

  MatrixPacking kMajor, mnMajor;
  /// If this is set, `operand` is the factor's registers. Otherwise it is its
  /// descriptor.
  std::optional<MatrixPacking> inRegisters;
  RegisterRange operand;
  /// The indices of these arguments, if the instruction has them.
  std::optional<unsigned> scale, transposes;
};

MatrixTile WgmmaFactor::readShared(const WarpCall &call,
                                   unsigned firstRow) const {
  MatrixDescriptor descriptor(
      uniformArgument(call, operand.first, "the descriptor").bits);
  if (descriptor.baseOffset && descriptor.isSwizzled())
    call.machine.unsupported("a descriptor with a base offset cannot be run");
  bool isMnMajor =
      transposes && uniformArgument(call, *transposes, "the order").bits;
  const MatrixPacking &packing = isMnMajor ? mnMajor : kMajor;
  PackedBytes packed(call.machine, packing.bytes());
  call.grid.inBackground(Queue::Products, [&] {
    for (unsigned line : seq(packing.lanes))
      for (unsigned chunk : seq(packing.laneBytes() / kChunkBytes))
        packed.appendMemory(
            call.grid.sharedPointer(
                isMnMajor
                    ? descriptor.addressAtDepth(line, firstRow / 8 + chunk)
                    : descriptor.addressInRow(firstRow + line, chunk)),
            kChunkBytes, Align(kChunkBytes));
  });
  return packing.unpack(packed);
}

MatrixTile WgmmaFactor::read(const WarpCall &call, unsigned firstRow) const {
  MatrixTile tile = inRegisters ? inRegisters->unpack(packRegisters(
                                      call, operand, inRegisters->bytes()))
                                : readShared(call, firstRow);
  if (!scale)
    return tile;
  auto sign =
      static_cast<int32_t>(uniformArgument(call, *scale, "the scale").bits);
  if (sign == -1)
    tile.negate();
  else if (sign != 1)
    call.machine.unsupported("a factor's scale must be 1 or -1");
  return tile;
}

struct WgmmaProduct {
  void operator()(const WarpCall &call) const;

  WgmmaFactor a, b;
  MatrixPacking d;
  RegisterRange accumulators;
  /// The index of the argument that says whether they are added.
  unsigned accumulates;
  ProductRules rules;
};

void WgmmaProduct::operator()(const WarpCall &call) const {
  Grid &grid = call.grid;
  uint32_t thread = call.warp.front().index;
  if (size_t count = grid.threads().size() - alignDown(thread, kGroupThreads);
      count < kGroupThreads)
    call.machine.fault(Code::ThreadsDiverge,
                       formatv("this needs all {0} threads of a warpgroup, but "
                               "that of {1} has only {2}",
                               kGroupThreads, grid.nameOfThread(), count));
  MatrixTile sums(d.rows, d.columns);
  if (uniformArgument(call, accumulates, "the scale of the sums").bits) {
    PackedBytes packed(call.machine, d.bytes());
    for (unsigned lane : seq(kNvidiaLanes))
      packed.appendAccumulators(accumulators.of(call, lane));
    sums = d.unpack(packed);
  }
  MatrixTile left =
      a.read(call, thread % kGroupThreads / kNvidiaLanes * kWarpRows);
  addProduct(sums, left, b.read(call, 0), rules, call.machine);
  giveResults(call, d.pack(sums, call.machine));
  // A pair of halves would lose its mark when it is split or joined.
  if (d.format->bits != 32)
    return;
  for (unsigned lane : seq(kNvidiaLanes)) {
    call.actAs(lane);
    Datum result = call.result(lane);
    for (uint64_t index : seq(result.shape->count))
      grid.holdBack(result.part(index));
  }
}

Builtin findWgmmaProduct(MatrixWords &words, const Function &declaration) {
  ProductSize size = words.takeSize();
  std::optional<ProductForm> form = ProductForm::take(words);
  if (!form || form->rules.isFused || size.m != 4 * kWarpRows || !size.n ||
      size.n % 8 || size.n > 256 || size.k != kDepthBytes * 8 / form->a->bits)
    return nullptr;
  MatrixPacking d = packingByQuads(*form->d, kWarpRows, size.n, 2);
  auto accumulators = registersAt(declaration, 0, d.laneBytes());
  if (!accumulators || accumulators->end == declaration.arg_size() ||
      registerBytesOf(declaration.getReturnType()) != d.laneBytes())
    return nullptr;

  WgmmaFactor a(*form->a, kWarpRows, size.k), b(*form->b, size.n, size.k);
  unsigned next = accumulators->end;
  auto isInteger = [&](unsigned index, unsigned bits) {
    return declaration.getArg(index)->getType()->isIntegerTy(bits);
  };
  a.operand = {next, next + 1};
  if (!isInteger(next, 64)) {
    a.inRegisters = packingOfFactor(*form->a, kWarpRows, size.k);
    auto range = registersAt(declaration, next, a.inRegisters->laneBytes());
    if (!range)
      return nullptr;
    a.operand = *range;
  }
  b.operand = {a.operand.end, a.operand.end + 1};
  unsigned accumulates = b.operand.end;
  next = accumulates + 1;
  if (!form->a->isInteger()) {
    a.scale = next++;
    b.scale = next++;
  }
  if (form->a->bits == 16) {
    if (!a.inRegisters)
      a.transposes = next++;
    b.transposes = next++;
  }
  if (next != declaration.arg_size() || !isInteger(b.operand.first, 64) ||
      !all_of(seq(accumulates, next), [&](unsigned index) {
        return isInteger(index, 1) || isInteger(index, 32) ||
               isInteger(index, 64);
      }))
    return nullptr;
  return wholeWarp(kNvidiaLanes,
                   WgmmaProduct{std::move(a), std::move(b), std::move(d),
                                *accumulators, accumulates, form->rules});
}

void commitProducts(const WarpCall &call) {
  for (const Thread &thread : call.warp)
    call.grid.order.commit(thread.index, Queue::Products);
}

/// The waits of one warpgroup.
struct GroupWaits {
  /// How many waits each of the group's warps has reached.
  std::array<uint64_t, 4> counts = {};
  /// The ends of their products' reads.
  Signal finished;
};

/// A product is the whole warpgroup's, so its wait ends the reads of all four
/// warps.
void awaitProducts(const WarpCall &call) {
  Grid &grid = call.grid;
  uint64_t pending = uniformArgument(call, 0, "the number of groups").bits;
  uint32_t reader = call.warp.front().index, warp = reader / kNvidiaLanes;
  GroupWaits &waits =
      grid.blockState<std::map<uint32_t, GroupWaits>>()[warp / 4];
  uint64_t count = ++waits.counts[warp % 4];
  ArrayRef<uint64_t> counts =
      ArrayRef(waits.counts)
          .take_front(grid.threads().size() / kNvidiaLanes -
                      alignDown(warp, 4));
  for (unsigned lane : seq(kNvidiaLanes)) {
    call.actAs(lane);
    grid.await(Queue::Products, pending);
    grid.waitUntil("the other warps of its group",
                   [&grid, &waits, counts, count] {
                     if (*min_element(counts) < count)
                       return false;
                     grid.order.acquire(grid.thread().index, waits.finished);
                     return true;
                   });
  }
  grid.order.releaseFinished(reader, Queue::Products, waits.finished);
}

} // namespace

Builtin findWgmma(MatrixWords &words, const Function &declaration) {
  if (words.take("mma_async"))
    return findWgmmaProduct(words, declaration);
  if (!declaration.getReturnType()->isVoidTy())
    return nullptr;
  if (words.take("fence"))
    return wholeWarp(kNvidiaLanes, [](const WarpCall &) {});
  if (words.take("commit_group"))
    return wholeWarp(kNvidiaLanes, commitProducts);
  if (words.take("wait_group") && declaration.arg_size() == 1)
    return wholeWarp(kNvidiaLanes, awaitProducts);
  return nullptr;
}

} // namespace llvmlsp::run
