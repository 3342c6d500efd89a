#pragma once

#include "lib/Rules/Report.h"
#include "lib/Source/Settings.h"
#include "lib/Source/Slice.h"

namespace llvmlsp {

class Toolchain;

/// Everything that is wrong with a slice's subjects.
///
/// Like every query it is a plain aggregate with an `answer` function, which is
/// all that it takes to run it in another process.
struct CheckQuery {
  Slice slice;
  Settings settings;
};

Report answer(CheckQuery query, Toolchain &toolchain);

} // namespace llvmlsp
