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
    // Every item must mean the same by these.
    Struct,
    Distinct,
    // Only one item may have each of these.
    Subprogram,
    ModuleFlag,
    ComdatSelector,
  };

  Kind kind = Struct;
  std::string name;
  Range range;
  /// A hash of what it means by the name.
  uint64_t meaning = 0;

  bool isExclusive() const { return kind >= Subprogram; }
};

/// Text that only a newer MLIR than ours reads.
struct VersionSign {
  /// The first version that reads it.
  unsigned version = 0;
  Range range;
};

/// What one item's own slice says of it. Beyond the findings, these are the
/// facts that are checked against those of other items.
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
  /// For an item that is a terminator: what is wrong if another op follows.
  std::optional<Finding> unlessLast;
  /// The first sign of the newest version that the item shows.
  std::optional<VersionSign> versionSign;
  /// The translator ended its worker on this item.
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
    /// It stopped at a fault in a subject.
    Faulty,
    /// It stopped, perhaps for a fault in the context. The findings hold only
    /// if the context alone is sound.
    Unclear,
  };

  Verdict verdict = Sound;
  /// For the subjects and aliases of which there is something to say.
  std::vector<ItemReport> items;
};

} // namespace llvmlsp
