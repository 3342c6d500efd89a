// What `reduce` keeps of a run. Each function completes a symptom that has the
// options of the run, or says why the file as it is does not show it.
#pragma once

#include "Platform/Programs.h"
#include "Workspace/Symptom.h"
#include "Workspace/Workspace.h"

namespace llvmlsp {

llvm::Error findFault(Workspace &workspace, const File &file, Symptom &symptom);

/// `command` is split into words as by a shell, and is given `scratch`.
llvm::Error findDifference(Workspace &workspace, const File &file,
                           StringRef command, ScratchFile &scratch,
                           Symptom &symptom);

} // namespace llvmlsp
