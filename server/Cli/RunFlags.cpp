#include "Cli/RunFlags.h"

#include "Workspace/RunArguments.h"

#include "llvm/Support/FormatVariadic.h"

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
      grid("grid", cl::value_desc("X[,Y,Z]"),
           cl::desc("The blocks of a kernel's launch; by default 1"),
           cl::sub(command), cl::cat(optionCategory())),
      block(
          "block", cl::value_desc("X[,Y,Z]"),
          cl::desc("The threads of each block; by default as the module says"),
          cl::sub(command), cl::cat(optionCategory())),
      sharedBytes("shared", cl::value_desc("BYTES"),
                  cl::desc("Each block's dynamic shared memory; by default as "
                           "the module says"),
                  cl::sub(command), cl::cat(optionCategory())),
      vscale("vscale", cl::value_desc("N"), cl::init(RunOptions().vscale),
             cl::desc("The factor of scalable vectors; by default 2"),
             cl::sub(command), cl::cat(optionCategory())),
      tolerance("tolerance", cl::value_desc("X"),
                cl::desc("The relative difference allowed between floats"),
                cl::sub(command), cl::cat(optionCategory())),
      findsLeaks("leaks", cl::desc("Report memory that is never freed"),
                 cl::sub(command), cl::cat(optionCategory())) {}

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
  options.launch.sharedBytes = valueIfGiven(sharedBytes);
  for (auto [flag, size] :
       {std::pair(std::addressof(grid), &options.launch.grid),
        std::pair(std::addressof(block), &options.launch.block)}) {
    if (!flag->getNumOccurrences())
      continue;
    *size = readCoordinates(*flag, /*missing=*/1);
    if (!*size)
      return llvm::createStringError(
          "--" + flag->ArgStr +
          " takes one to three numbers, such as 4 or 4,2, not '" +
          flag->getValue() + "'");
  }
  if (llvm::Error error = readArguments(arguments).moveInto(options.arguments))
    return error;
  for (StringRef text : expectations) {
    auto [output, path] = text.split(':');
    std::string kind = output.consume_front("r") ? "result " : "argument ";
    unsigned index = 0;
    if (output.getAsInteger(10, index) || path.empty())
      return llvm::createStringError("--expect takes N:FILE.npy for a buffer "
                                     "or rN:FILE.npy for a result, not '" +
                                     text + "'");
    if (llvm::Error error = readArrayFile(path).moveInto(
            options.expectations.emplace_back(kind + std::to_string(index))
                .contents))
      return error;
  }
  return options;
}

std::vector<std::string> RunFlags::words() const {
  std::vector<std::string> all;
  auto add = [&](const cl::Option &option, const auto &value) {
    if (option.getNumOccurrences())
      all.push_back(llvm::formatv("--{0}={1}", option.ArgStr, value));
  };
  for (const cl::list<std::string> *list :
       {std::addressof(arguments), std::addressof(expectations)})
    for (const std::string &value : *list)
      add(*list, value);
  add(seed, seed.getValue());
  add(steps, steps.getValue());
  add(grid, grid.getValue());
  add(block, block.getValue());
  add(sharedBytes, sharedBytes.getValue());
  add(vscale, vscale.getValue());
  add(tolerance, llvm::format("%g", tolerance.getValue()));
  add(findsLeaks, findsLeaks.getValue());
  return all;
}

} // namespace llvmlsp
