// What LLVM did, in the words and the JSON that the command line and editors
// share.
#pragma once

#include "Document/Document.h"
#include "Messages/Explain.h"

#include "llvm/Support/JSON.h"

namespace llvmlsp {

/// Returns a text such as "148 registers, 0 spills, 0 bytes of stack".
std::string summaryOf(const Resources &resources);

/// Returns the name of the written function that this one was made from, such
/// as by outlining, if it has another name. Its range must be in the document.
std::optional<std::string> originOf(const Resources &resources,
                                    const Document &document);

/// Writes the JSON attributes for a function's name and figures. Its range must
/// be in the document.
void writeResources(llvm::json::OStream &out, const Resources &resources,
                    const Document &document);
void writeFigures(llvm::json::OStream &out, const Resources &resources);

/// Returns the answer to a question about a place that holds no op.
OpHistory historyOfNoOp();

/// Returns the line at which the op's instruction would be after the step that
/// removed it.
uint32_t lineAfter(ArrayRef<LlvmStep> steps, const OpHistory &history);

/// Writes the attributes that `writeDump` gives a dump, for a step after the
/// first.
void writeStep(llvm::json::OStream &out, ArrayRef<LlvmStep> steps,
               size_t number, StringRef function);

} // namespace llvmlsp
