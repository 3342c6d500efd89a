#pragma once

#include "lib/Rules/Rule.h"

namespace llvmlsp {

/// A slice taken as far as verified IR, with the faults that rules can explain
/// repaired on the way. Every query on ops starts here.
class Analysis {
public:
  Analysis(Slice slice, const Settings &settings, Toolchain &toolchain);
  Analysis(const Analysis &) = delete;

  /// Null if the slice does not parse.
  RuleContext *rules() { return context ? &*context : nullptr; }
  bool isVerified() const { return verified; }

  /// Runs the remaining rules and the translator.
  Report finishCheck() &&;

private:
  void checkText();
  void explain(const ParseError &error, Toolchain &toolchain);
  using OpHook = void (*RuleFamily::*)(RuleContext &, mlir::Operation *);
  void run(OpHook hook, const ParsedSlice::ItemOp &item);

  Slice slice;
  Reporter reporter;
  std::unique_ptr<ParsedSlice> parsed;
  std::optional<RuleContext> context;
  bool verified = false;
};

} // namespace llvmlsp
