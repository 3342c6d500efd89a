// What checking a slice gives: plain data, in offsets into the slice.
#pragma once

#include "Findings/Codes.h"
#include "Findings/PointerSummary.h"
#include "Findings/Probe.h"
#include "Findings/SymbolInterface.h"

namespace llvmlsp {

/// An item's use of a name that MLIR or LLVM resolves across the whole module.
struct SharedName {
  enum Kind : uint8_t {
    // All items must agree on the meaning of a name of these kinds.
    Struct,
    Distinct,
    // Only one item may have a given name of these kinds.
    Subprogram,
    ModuleFlag,
    ComdatSelector,
  };

  Kind kind = Struct;
  std::string name;
  Range range;
  /// A hash of what the item means by the name.
  uint64_t meaning = 0;

  bool isExclusive() const { return kind >= Subprogram; }
};

/// Text that only a newer MLIR than ours reads.
struct VersionSign {
  /// The first version that reads it.
  unsigned version = 0;
  Range range;
};

/// The result of checking one item. Besides the findings, it holds the facts
/// that are checked against those of other items.
struct ItemReport {
  /// Where the item's segment starts.
  Offset offset = 0;
  std::vector<Finding> findings;
  std::vector<SharedName> names;
  std::vector<PointerSummary> pointers;
  std::vector<Probe> probes;
  /// These two are recorded only if there are files to link. The second names
  /// the callee of each call that has an attribute, such as `llvm.signext`,
  /// which the callee's declaration lacks.
  std::vector<SymbolInterface> declarations;
  std::vector<std::string> calleesGivenAttributes;
  /// If the item is a terminator, the finding to report if another op follows
  /// it.
  std::optional<Finding> unlessLast;
  /// The first sign of the newest version that the item shows.
  std::optional<VersionSign> versionSign;
  /// The translator crashed its worker on this item.
  bool crashesTranslator = false;

  bool empty() const {
    return findings.empty() && names.empty() && pointers.empty() &&
           probes.empty() && declarations.empty() &&
           calleesGivenAttributes.empty() && !unlessLast && !versionSign;
  }
};

struct Report {
  enum Verdict : uint8_t {
    /// The toolchain got to the end, though rules may have found faults.
    Sound,
    /// The toolchain stopped at a fault in a subject.
    Faulty,
    /// The toolchain stopped, perhaps for a fault in the context. The findings
    /// hold only if the context alone is sound.
    Unclear,
  };

  Verdict verdict = Sound;
  /// There is a report for each subject and alias that has findings or facts.
  std::vector<ItemReport> items;
};

} // namespace llvmlsp
