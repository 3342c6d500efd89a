// What a run needs to know and do before it can launch a kernel.
#pragma once

#include "Run/Entry/Entry.h"
#include "Run/Gpu/Geometry.h"

namespace llvmlsp::run {

/// Returns the triple for a module that names none, if all of it is for a GPU.
std::optional<StringRef> impliedGpuTriple(const llvm::Module &module);

/// Returns how to launch `entry`, or nothing if it runs on the host.
llvm::Expected<std::optional<KernelLaunch>>
launchOf(const llvm::Function &entry, const ReadyModule &ready,
         const LaunchOptions &options);

/// Returns the size of the memory that Triton's launcher would pass in this
/// argument, or nothing if the argument is the user's own.
std::optional<uint64_t> scratchBytesOf(const llvm::Argument &argument,
                                       const ReadyModule &ready,
                                       const KernelLaunch &launch);

/// Replaces inline PTX by LLVM IR. It erases instructions, so it must come
/// before values are watched. `entry` is null unless it is launched.
void rewriteDeviceAsm(ReadyModule &ready, const llvm::Function *entry);

/// Rewrites the code that threads will run. `entry` is null unless it is
/// launched.
Device prepareDeviceCode(ReadyModule &ready, const llvm::Function *entry);

} // namespace llvmlsp::run
