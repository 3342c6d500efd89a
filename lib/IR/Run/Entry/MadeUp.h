#pragma once

#include "Run/Entry/Entry.h"
#include "Run/Values/Shape.h"

namespace llvmlsp::run {

/// Returns a text for `--arg` that is likely to suit the parameter at `index`.
std::string makeUp(const ReadyModule &ready, const Parameter &parameter,
                   size_t index, uint64_t seed, Shapes &shapes);

} // namespace llvmlsp::run
