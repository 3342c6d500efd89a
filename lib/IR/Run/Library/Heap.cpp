// C's and C++'s allocation. It never fails: a run that has no room is at its
// limit.

#include "Run/Library/Catalogue.h"

#include <cerrno>

namespace llvmlsp::run {

using namespace llvm;

namespace {

Align alignmentIn(const LibraryCall &call, size_t index) {
  uint64_t alignment = call.size(index);
  if (!isPowerOf2_64(alignment) || alignment > Value::MaximumAlignment)
    call.machine.fault(Code::PromiseBroken, "this asks for an alignment of " +
                                                Twine(alignment) +
                                                ", which no block can have");
  return Align(alignment);
}

void release(const LibraryCall &call, StringRef deallocator) {
  if (call.pointer(0).bits)
    call.memory.free(call.pointer(0), deallocator);
}

/// The block always moves, so that a stale pointer shows.
void reallocate(const LibraryCall &call) {
  Cell old = call.pointer(0);
  uint64_t kept = old.bits ? std::min(call.memory.heapBlockAt(old, "free").size,
                                      call.size(1))
                           : 0;
  if (call.size(1) || !old.bits) {
    Cell block = allocateBlock(call, call.size(1)).pointer();
    call.memory.copy(block, old, kept);
    call.give(block);
  }
  release(call, "free");
}

/// The names are the starts of the mangled ones.
void addOperators(Catalogue &all, StringRef newName, StringRef deleteName,
                  const char *deallocator) {
  for (StringRef size : {"m", "j", "y"})
    for (StringRef nothrow : {"", "RKSt9nothrow_t"}) {
      all.add((newName + size + nothrow).str(), "p:i",
              [=](const LibraryCall &call) {
                call.give(
                    allocateBlock(call, call.size(0), deallocator).pointer());
              });
      all.add((newName + size + "St11align_val_t" + nothrow).str(), "p:ii",
              [=](const LibraryCall &call) {
                call.give(allocateBlock(call, call.size(0), deallocator,
                                        alignmentIn(call, 1))
                              .pointer());
              });
    }
  for (StringRef size : {"", "m", "j", "y"})
    for (StringRef rest : {"", "RKSt9nothrow_t", "St11align_val_t",
                           "St11align_val_tRKSt9nothrow_t"})
      all.add((deleteName + size + rest).str(), "v:p",
              [=](const LibraryCall &call) { release(call, deallocator); });
}

} // namespace

Object &allocateBlock(const LibraryCall &call, uint64_t size,
                      const char *deallocator, Align alignment) {
  // That is what glibc gives.
  Align least(call.machine.layout.getPointerSize() >= 8 ||
                      call.machine.module.getTargetTriple().isX86()
                  ? 16
                  : 8);
  Object &block = call.memory.allocate(
      Object::Heap, size, std::max(alignment, least), call.machine.place());
  block.deallocator = deallocator;
  return block;
}

void addHeap(Catalogue &all) {
  all.add("malloc _mlir_memref_to_llvm_alloc mlirAlloc", "p:i",
          [](const LibraryCall &call) {
            call.give(allocateBlock(call, call.size(0)).pointer());
          });
  all.add("calloc", "p:ii", [](const LibraryCall &call) {
    Object &block =
        allocateBlock(call, SaturatingMultiply(call.size(0), call.size(1)));
    call.memory.fill({block, 0}, Cell{}, block.size);
    call.give(block.pointer());
  });
  all.add("aligned_alloc memalign _mlir_memref_to_llvm_aligned_alloc "
          "mlirAlignedAlloc",
          "p:ii", [](const LibraryCall &call) {
            call.give(
                allocateBlock(call, call.size(1), "free", alignmentIn(call, 0))
                    .pointer());
          });
  all.add("posix_memalign", "i:pii", [](const LibraryCall &call) {
    if (!isPowerOf2_64(call.size(1)) ||
        call.size(1) < call.machine.layout.getPointerSize())
      return call.give(EINVAL);
    call.memory.storePointer(
        call.pointer(0),
        allocateBlock(call, call.size(2), "free", alignmentIn(call, 1))
            .pointer());
  });
  all.add("realloc", "p:pi", reallocate);
  all.add("free _mlir_memref_to_llvm_free mlirFree mlirAlignedFree", "v:p",
          [](const LibraryCall &call) { release(call, "free"); });
  all.add("malloc_usable_size", "i:p", [](const LibraryCall &call) {
    call.give(call.pointer(0).bits
                  ? call.memory.heapBlockAt(call.pointer(0), "free").size
                  : 0);
  });
  addOperators(all, "_Znw", "_ZdlPv", "delete");
  addOperators(all, "_Zna", "_ZdaPv", "delete[]");
}

} // namespace llvmlsp::run
