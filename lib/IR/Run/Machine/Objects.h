// The program's memory is a set of objects, and each pointer knows its
// underlying object.
#pragma once

#include "Run/Values/Datum.h"

#include "llvm/Support/ModRef.h"

#include <deque>
#include <map>

namespace llvm {
class Argument;
} // namespace llvm

namespace llvmlsp::run {

struct Borrow;
struct Object;

/// What a pointer may reach. It holds all that the quick check of an access
/// needs. An access that fails that check gets the full one, in `Memory`.
struct Provenance {
  /// This provenance's `ProvenanceId`, to be compared with a cell's `marks`.
  uint64_t id = 0;
  uint64_t base = 0, size = 0;
  /// Each is `size`, or 0 if such accesses need the full check.
  uint64_t readable = 0, writable = 0;
  /// The contents. After them come `size` masks of the bits that are set.
  uint8_t *bytes = nullptr;
  /// The serial counts up through the run, which shows what is older than a
  /// call.
  uint64_t serial = 0;
  Object *object = nullptr;

  /// This is true for the address just past the end too.
  bool holds(uint64_t address) const { return address - base <= size; }
  Cell pointer(uint64_t offset = 0) const {
    return {base + offset, static_cast<ProvenanceId>(id)};
  }
};

struct Object : Provenance {
  enum Kind : uint8_t {
    Stack,
    Heap,
    Global,
    /// A buffer that the run was given.
    Given,
    /// A variable in a GPU's shared memory.
    BlockVariable,
    /// The library's own, such as `errno`.
    Internal,
    /// A function or a label.
    Instructions,
    /// A global that is only declared.
    Missing,
  };
  enum State : uint8_t { Alive, OutOfScope, Dead };

  Kind kind = Global;
  State state = Dead;
  bool isConstant = false;
  /// Several threads can reach the object, so `Concurrency` must be told of
  /// each access.
  bool isShared = false;
  /// For a heap object, the function that must free it, such as `free`.
  const char *deallocator = nullptr;
  /// What created the object: an instruction, a global, a block or an argument.
  const llvm::Value *birth = nullptr;
  /// What freed the object, or ended its scope.
  const llvm::Value *death = nullptr;
  /// The running `tail` call that has promised not to access the object.
  const llvm::Value *tailCall = nullptr;
  /// How many things must be told of each access, such as a `noalias` argument.
  unsigned watchers = 0;
  /// How many of the object's `borrows` are trusted.
  unsigned trusted = 0;

  /// For each aligned word: the provenance of the pointer in it. It is null
  /// until one is stored.
  std::unique_ptr<ProvenanceId[]> pointers;
  /// For each byte that is not fully set, the reason. If nothing has written
  /// the byte, its entry is 0 or the whole array is null.
  std::unique_ptr<TaintId[]> taints;
  /// The borrows of the calls that are running, the outermost first.
  SmallVector<Borrow *, 2> borrows;
  /// The size of the small buffer that a dead stack slot leaves to the next.
  uint64_t spareBytes = 0;

  uint8_t *setBits() const { return bytes + size; }
};

/// The provenance that a pointer has inside a call which makes a promise about
/// it. Every pointer that is based on that argument has it too.
struct Borrow : Provenance {
  /// Which of 64 bytes have been read and written, for `noalias`.
  struct Touched {
    uint64_t read = 0, written = 0;
  };

  /// A word of memory in which the borrowed pointer has been stored.
  struct Holder {
    Object *object;
    uint64_t word;

    auto operator<=>(const Holder &) const = default;
  };

  /// The provenance that the borrow was made from, which takes its place when
  /// the call ends.
  ProvenanceId lender = 0;
  /// The lender, if that is a borrow too.
  Borrow *parent = nullptr;
  const llvm::Argument *argument = nullptr;
  /// The number of frames on the stack, including that of the borrow's call.
  size_t depth = 0;
  /// The serial at which the borrow's call began.
  uint64_t start = 0;
  llvm::ModRefInfo allowed = llvm::ModRefInfo::ModRef;
  /// The accesses that need no full check on account of this borrow or its
  /// parents.
  llvm::ModRefInfo quick = llvm::ModRefInfo::ModRef;
  bool isNocapture = false, isNoalias = false, hasEnded = false;
  /// The borrow is `noalias`, but `touched` is not kept. That is sound for as
  /// long as every access to its object goes through this borrow.
  bool isTrusted = false;
  /// How many are trusted, among this borrow and its parents.
  unsigned trusted = 0;
  bool isReturned = false;
  /// The last instruction that let the pointer escape, by storing it where it
  /// can outlive the call.
  const llvm::Value *escape = nullptr;
  /// The holders that can outlive the call. Some may have been overwritten
  /// since.
  std::vector<Holder> holders;
  /// The key is the offset / 64. The two entries are the accesses through this
  /// borrow, and those that bypassed it.
  llvm::DenseMap<uint64_t, std::array<Touched, 2>> touched;
};

/// Allocates objects, their addresses and their ids.
class Objects {
public:
  /// An id is an index, this bit, and a count of the index's uses.
  static constexpr ProvenanceId kIndexMask = (1 << 24) - 1, kIsBorrow = 1 << 24,
                                kNextUse = 1 << 25;

