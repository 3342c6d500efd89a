#pragma once

#include "Lit/RunLine.h"
#include "Messages/Test.h"

namespace llvmlsp {

/// Returns why the built-in tools may fail on a line that passes with the tools
/// that it is meant for. It is empty if there is no such reason.
std::string doubtOfBuiltInTools(const TestQuery &query, const RunLine &written,
                                const RunLineResult &line);

} // namespace llvmlsp
