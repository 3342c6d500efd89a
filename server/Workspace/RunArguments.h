// Reads the files that a run's arguments name, which a worker may not open.
#pragma once

#include "Messages/Run.h"

namespace llvmlsp {

llvm::Expected<Array> readArrayFile(StringRef path);

/// Takes each text as `--arg` does. A relative path is relative to `folder`.
llvm::Expected<std::vector<RunArgument>>
readArguments(ArrayRef<std::string> texts, StringRef folder = "");

/// Reads a text such as `4` or `4,2,1`.
std::optional<Coordinates> readCoordinates(StringRef text, uint32_t missing);

} // namespace llvmlsp
