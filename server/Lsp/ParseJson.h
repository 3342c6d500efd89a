#pragma once

#include "Base/Basics.h"

#include "llvm/Support/JSON.h"

namespace llvmlsp {

/// Does what `json::parse` does, but within our limits on nesting and memory,
/// and several times as fast on a long string such as a document's text.
llvm::Expected<llvm::json::Value> parseJson(StringRef text);

} // namespace llvmlsp
