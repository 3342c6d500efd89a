#pragma once

#include "CheckLines/Update/CheckedRuns.h"
#include "CheckLines/Update/EditedTest.h"

#include <map>

namespace llvmlsp {

/// A `CHECK-NOT` looks only between the matches of its two neighbours, so a new
/// neighbour that matches the forbidden op would make it pass. Returns the line
/// of `test` of each such neighbour, with the line of `original` that forbids
/// it. The ranges of `result` count `start` more bytes than those of `test`.
std::map<size_t, size_t> findDisarmingChecks(const EditedTest &test,
                                             const EditedTest &original,
                                             const CheckedRun &run,
                                             const RunLineResult &result,
                                             Offset start);

} // namespace llvmlsp
