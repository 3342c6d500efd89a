#pragma once

#include "Base/Settings.h"
#include "Translate/Link.h"

namespace llvmlsp {

class Toolchain;

/// Has the server read one of the files of `settings.link`, and translates it
/// if it is MLIR. No IR may be alive in the toolchain's context.
LinkedFile readLinkedFile(const std::string &path, const Settings &settings,
                          Toolchain &toolchain);

} // namespace llvmlsp
