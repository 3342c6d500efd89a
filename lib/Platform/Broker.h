// What a worker cannot do in its sandbox, and so asks of the server. The server
// does only what it has granted to the current query.
#pragma once

#include "Platform/Programs.h"

namespace llvmlsp {

/// The calling worker's socket to the server.
inline thread_local int brokerSocket = -1;

/// Has the server run a program, under the limits of a worker.
ProgramResult askToRun(const Command &command);

/// Does the same, but it is an error
/// if the program is missing, crashes or hangs, but not if it fails. Messages
/// call it by its `role`, such as "the assembler".
llvm::Expected<ProgramResult> runThroughServer(const Command &command,
                                               StringRef role);

struct FileContents {
  std::string bytes;
  /// Why the file cannot be read, if it cannot.
  std::string failure = {};
};

FileContents readThroughServer(StringRef path);

/// Tells the server how far a run has come.
void reportSteps(uint64_t steps);

} // namespace llvmlsp
