// How the checks of a test stand to the output of one RUN line.
#pragma once

#include "CheckLines/Matching.h"
#include "CheckLines/Update/Anchors.h"
#include "CheckLines/Update/Placement.h"

namespace llvmlsp {

/// Returns the checks in a part of `test`, with offsets into all of it.
std::vector<CheckDirective> readChecksIn(StringRef test, Range part,
                                         const FileCheckOptions &options);

/// The arguments must outlive it.
struct CheckSurvey {
  CheckSurvey(StringRef test, Range checkFile, ArrayRef<CheckSubject> subjects,
              const Printout &printout, const SubjectPairing &pairing,
              const FileCheckOptions &options);
  CheckSurvey(const CheckSurvey &) = delete;

  StringRef test;
  /// The part of the test that FileCheck reads.
  Range checkFile;
  ArrayRef<CheckSubject> subjects;
  const Printout &printout;
  const SubjectPairing &pairing;
  const FileCheckOptions &options;
  llvm::BumpPtrAllocator arena;

  std::vector<LinePattern> checks;
  /// For each check: what is to become of it, and the subject that it is for.
  std::vector<Placement> placements;
  std::vector<uint32_t> owners;

  /// Returns whether a check stands for one of the subject's own lines.
  std::vector<bool> findCheckedSubjects() const;
  /// Returns whether only the subject's header will still have checks.
  bool hasOnlyHeaderLeft(uint32_t subject) const;
  bool hasDroppedCheck(uint32_t subject) const;

private:
  /// Returns false if a check has no place, though FileCheck passes.
  bool place(const Matching &matching, ArrayRef<CheckAnchor> anchors);
  void findOwners();
  /// Returns the subject that holds the check, or else the next or the last.
  uint32_t subjectBeside(const LinePattern &check) const;
  /// Returns the first and the last subject that a block of checks without a
  /// label may be written for. It is a slice of the section's checks.
  std::pair<uint32_t, uint32_t>
  subjectsOfBlock(ArrayRef<LinePattern> block,
                  const CheckSection &section) const;
  Range outputOf(uint32_t first, uint32_t last) const;
  void findHomes(CheckSection &section) const;

  std::vector<CheckAnchor> headers;
};

} // namespace llvmlsp
