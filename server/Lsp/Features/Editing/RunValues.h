// What the kept runs have seen, as inlay hints and hovers.
#pragma once

#include "Lsp/Server.h"

namespace llvmlsp {

/// Adds a hint for each value in `range`, at the end of its line.
void addValueHints(Server &server, File &file, Range range, json::Array &hints);

/// Returns Markdown with the rounds of the value that is defined or used at
/// `offset`, and with its lanes in a kernel. It may be empty.
std::string roundsAt(Server &server, File &file, Offset offset);

} // namespace llvmlsp
