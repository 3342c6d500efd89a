#include "Workspace/BytecodeReading.h"

#include "Base/Printable.h"

#include "llvm/Config/llvm-config.h"

#include <bit>

namespace llvmlsp {

/// MLIR's messages quote attributes, which can be of any length.
static std::string excerptOf(StringRef text, size_t longest = 160) {
  return printable(text.take_front(longest)) +
         (text.size() > longest ? "…" : "");
}

/// The header is the magic number, the format's version, and the writer's name.
/// MLIR tells that name only after some failures, and never after a crash.
static StringRef producerOf(StringRef bytes) {
  constexpr size_t kMagicBytes = 4;
  if (!isMlirBytecode(bytes) || bytes.size() == kMagicBytes)
    return "";
  size_t versionBytes = std::countr_zero<uint8_t>(bytes[kMagicBytes]) + 1;
  StringRef rest = bytes.substr(kMagicBytes + versionBytes);
  return rest.contains('\0') ? rest.split('\0').first : "";
}

std::optional<Conversion> BytecodeReading::take(Outcome<Conversion> outcome) {
  std::string producer = excerptOf(producerOf(query.input));
  std::string version = std::to_string(LLVM_VERSION_MAJOR);
  bool isOwnVersion = producer.starts_with("MLIR" + version + ".");
  auto *answer = std::get_if<Conversion>(&outcome);
  // If another version's ops fail our verifier, we may have misread them.
  if (answer &&
      (answer->error.empty() || (isOwnVersion && !answer->output.empty())))
    return Conversion{std::move(answer->output)};
  std::string failure =
      answer ? answer->error : describe(std::get<Death>(outcome));
  if (query.tool.empty()) {
    ownFailure = excerptOf(failure);
    query.tool = tool;
    if (!tool.empty())
      return std::nullopt;
  }

  std::string message;
  if (producer.empty()) {
    message = "bad MLIR bytecode: " + ownFailure;
  } else if (isOwnVersion) {
    message = "bad MLIR bytecode: " + ownFailure + " (it was written by " +
              producer + ")";
  } else {
    message = "it is bytecode written by " + producer + ", which MLIR " +
              version + " cannot read (" + ownFailure + ")";
    if (tool.empty())
      message += "; print it as text with that version's mlir-opt, or name "
                 "that program as 'tool' in the project file";
  }
  if (!tool.empty())
    message += "; " + excerptOf(failure, 1000);
  return Conversion{"", message};
}

} // namespace llvmlsp
