#pragma once

#include "Lsp/Features/Preview.h"

namespace llvmlsp {

/// Cuts `preview` down to its difference from `held`, which the client has.
/// They were translated from `source` and `heldSource`, which start on the same
/// line. Applying the patch to `held` gives back all of `preview`.
void reduceToPatch(Preview &preview, StringRef source, const Preview &held,
                   StringRef heldSource);

} // namespace llvmlsp
