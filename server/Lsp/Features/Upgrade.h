#pragma once

#include "server/Lsp/Server.h"

namespace llvmlsp {

/// The quick fix that rewrites a file's older syntax.
void addUpgrade(Server &server);

} // namespace llvmlsp
