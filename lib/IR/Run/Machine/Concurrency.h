#pragma once

#include "Run/Machine/Memory.h"

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace llvmlsp::run {

struct Ending;

/// Whoever runs several threads on a machine. It hears of each access to an
/// object that they share.
class Concurrency {
public:
  /// Returns such as `thread 5 of block 1`, for the one that is running.
  virtual std::string nameOfThread() const = 0;
  /// It may change the ending.
  virtual void willEnd(Ending &ending) = 0;
  /// Returns the object of a variable that each block has anew, or null.
  virtual Object *blockVariable(const llvm::GlobalVariable &variable) = 0;

  /// Returns where to read. That is a copy if a race spoils some of the bytes.
  virtual Spot willRead(Spot spot, uint64_t size) = 0;
  /// `write` does the writing.
  virtual void write(Spot spot, uint64_t size, function_ref<void()> write) = 0;

protected:
  ~Concurrency() = default;
};

} // namespace llvmlsp::run
