#include "Parse/Errors.h"

#include "mlir/IR/Operation.h"

#include <thread>

namespace llvmlsp {

using namespace mlir;

ErrorCollector::ErrorCollector(MLIRContext *context)
    : handler(context, [this, thread = std::this_thread::get_id()](
                           Diagnostic &diagnostic) {
        // Inside a compiler, other threads may be running passes.
        if (std::this_thread::get_id() != thread)
          return failure();
        if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
          errors.push_back(std::move(diagnostic));
        return success();
      }) {}

Location tagged(Location location, Operation *op) {
  return OpaqueLoc::get(reinterpret_cast<uintptr_t>(op),
                        TypeID::get<Operation *>(), location);
}

Location tagged(Location location, Value value) {
  return OpaqueLoc::get(reinterpret_cast<uintptr_t>(value.getAsOpaquePointer()),
                        TypeID::get<Value *>(), location);
}

void tagLocations(Operation *root) {
  root->walk([](Operation *op) {
    if (!taggedOp(op->getLoc()))
      op->setLoc(tagged(op->getLoc(), op));
  });
}

Operation *taggedOp(Location location) {
  auto tag = location->findInstanceOf<OpaqueLoc>();
  return tag ? OpaqueLoc::getUnderlyingLocationOrNull<Operation *>(tag)
             : nullptr;
}

} // namespace llvmlsp
