#pragma once

#include "Messages/Explain.h"
#include "Translate/LineTable.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvmlsp {

/// Determines from the finished machine code which vector instructions the
/// backend did one element at a time, or by calling a library.
class VectorOps {
public:
  /// Gives each vector instruction of the optimised module a column of its own
  /// in its made-up location, so that copies of one op are told apart.
  VectorOps(llvm::Module &module, const LineTable &lines);

  std::vector<Remark> remarksOn(const llvm::MachineFunction &function) const;

  struct VectorOp {
    /// When it splits a wide vector that is returned, the backend may give the
    /// location of the `Return` to the arithmetic before it.
    enum Kind : uint8_t { Load, Store, Arithmetic, Return };

    Kind kind;
    unsigned elements;
    /// The size of one element in memory.
    uint64_t elementBytes;
    /// A name such as `sdiv` or `llvm.exp`.
    std::string name;
    Range source = {};
  };

private:
  /// The key is the line and the column.
  llvm::DenseMap<std::pair<unsigned, unsigned>, VectorOp> ops;
};

} // namespace llvmlsp
