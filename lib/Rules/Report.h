// What checking a slice gives: plain data, in offsets into the slice.
#pragma once

#include "lib/Rules/Codes.h"
#include "lib/Rules/Pointer/Summary.h"
#include "lib/Target/Probe.h"

namespace llvmlsp {

/// An item's spelling of a named struct, which must be the same in every item.
struct StructBody {
  std::string name;
  uint64_t hash = 0;
  Range range;
};

/// What one item's own slice says of it. Beyond the findings, these are the
/// facts that the workspace joins with those of other items.
struct ItemReport {
  uint32_t segment = 0;
  std::vector<Finding> findings;
  std::vector<StructBody> structs;
  std::vector<PointerSummary> pointers;
  std::vector<Probe> probes;
};

struct Report {
  enum Verdict : uint8_t {
    /// The toolchain got to the end, though rules may have found faults.
    Sound,
    /// It stopped at a fault in a subject.
    Faulty,
    /// It stopped, perhaps for a fault in the context. The findings hold only
    /// if
    /// the context alone is sound.
    Unclear,
  };

  Verdict verdict = Sound;
  /// For the subjects and aliases of which there is something to say.
  std::vector<ItemReport> items;
};

} // namespace llvmlsp
