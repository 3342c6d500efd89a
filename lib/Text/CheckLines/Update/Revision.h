// Turns a survey into changes of the test's lines.
#pragma once

#include "CheckLines/Update/EditedTest.h"
#include "CheckLines/Update/Survey.h"
#include "CheckLines/Update/Wording.h"

namespace llvmlsp {

/// What may be done for one subject.
struct SubjectOrders {
  /// Its stale checks may be changed.
  bool isOpen = false;
  /// Each of its lines that has no check gets one.
  bool isFilled = false;
  /// The prefixes of a new label, and of other new checks.
  StringRef labelPrefix = {}, prefix = {};
  /// A check among others takes their prefix instead.
  bool followsNeighbours = true;
};

struct CheckRevision {
  std::vector<LineChange> changes;
  /// Changes that weaken the test, each with its subject.
  std::vector<std::pair<uint32_t, std::string>> remarks;
};

CheckRevision reviseChecks(CheckSurvey &survey, const PatternStyle &style,
                           ArrayRef<SubjectOrders> orders);

} // namespace llvmlsp
