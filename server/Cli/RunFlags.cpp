#include "Cli/RunFlags.h"

#include "Arrays/Npy.h"
#include "Platform/Files.h"

namespace llvmlsp {

namespace cl = llvm::cl;

RunFlags::RunFlags(cl::SubCommand &command)
    : arguments(
          "arg", cl::value_desc("VALUE"),
          cl::desc("The next argument: a number, null, FILE.npy, or a buffer "
                   "such as f32[8,100], f32[8,100]=0, =iota or =unset"),
          cl::sub(command), cl::cat(optionCategory())),
      expectations(
          "expect", cl::value_desc("N:FILE.npy"),
          cl::desc("What buffer N must hold afterwards, or with rN result N"),
          cl::sub(command), cl::cat(optionCategory())),
      seed("seed", cl::value_desc("N"),
           cl::desc("For random and made-up inputs"), cl::sub(command),
           cl::cat(optionCategory())),
      steps("steps", cl::value_desc("N"), cl::init(RunOptions().mostSteps),
            cl::desc("Give up after so many instructions"), cl::sub(command),
            cl::cat(optionCategory())),
      vscale("vscale", cl::value_desc("N"), cl::init(RunOptions().vscale),
             cl::desc("The factor of scalable vectors; by default 2"),
             cl::sub(command), cl::cat(optionCategory())),
      tolerance("tolerance", cl::value_desc("X"),
                cl::desc("The relative difference allowed between floats"),
                cl::sub(command), cl::cat(optionCategory())),
      findsLeaks("leaks", cl::desc("Report memory that is never freed"),
                 cl::sub(command), cl::cat(optionCategory())) {}

static llvm::Expected<Array> readArray(StringRef path) {
  llvm::Expected<std::string> bytes = readFile(path);
  if (!bytes)
    return bytes.takeError();
  llvm::Expected<Array> array = readNpy(*bytes);
  if (!array)
    return cannotRead(path, llvm::toString(array.takeError()));
  return array;
}

llvm::Expected<RunOptions> RunFlags::read(StringRef function) const {
  constexpr unsigned kMostVscale = 1024;
  if (!llvm::isPowerOf2_32(vscale) || vscale > kMostVscale)
    return llvm::createStringError("--vscale takes a power of two up to " +
                                   Twine(kMostVscale));
  if (!(tolerance >= 0))
    return llvm::createStringError(
        "--tolerance takes a number that is not negative");
  RunOptions options = {.function = function.str(),
                        .seed = seed,
                        .mostSteps = steps,
                        .vscale = vscale,
                        .findsLeaks = findsLeaks};
  if (tolerance.getNumOccurrences())
    options.tolerance = tolerance;
  for (StringRef text : arguments)
    if (RunArgument &argument = options.arguments.emplace_back(text.str());
        text.ends_with(".npy"))
      if (llvm::Error error = readArray(text).moveInto(argument.file))
        return error;
  for (StringRef text : expectations) {
    auto [output, path] = text.split(':');
    std::string kind = output.consume_front("r") ? "result " : "argument ";
    unsigned index = 0;
    if (output.getAsInteger(10, index) || path.empty())
      return llvm::createStringError("--expect takes N:FILE.npy for a buffer "
                                     "or rN:FILE.npy for a result, not '" +
                                     text + "'");
    if (llvm::Error error = readArray(path).moveInto(
            options.expectations.emplace_back(kind + std::to_string(index))
                .contents))
      return error;
  }
  return options;
}

} // namespace llvmlsp
