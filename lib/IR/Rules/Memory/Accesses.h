#pragma once

#include "Rules/Witness.h"

namespace llvmlsp {

/// Has the rules of Findings/MemoryFaults.h judge an access. Returns whether
/// they have found it at fault.
bool checkAccess(BodyCheck &check, const Access &access);

/// Whether the access is in a surplus copy of a loop's body. Unrolling or
/// vectorising a loop of unknown length leaves copies that reach past the end
/// of an array. They run only if the trip count is larger than the array, or if
/// the array lacks its sentinel, and neither happens in the program.
/// `elementSize` is zero if no access shows it.
bool isSurplusCopy(const Witness &witness, const Object &object,
                   int64_t elementSize);

/// Adds the fixes for a misaligned access. `object` has only `alignment` at
/// `offset`, which is less than the access claims.
void offerAlignments(BodyCheck &check, Finding &finding, const Access &access,
                     const Object &object, int64_t offset, uint64_t alignment);

} // namespace llvmlsp
