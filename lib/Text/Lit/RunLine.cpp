#include "Lit/RunLine.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace llvmlsp {

static std::optional<std::vector<std::string>> argumentsIn(StringRef command,
                                                           StringRef tool) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  auto *call = llvm::find_if(words, [&](StringRef word) {
    return llvm::sys::path::filename(word.ltrim('%')) ==
           llvm::sys::path::filename(tool);
  });
  if (call == words.end())
    return std::nullopt;
  auto *end = std::find_if(call, words.end(), [](StringRef word) {
    return word.ltrim("12").find_first_of("|&;>") == 0;
  });
  return std::vector<std::string>(call + 1, std::max(call + 1, end));
}

std::vector<std::string> runLineArguments(const Document &document,
                                          StringRef tool) {
  std::string command;
  for (const Node *node = document.firstNode(); node; node = node->next()) {
    if (!node->item.hasComments)
      continue;
    for (StringRef line : llvm::split(node->item.text, '\n')) {
      StringRef rest = line.split("//").second.trim();
      if (!rest.consume_front("RUN:"))
        continue;
      bool goesOn = rest.consume_back("\\");
      command += rest;
      if (goesOn)
        continue;
      if (auto arguments = argumentsIn(std::exchange(command, ""), tool))
        return *arguments;
    }
  }
  return {};
}

} // namespace llvmlsp
