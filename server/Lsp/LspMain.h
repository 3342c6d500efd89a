#pragma once

#include <string>

namespace llvmlsp {

/// Speaks LSP on the standard streams, as the command line's options say.
int runLanguageServer(const std::string &executable);

} // namespace llvmlsp
