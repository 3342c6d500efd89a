#pragma once

#include "Parse/Source.h"

namespace llvmlsp {

/// Gives ops ranges as if each were one byte of a text, in their order.
class NumberedOps : public Source {
public:
  explicit NumberedOps(mlir::Operation *root) {
    root->walk([&](mlir::Operation *op, const mlir::WalkStage &stage) {
      if (stage.isBeforeAllRegions()) {
        ranges[op].begin = locations.size();
        locations.push_back(op->getLoc());
      }
      ranges[op].end = locations.size();
    });
  }

  bool isWritten(mlir::Operation *op) const override {
    return ranges.contains(op);
  }
  Range nameRange(mlir::Operation *op) const override {
    return Range::sized(fullRange(op).begin, 1);
  }
  Range fullRange(mlir::Operation *op) const override {
    while (op && !isWritten(op))
      op = op->getParentOp();
    return ranges.lookup(op);
  }
  mlir::Location locationOf(Range range) const {
    return locations[range.begin];
  }

private:
  mlir::DenseMap<mlir::Operation *, Range> ranges;
  std::vector<mlir::Location> locations;
};

} // namespace llvmlsp
