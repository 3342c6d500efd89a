#pragma once

#include "Analysis/Call.h"
#include "Analysis/Lifetimes.h"
#include "Analysis/Tracer.h"
#include "Rules/Memo.h"
#include "Rules/Rule.h"

namespace llvmlsp {

/// An op's read or write through one pointer.
struct Access {
  mlir::OpOperand *operand;
  /// `kReads` and `kWrites`.
  Effects effects;
  /// Only if it touches just these bytes, from the pointer on.
  std::optional<int64_t> size = {};
  /// What it claims of the pointer.
  uint64_t alignment = 1;

  mlir::Operation *op() const { return operand->getOwner(); }
  mlir::Value pointer() const { return operand->get(); }
  bool writes() const { return effects & effect::kWrites; }
  StringRef verb() const { return writes() ? "writes" : "reads"; }
};

/// All that is known of the memory of one verified function: its objects, and
/// each pointer's offsets, uses and lifetime. Most is worked out on demand.
class MemoryModel {
public:
  MemoryModel(RuleContext &context, mlir::FunctionOpInterface function);
  MemoryModel(const MemoryModel &) = delete;

  mlir::FunctionOpInterface function;
  ModuleFacts &facts;
  Slots slots;
  Constants constants;
  Order order;
  /// From a pointer back to its objects, and on to its uses.
  Places places;
  Tracer tracer;
  Lifetimes lifetimes;
  /// Those that can run, in the order of the text, without those of nested
  /// functions.
  std::vector<mlir::Operation *> ops;

  /// For a call, only what an external callee is known to do.
  SmallVector<Access, 2> accessesOf(mlir::Operation *op);
  /// The ops that write to a slot, or that might, as one that gives its address
  /// away.
  ArrayRef<mlir::Operation *> writersOf(const Object &slot);
  std::optional<Call> callAt(mlir::Operation *op);
  /// Null unless it is a direct call to an `llvm.func`.
  mlir::LLVM::LLVMFuncOp calleeOf(mlir::Operation *op);

private:
  SmallVector<Access, 2> accessesOfCall(mlir::CallOpInterface call);
  std::vector<AsmAccess> readAsm(mlir::LLVM::InlineAsmOp op);

  RuleContext &context;
  llvm::DenseMap<const Object *, SmallVector<mlir::Operation *>> writers;
  /// The statements that the assembler has read.
  llvm::SmallDenseSet<mlir::Attribute> assembled;
};

/// What the instructions do through their operands. Without a triple, only
/// those that are plainly PTX count.
std::vector<AsmAccess> accessesOfPtx(StringRef text,
                                     const llvm::Triple &triple);

/// Whether something is decided by the value, which is not merely copied.
/// To store it or pass it on counts too if `countsCopies`.
bool isNeeded(mlir::Value value, bool countsCopies);

/// `getArgOperandsMutable` runs past the end for an indirect `llvm.call`.
llvm::MutableArrayRef<mlir::OpOperand> argumentsOf(mlir::CallOpInterface call);

} // namespace llvmlsp