  explicit Objects(const llvm::DataLayout &layout);

  /// Returns what has the index of `id` now, whose own id may be a later one.
  Provenance &at(ProvenanceId id) const { return *table[id & kIndexMask]; }
  /// Returns null if there is none, or if it has been dead too long to be
  /// known.
  Provenance *find(ProvenanceId id) const {
    return id && at(id).id == id ? &at(id) : nullptr;
  }
  /// Returns the live object that has a byte at `address`, or null.
  Object *containing(uint64_t address) const;
  /// Returns the object of a pointer, by its address if it has no provenance.
  Object *of(Cell pointer) const;

  /// The object's bytes are unset. Its address has exactly `alignment` and no
  /// more, so that nothing is aligned by luck. Returns null if the program's
  /// memory or addresses are used up.
  Object *allocate(Object::Kind kind, uint64_t size, llvm::Align alignment,
                   const llvm::Value *birth, unsigned addressSpace = 0);
  /// Releases an object that is not on the stack.
  void release(Object &object, const llvm::Value *death);
  size_t stackDepth() const { return stack.size(); }
  ArrayRef<Object *> stackFrom(size_t depth) const {
    return ArrayRef(stack).drop_front(depth);
  }
  void popStack(size_t depth, const llvm::Value *death) {
    for (; stack.size() > depth; stack.pop_back())
      kill(*stack.back(), death);
  }
  void swapStack(std::vector<Object *> &other) { stack.swap(other); }
  /// Sets `isShared` of all existing objects, and of those that will be made
  /// off the stack.
  void setShared(bool isShared);
  /// Returns the objects that are alive and not on the stack, by address.
  auto lasting() const { return llvm::make_second_range(byAddress); }

  /// Call this after a change to what may be done with an object.
  static void refresh(Object &object);

  /// The caller fills in the new borrow's promises, and calls `refresh` on it.
  Borrow &borrow(Provenance &from);
  static void refresh(Borrow &borrow);
  void endBorrow(Borrow &borrow);
  /// Returns the pointer without its borrows, so that the library may keep it
  /// beyond any call.
  Cell unborrowed(Cell pointer) const;
  /// Gives a word of `object` the provenance of the pointer that `writer` has
  /// put there.
  void hold(Object &object, uint64_t word, ProvenanceId provenance,
            const llvm::Value *writer);

  uint64_t nextSerial() { return ++serial; }

  /// An object's `pointers` has an entry for each `1 << wordShift` bytes.
  const unsigned wordShift;
  /// An object that holds this address has a watcher from its birth.
  std::optional<uint64_t> watchedAddress;

private:
  template <typename Record>
  Record *reuse(std::deque<Record> &all, std::deque<Record *> &retired,
                size_t kept);
  std::optional<uint64_t> place(Object::Kind kind, uint64_t size,
                                llvm::Align alignment, unsigned addressBits);
  void kill(Object &object, const llvm::Value *death);
  void dropStaleHolders(Borrow &borrow) const;

  const llvm::DataLayout &layout;
  std::vector<Provenance *> table;
  std::deque<Object> objects;
  std::deque<Borrow> borrows;
  /// Dead records wait here, so that a fault can still say what they were.
  std::deque<Object *> deadOnStack, deadElsewhere;
  std::deque<Borrow *> deadBorrows;
  std::vector<Borrow *> spareBorrows;

  std::vector<Object *> stack;
  std::map<uint64_t, Object *> byAddress;
  /// For each width of an address, where the search for free addresses
  /// continues.
  llvm::SmallDenseMap<unsigned, uint64_t> cursors;
  uint64_t liveBytes = 0, serial = 0, blockVariablesEnd = 0;
  bool areShared = false;
};

} // namespace llvmlsp::run
