#pragma once

#include "Rules/Witness.h"

namespace llvmlsp {

/// Has the rules of Findings/MemoryFaults.h judge an access. Returns whether
/// they have found it at fault.
bool checkAccess(BodyCheck &check, const Access &access);

/// To unroll or vectorise a loop of unknown length leaves copies of its body
/// past the end of an array. They run only for a count that is larger than the
/// array, or if that lacks its sentinel, and the program has neither.
/// `elementSize` is zero if no access tells it.
bool isSurplusCopy(const Witness &witness, const Object &object,
                   int64_t elementSize);

/// `object` has only `alignment` at `offset`, which is less than the access
/// claims.
void offerAlignments(BodyCheck &check, Finding &finding, const Access &access,
                     const Object &object, int64_t offset, uint64_t alignment);

} // namespace llvmlsp
