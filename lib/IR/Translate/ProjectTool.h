// What we ask of a project's own `mlir-opt`.
#pragma once

#include "Findings/Finding.h"
#include "Platform/Broker.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

/// What the tool calls its input, in messages and locations.
constexpr llvm::StringLiteral kToolInput = "<stdin>";

llvm::Expected<ProgramResult>
runTool(StringRef tool, std::vector<std::string> options, StringRef input);

/// With blanks in the place of each op's own location, so that the tool's
/// errors and output point into the text.
std::string withoutLocations(StringRef text);

/// The errors in what the tool has printed for `text`, with their notes.
std::vector<Finding> errorsIn(StringRef printed, StringRef text);

/// `text` after the passes that the options select, in generic form and with
/// locations.
llvm::Expected<std::string> lowerWithTool(StringRef tool, StringRef text,
                                          std::vector<std::string> passOptions);

} // namespace llvmlsp
