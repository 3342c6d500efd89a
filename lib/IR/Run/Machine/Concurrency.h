#pragma once

#include "Run/Machine/Memory.h"

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace llvmlsp::run {

struct Ending;

/// The interface of a scheduler that runs several threads on a machine. It is
/// told of each access to an object that they share.
class Concurrency {
public:
  /// Returns the name of the running thread, such as `thread 5 of block 1`.
  virtual std::string nameOfThread() const = 0;
  /// This is called before the run ends, and may change the ending.
  virtual void willEnd(Ending &ending) = 0;
  /// Returns the object of a variable of which each block has its own copy, or
  /// null.
  virtual Object *blockVariable(const llvm::GlobalVariable &variable) = 0;

  /// Returns where to read. That is a copy if a race taints some of the bytes.
  virtual Spot willRead(Spot spot, uint64_t size) = 0;
  /// `write` does the writing.
  virtual void write(Spot spot, uint64_t size, function_ref<void()> write) = 0;

protected:
  ~Concurrency() = default;
};

} // namespace llvmlsp::run
