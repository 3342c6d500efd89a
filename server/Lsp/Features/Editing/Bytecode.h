#pragma once

#include "Lsp/Server.h"

namespace llvmlsp {

/// Gives the text of a file's bytecode to `use`, or else fails the request.
void readBytecode(Server &server, std::string bytes, const std::string &path,
                  Reply reply,
                  const std::function<void(std::string, Reply)> &use);

} // namespace llvmlsp
