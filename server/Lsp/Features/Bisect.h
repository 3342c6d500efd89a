#pragma once

#include "Lsp/OpenLogs.h"

namespace llvmlsp {

/// Finds the pass that changed a result, in one of `logs`.
void addBisect(Server &server, OpenLogs &logs);

} // namespace llvmlsp
