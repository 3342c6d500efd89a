// Names the values of an output after those of the test.
#pragma once

#include "CheckLines/Update/Pairing.h"

namespace llvmlsp {

/// Changes the stem of each value whose counterpart in `test` has a name.
/// `origins` is the same output with locations, or is empty.
void nameAfterSource(Printout &printout, StringRef test,
                     ArrayRef<CheckSubject> subjects,
                     const SubjectPairing &pairing, StringRef origins);

} // namespace llvmlsp
