#include "Workspace/RunArguments.h"

#include "Arrays/Npy.h"
#include "Platform/Files.h"

#include "llvm/Support/Path.h"

namespace llvmlsp {

llvm::Expected<Array> readArrayFile(StringRef path) {
  llvm::Expected<std::string> bytes = readFile(path);
  if (!bytes)
    return bytes.takeError();
  llvm::Expected<Array> array = readNpy(*bytes);
  if (!array)
    return cannotRead(path, llvm::toString(array.takeError()));
  return array;
}

llvm::Expected<std::vector<RunArgument>>
readArguments(ArrayRef<std::string> texts, StringRef folder) {
  std::vector<RunArgument> arguments;
  for (StringRef text : texts) {
    RunArgument &argument = arguments.emplace_back(text.str());
    if (!text.ends_with(".npy"))
      continue;
    llvm::SmallString<256> path(llvm::sys::path::is_absolute(text) ? ""
                                                                   : folder);
    llvm::sys::path::append(path, text);
    if (llvm::Error error = readArrayFile(path).moveInto(argument.file))
      return error;
  }
  return arguments;
}

std::optional<Coordinates> readCoordinates(StringRef text, uint32_t missing) {
  std::array<uint32_t, 3> numbers = {missing, missing, missing};
  SmallVector<StringRef> words;
  text.split(words, ',', /*MaxSplit=*/2);
  for (auto [number, word] : llvm::zip(numbers, words))
    if (word.trim().getAsInteger(10, number))
      return std::nullopt;
  return Coordinates{numbers[0], numbers[1], numbers[2]};
}

} // namespace llvmlsp
