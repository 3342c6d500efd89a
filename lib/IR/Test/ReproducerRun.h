// A reproducer without a `RUN:` line is a test of one implied line, which runs
// its pipeline.
#pragma once

#include "Lit/Reproducer.h"
#include "Messages/Test.h"

namespace llvmlsp {

class Toolchain;

/// The line's range is the pipeline's string. If a pass is known to have failed
/// or crashed, the line's first failure stands on that pass's name there.
RunLineResult runReproducer(const TestQuery &query,
                            const Reproducer &reproducer, Toolchain &toolchain);

} // namespace llvmlsp
