#pragma once

#include "Rules/Toolchain/Toolchain.h"

namespace llvmlsp {

/// A slice taken as far as verified IR, with the faults that rules can explain
/// repaired on the way. Every query on ops starts here.
class Analysis {
public:
  Analysis(Slice slice, const Settings &settings, Toolchain &toolchain,
           bool isHasty = false);
  Analysis(const Analysis &) = delete;

  /// Null if the slice does not parse.
  SliceContext *rules() { return context.get(); }
  bool isVerified() const { return verified; }

  /// Runs the remaining rules and the translator.
  Report finishCheck() &&;

private:
  void parse(Toolchain &toolchain, bool isHasty);
  /// False if there is no point in parsing on.
  bool explain(const ParseError &error, Toolchain &toolchain);
  void run(RuleFamily::Hook RuleFamily::*hook, const ParsedSlice::ItemOp &item);

  Slice slice;
  Reporter reporter;
  std::unique_ptr<ParsedSlice> parsed;
  std::unique_ptr<SliceContext> context;
  bool verified = false;
};

} // namespace llvmlsp
