#include "Findings/PointerSummary.h"

namespace llvmlsp {

using namespace effect;

StringRef attributeOf(Promise::Kind kind) {
  constexpr StringRef names[] = {"llvm.readonly", "llvm.nocapture",
                                 "llvm.writeonly", "llvm.readnone"};
  return names[kind];
}

Effects forbiddenBy(Promise::Kind kind) {
  constexpr Effects forbidden[] = {kWrites, kEscapes, kReadsFirst,
                                   kReads | kWrites};
  return forbidden[kind];
}

bool proves(Effects effects, Promise::Kind kind) {
  // A read after a write may be of other bytes.
  constexpr Effects doubts[] = {kMayWrite, kMayCapture, kMayRead | kReads,
                                kMayRead | kMayWrite};
  return !(effects & (forbiddenBy(kind) | doubts[kind]));
}

Effects effectsOf(const PointerUse &use) {
  switch (use.kind) {
  case PointerUse::Read:
    return use.isFirst ? kReads | kReadsFirst : kReads;
  case PointerUse::Write:
    return kWrites;
  case PointerUse::Store:
  case PointerUse::Throw:
    // Anything may be done through the copy.
    return kEscapes | kUnknown;
  case PointerUse::Return:
    return kEscapes;
  case PointerUse::Pass:
    return 0;
  }
  llvm_unreachable("no such use");
}

} // namespace llvmlsp
