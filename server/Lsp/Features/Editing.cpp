#include "server/Lsp/Features.h"

namespace llvmlsp {

void addEditing(Server &) {}

} // namespace llvmlsp
