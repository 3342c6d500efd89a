#pragma once

#include "Run/Values/Taints.h"

namespace llvmlsp::run {

/// Gives `to` the bits of `from`, as `bitcast` does. Both are scalars or
/// vectors, of one size.
void reinterpret(Datum from, Datum to, Taints &taints, bool isBigEndian);

} // namespace llvmlsp::run
