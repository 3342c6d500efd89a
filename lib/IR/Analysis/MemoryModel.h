#pragma once

#include "Analysis/Contents.h"
#include "Analysis/IntrinsicFacts.h"
#include "Analysis/Library.h"
#include "Analysis/Lifetimes.h"
#include "Analysis/Loops.h"
#include "Analysis/ModuleFacts.h"
#include "Analysis/Order.h"
#include "Analysis/Safeguards.h"
#include "Analysis/Tracer.h"
#include "Analysis/ZeroTests.h"
#include "Findings/AsmReading.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/DenseSet.h"

namespace llvmlsp {

/// All that is known of the memory of one verified function. Its queries ask
/// each other, and work out only what is asked for. A query that would depend
/// on itself gets the most conservative answer.
class MemoryModel {
public:
  /// Has the target's assembler read a statement, or returns null.
  using Assemble = function_ref<const AsmReading *(mlir::LLVM::InlineAsmOp)>;

  MemoryModel(mlir::FunctionOpInterface function, ModuleFacts &facts,
              mlir::SymbolTableCollection &symbols, IntrinsicFacts &intrinsics,
              Assemble assemble);
  MemoryModel(const MemoryModel &) = delete;

  mlir::FunctionOpInterface function;
  ModuleFacts &facts;
  mlir::SymbolTableCollection &symbols;
  IntrinsicFacts &intrinsics;
  /// How deep the queries are nested now, weighted by their use of the stack.
  unsigned depth = 0;

  Order order;
  Contents contents{*this};
  Evaluator constants{*this};
  ZeroTests zeroTests{*this};
  Loops loops{*this};
  /// `places` leads from a pointer back to its underlying objects, and `tracer`
  /// on to its uses.
  Places places{*this};
  Tracer tracer{*this};
  Footprints footprints{*this};
  Lifetimes lifetimes{*this};
  Library library{*this};
  Safeguards safeguards{*this};
  /// The reachable ops, in the order of the text, without those of nested
  /// functions.
  std::vector<mlir::Operation *> ops;

  Accesses accessesOf(mlir::Operation *op) {
    return llvmlsp::accessesOf(op, *this);
  }
  std::optional<Call> callAt(mlir::Operation *op) {
    return Call::of(op, symbols);
  }
  std::vector<AsmAccess> readAsm(mlir::LLVM::InlineAsmOp op);

  /// Whether the code has converted an object's address to an integer before it
  /// branches to `op`, as it does to test the alignment.
  bool hasInspected(const Object &object, mlir::Operation *op);

private:
  Assemble assemble;
  /// The statements that the assembler has read.
  llvm::SmallDenseSet<mlir::Attribute> assembled;
  llvm::DenseMap<const Object *, SmallVector<mlir::Operation *, 1>> inspections;
};

/// Returns what the instructions do through their operands. Without a triple,
/// only instructions that are plainly PTX count.
std::vector<AsmAccess> accessesOfPtx(StringRef text,
                                     const llvm::Triple &triple);

} // namespace llvmlsp
