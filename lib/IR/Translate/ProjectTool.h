// What we ask of a project's own `mlir-opt`.
#pragma once

#include "Findings/Finding.h"
#include "Lit/Shell.h"
#include "Platform/Broker.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

llvm::Expected<ProgramResult>
runTool(StringRef tool, std::vector<std::string> options, StringRef input);

/// Returns `text` with blanks in the place of each op's own location, so that
/// the tool's errors and output point into the text.
std::string withoutLocations(StringRef text);

/// Returns the errors that a tool has printed, with their notes. It has read
/// `text` under that `name`. An error about another place stands `elsewhere`.
std::vector<Finding> errorsIn(StringRef printed, StringRef text, StringRef name,
                              Range elsewhere);

/// Returns `text` after the passes that the options select, in generic form and
/// with locations.
llvm::Expected<std::string> lowerWithTool(StringRef tool, StringRef text,
                                          std::vector<std::string> passOptions);

} // namespace llvmlsp
