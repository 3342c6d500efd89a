// Asks FileCheck's own library which checks of a test hold.
#pragma once

#include "CheckLines/Update/CheckedRuns.h"
#include "CheckLines/Update/EditedTest.h"

#include <map>

namespace llvmlsp {

/// Returns the lines of `test` whose checks fail, each with FileCheck's
/// message. A check that FileCheck does not reach for an earlier failure has
/// that one's.
std::map<size_t, std::string> findUnmetChecks(const EditedTest &test,
                                              const CheckedRun &run,
                                              StringRef output);

} // namespace llvmlsp
