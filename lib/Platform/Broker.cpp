#include "Platform/Broker.h"

#include "Messages/Wire.h"
#include "Platform/Channel.h"

namespace llvmlsp {

/// Returns nothing if the server has abandoned the query.
template <typename Reply>
static std::optional<Reply> ask(Header::Kind kind, StringRef request) {
  Header header;
  std::string reply;
  if (!sendMessage(brokerSocket, {.kind = kind}, request) ||
      !receiveMessage(brokerSocket, header, reply))
    return std::nullopt;
  StringRef bytes = reply;
  return wire::read<Reply>(bytes);
}

ProgramResult askToRun(const Command &command) {
  std::string request;
  wire::write(request, command);
  return ask<ProgramResult>(Header::Run, request)
      .value_or(ProgramResult{.failure = "was not run"});
}

llvm::Expected<ProgramResult> runThroughServer(const Command &command,
                                               StringRef role) {
  ProgramResult result = askToRun(command);
  std::string failure =
      (role + " '" + command.program + "' " + result.failure).str();
  if (result.ending > ProgramResult::Failed)
    return llvm::createStringError(failure);
  if (result.ending == ProgramResult::Failed)
    result.failure = failure;
  return result;
}

void reportSteps(uint64_t steps) {
  std::string bytes;
  wire::write(bytes, steps);
  sendMessage(brokerSocket, {.kind = Header::Steps}, bytes);
}

FileContents readThroughServer(StringRef path) {
  return ask<FileContents>(Header::Read, path)
      .value_or(FileContents{.failure = "it was not read"});
}

} // namespace llvmlsp
