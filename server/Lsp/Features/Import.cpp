#include "server/Lsp/Features.h"

namespace llvmlsp {

void addImport(Server &) {}

} // namespace llvmlsp
