#pragma once

#include "Messages/Death.h"

namespace llvmlsp {

/// From now on, a crash, a timeout or running out of memory ends in `die`.
void arrangeLastWords(int socket);

/// Tells the server why this worker ends and what it was doing, and ends it.
[[noreturn]] void die(Death::Cause cause, StringRef detail);

/// Holds this process to `budget`, from now.
void impose(Budget budget);

} // namespace llvmlsp
