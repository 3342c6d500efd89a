#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// Returns a module with each op, label and alias on a line of its own, without
/// comments, and with its implicit `module` spelt out. Texts that differ only
/// in their layout then have the same lines. Each chunk of a split file is a
/// module of its own.
std::string inPlainLayout(StringRef text);

} // namespace llvmlsp
