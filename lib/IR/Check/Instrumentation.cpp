#include "Check/ModuleChecker.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"

#include <map>

namespace llvmlsp {

using namespace mlir;

namespace {

/// MLIR calls an instrumentation on one thread at a time.
class CheckInstrumentation : public PassInstrumentation {
public:
  explicit CheckInstrumentation(const CheckOptions &options)
      : checker(options) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    if (std::exchange(hasSeenInput, true))
      return;
    hasFailed = failed(checker.checkOptions(op->getLoc()));
    hasFailed |= failed(reportNew(op, "in the input"));
  }

  void runAfterPass(Pass *pass, Operation *op) override {
    StringRef name =
        pass->getArgument().empty() ? pass->getName() : pass->getArgument();
    // Only when nested passes have all ended can their calls be followed.
    std::string when = name == "mlir::detail::OpToOpPassAdaptor"
                           ? "after the nested passes up to '" + lastPass + "'"
                           : "after the pass '" + (lastPass = name.str()) + "'";
    hasFailed |= failed(reportNew(op, when));
    if (std::exchange(hasFailed, false))
      signalPassFailure(pass);
  }

private:
  LogicalResult reportNew(Operation *op, StringRef when) {
    // Many ops may share one location, such as the unknown one, so they are
    // counted.
    std::map<Key, unsigned> counts;
    bool hasError = false;
    for (const LocatedFinding &finding : checker.check(op)) {
      Key key = {finding.code, finding.location.getAsOpaquePointer(),
                 finding.message};
      if (++counts[key] <= reported[key])
        continue;
      ++reported[key];
      hasError |= failed(checker.emit(finding, " (first seen " + when + ")"));
    }
    return failure(hasError);
  }

  using Key = std::tuple<Code, const void *, std::string>;

  ModuleChecker checker;
  std::map<Key, unsigned> reported;
  std::string lastPass;
  bool hasSeenInput = false;
  /// A fault in the input or the options fails the first pass.
  bool hasFailed = false;
};

} // namespace

std::unique_ptr<PassInstrumentation>
createCheckInstrumentation(const CheckOptions &options) {
  return std::make_unique<CheckInstrumentation>(options);
}

} // namespace llvmlsp
