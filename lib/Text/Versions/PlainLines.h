#pragma once

#include <string>

namespace llvmlsp {

/// Overwrites with blanks the lines that no newer version can have changed.
/// They are most of what a compiler prints, and then cost a tree nothing.
void blankPlainLines(std::string &text);

} // namespace llvmlsp
