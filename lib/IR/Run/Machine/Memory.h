#pragma once

#include "Run/Machine/Objects.h"
#include "Run/Values/Taints.h"

namespace llvmlsp::run {

class Machine;

/// An address below this is a null pointer with an offset.
constexpr uint64_t kNullPageBytes = 4096;

enum class Use : uint8_t { Read, Write };

/// A place in memory that has passed the checks for some access.
struct Spot {
  Object &object;
  uint64_t offset;

  Spot after(uint64_t bytes) const { return {object, offset + bytes}; }
};

/// Reads and writes the program's memory. What is undefined ends the run.
class Memory {
public:
  Memory(Machine &machine, const llvm::DataLayout &layout)
      : objects(layout), machine(machine) {}

  /// Like `Objects::allocate`, but it ends the run at a limit.
  Object &allocate(Object::Kind kind, uint64_t size, llvm::Align alignment,
                   const llvm::Value *birth, unsigned addressSpace = 0);
  /// Frees a block that `deallocator` may free. The pointer is not null.
  void free(Cell pointer, StringRef deallocator);
  /// Returns the block that `free` would free, without freeing it.
  Object &heapBlockAt(Cell pointer, StringRef deallocator);
  void beginScope(Object &object);
  void endScope(Object &object, const llvm::Value *end);

  /// Checks an access against its object, and against the promises of every
  /// running call. `size` must not be 0.
  Spot check(Cell pointer, uint64_t size, llvm::Align alignment, Use use);
  /// Checks a write, and has `write` do it where other threads are to see it.
  void change(Cell pointer, uint64_t size, llvm::Align alignment,
              function_ref<void(Spot)> write);
  /// Returns the pointer's spot if the rest of its object may be read with no
  /// further check.
  std::optional<Spot> plainlyReadable(Cell pointer) const;
  /// Returns the live object that has `size` bytes at `pointer`. This does not
  /// count as an access. `claim` names what requires the bytes, for the
  /// message.
  Object &requireBytes(Cell pointer, uint64_t size, const Twine &claim);
  [[noreturn]] void failForAlignment(Cell pointer, llvm::Align alignment);

  void load(Cell pointer, Datum result, llvm::Align alignment = {});
  void store(Cell pointer, Datum value, llvm::Align alignment = {});
  Cell loadPointer(Cell pointer);
  void storePointer(Cell pointer, Cell value);
  /// The integer must be fully initialised, and is sign-extended.
  int64_t loadInteger(Cell pointer, unsigned bits);
  void storeInteger(Cell pointer, unsigned bits, uint64_t value);
  /// Copies as `memmove` does, with provenance and taints.
  void copy(Cell to, Cell from, uint64_t size);
  /// Copies as `memcpy` does: the two ranges may be equal, but must not
  /// otherwise overlap.
  void copyApart(Cell to, Cell from, uint64_t size);
  /// The byte may be tainted.
  void fill(Cell to, Cell byte, uint64_t size);

  /// Returns bytes that the library relies on, which must all be set. The
  /// result is a view of the memory, not a copy.
  StringRef bytesAt(Cell pointer, uint64_t size);
  /// Like `bytesAt`, but for a string: up to its NUL, or `mostBytes` if that
  /// comes first.
  StringRef stringAt(Cell pointer, uint64_t mostBytes = ~uint64_t{0});
  void setBytes(Cell pointer, StringRef bytes);

  /// These make no check.
  void read(Spot spot, Datum result);
  void write(Spot spot, Datum value);
  void write(Spot spot, StringRef bytes);
  void fill(Spot spot, Cell byte, uint64_t size);
  void copy(Spot target, Spot source, uint64_t size);
  /// Returns the taint of the first of the bytes that is not fully set, or 0.
  TaintId taintAt(Spot spot, uint64_t size);

  /// Describes the object, as in "a heap block of 16 bytes".
  static std::string describe(const Object &object);

  Objects objects;
  /// An access through a provenance with a lower serial needs the full check,
  /// since a running function has promised to leave such memory alone.
  uint64_t readFloor = 0, writeFloor = 0;
  /// What last wrote `objects.watchedAddress`.
  const llvm::Value *lastWriter = nullptr;
  std::string lastWritingThread;
  /// The serial at each address's last write, if the run logs that.
  std::optional<llvm::DenseMap<uint64_t, uint64_t>> writeLog;
  /// If this is set, no borrow is trusted.
  bool tracksAllNoalias = false;

private:
  struct Attempt;

  [[noreturn]] void failForNoObject(Cell pointer, const Twine &action);
  void requireWithin(const Object &object, uint64_t address, uint64_t size,
                     const Twine &action);
  void checkBorrows(const Attempt &attempt);
  void checkEffects(const Attempt &attempt);
  void checkNoalias(const Attempt &attempt);
  bool isWrittenSince(const Attempt &attempt, uint64_t serial);

  void readScalar(Spot spot, Datum result);
  void writeScalar(Spot spot, Datum value);
  void forgetPointers(Spot spot, uint64_t size);
  void keepPointer(Spot spot, ProvenanceId provenance);
  void keepTaint(Spot spot, uint64_t size, TaintId taint);
  TaintId taintOfByte(Spot spot);

  Machine &machine;
};

} // namespace llvmlsp::run
