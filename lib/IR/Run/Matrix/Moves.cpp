// `ldmatrix`, `stmatrix` and `movmatrix`, on matrices of 8 by 8 16-bit
// elements.

#include "Run/Matrix/Forms.h"

namespace llvmlsp::run {

using namespace llvm;

constexpr unsigned kRowBytes = 16, kMatrixBytes = 8 * kRowBytes,
                   kRegisterBytes = 4;

/// Returns, for each byte of a warp's registers, its offset among the rows.
static std::vector<uint32_t> offsetsInRows(unsigned matrices,
                                           bool isTransposed) {
  std::vector<uint32_t> offsets;
  for (unsigned lane : seq(kNvidiaLanes))
    for (unsigned matrix : seq(matrices))
      for (unsigned byte : seq(kRegisterBytes)) {
        unsigned row = lane / 4, column = lane % 4 * 2 + byte / 2;
        if (isTransposed)
          std::swap(row, column);
        offsets.push_back(matrix * kMatrixBytes + row * kRowBytes + column * 2 +
                          byte % 2);
      }
  return offsets;
}

/// Returns those offsets for a load or a store, or none for an unknown form.
static std::vector<uint32_t> takeRowAccess(MatrixWords &words,
                                           const Function &declaration) {
  StringRef count = words.takeOneOf({"x1", "x2", "x4"});
  words.takeOneOf({"shared", "shared::cta"});
  if (count.empty() || !words.take("m8n8") || !words.take("b16") ||
      declaration.arg_empty() ||
      !declaration.getArg(0)->getType()->isPointerTy())
    return {};
  return offsetsInRows(count.back() - '0', words.take("trans"));
}

/// Each of the first lanes gives the address of one row, and makes its access.
static void forEachRow(const WarpCall &call, size_t bytes,
                       function_ref<void(Cell)> access) {
  for (unsigned lane : seq(bytes / kRowBytes)) {
    call.actAs(lane);
    Cell address = call.arguments(lane)[0].cell();
    access(address);
    if (!call.grid.isShared(address))
      call.machine.fault(Code::AccessOutOfBounds,
                         "the address of this row is not in shared memory");
  }
}

Builtin findLdmatrix(MatrixWords &words, const Function &declaration) {
  std::vector<uint32_t> offsets = takeRowAccess(words, declaration);
  if (offsets.empty() || declaration.arg_size() != 1 ||
      registerBytesOf(declaration.getReturnType()) * kNvidiaLanes !=
          offsets.size())
    return nullptr;
  return wholeWarp(kNvidiaLanes, [offsets](const WarpCall &call) {
    PackedBytes rows(call.machine, offsets.size());
    forEachRow(call, offsets.size(), [&](Cell address) {
      rows.appendMemory(address, kRowBytes, Align(kRowBytes));
    });
    giveResults(call, rows.gathered(offsets));
  });
}

Builtin findStmatrix(MatrixWords &words, const Function &declaration) {
  std::vector<uint32_t> offsets = takeRowAccess(words, declaration),
                        sources(offsets.size());
  auto range = registersAt(declaration, 1, offsets.size() / kNvidiaLanes);
  if (offsets.empty() || !range || range->end != declaration.arg_size() ||
      !declaration.getReturnType()->isVoidTy())
    return nullptr;
  for (auto [source, offset] : enumerate(offsets))
    sources[offset] = source;
  return wholeWarp(kNvidiaLanes, [sources, range](const WarpCall &call) {
    PackedBytes rows =
        packRegisters(call, *range, sources.size()).gathered(sources);
    forEachRow(call, sources.size(), [&](Cell address) {
      rows.moveToMemory(address, kRowBytes, Align(kRowBytes));
    });
  });
}

Builtin findMovmatrix(MatrixWords &words, const Function &declaration) {
  auto range = registersAt(declaration, 0, kRegisterBytes);
  if (!words.take("m8n8") || !words.take("trans") || !words.take("b16") ||
      !range || range->end != declaration.arg_size() ||
      registerBytesOf(declaration.getReturnType()) != kRegisterBytes)
    return nullptr;
  std::vector<uint32_t> offsets = offsetsInRows(1, /*isTransposed=*/true);
  return wholeWarp(kNvidiaLanes, [offsets, range](const WarpCall &call) {
    giveResults(call,
                packRegisters(call, *range, kMatrixBytes).gathered(offsets));
  });
}

} // namespace llvmlsp::run
