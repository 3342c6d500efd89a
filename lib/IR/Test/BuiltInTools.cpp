// LLVM has one table of options in a process, and the two tools and this
// program use some of the same names. So each tool's options are kept aside,
// and become that table in the tool's fork.
#include "Test/BuiltInTools.h"

#include "Parse/Toolchain.h"

#include "mlir/IR/AsmState.h"
#include "mlir/InitAllTranslations.h"
#include "mlir/Support/Timing.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvmlsp {
namespace {

namespace cl = llvm::cl;

using OptionTable =
    std::remove_reference_t<decltype(cl::getRegisteredOptions())>;

/// Returns the options that both tools have.
const OptionTable &commonOptions() {
  static const OptionTable options = [] {
    OptionTable ours = std::exchange(cl::getRegisteredOptions(), OptionTable());
    mlir::registerAsmPrinterCLOptions();
    mlir::registerMLIRContextCLOptions();
    mlir::registerDefaultTimingManagerCLOptions();
    return std::exchange(cl::getRegisteredOptions(), std::move(ours));
  }();
  return options;
}

/// It is made once, before any fork, since each pass is an option.
struct OptSetup {
  explicit OptSetup(Toolchain &toolchain) {
    toolchain.context().getDialectRegistry().appendTo(registry);
    registerPasses();
    OptionTable ours =
        std::exchange(cl::getRegisteredOptions(), commonOptions());
    mlir::registerCLIOptions("mlir-opt", registry);
    options = std::exchange(cl::getRegisteredOptions(), std::move(ours));
  }

  mlir::DialectRegistry registry;
  OptionTable options;
};

std::vector<char *> argvOf(const char *program, ArrayRef<std::string> options) {
  std::vector<char *> words = {const_cast<char *>(program)};
  for (const std::string &option : options)
    words.push_back(const_cast<char *>(option.c_str()));
  return words;
}

} // namespace

BuiltInResult runMlirOpt(Toolchain &toolchain, ArrayRef<std::string> options,
                         StringRef input, StringRef name, bool mergesStreams) {
  static auto &setup = *new OptSetup(toolchain);
  auto main = [&] {
    cl::getRegisteredOptions() = std::move(setup.options);
    std::vector<char *> words = argvOf("mlir-opt", options);
    if (!cl::ParseCommandLineOptions(words.size(), words.data()))
      return false;
    return succeeded(mlir::MlirOptMain(
        llvm::outs(), llvm::MemoryBuffer::getMemBufferCopy(input, name),
        setup.registry, mlir::MlirOptMainConfig::createFromCLOptions()));
  };
  return runBuiltIn(main, "", mergesStreams);
}

BuiltInResult runMlirTranslate(ArrayRef<std::string> options, StringRef input,
                               bool mergesStreams) {
  const OptionTable &common = commonOptions();
  auto main = [&] {
    cl::getRegisteredOptions() = common;
    mlir::registerAllTranslations();
    std::vector<char *> words = argvOf("mlir-translate", options);
    return succeeded(
        mlir::mlirTranslateMain(words.size(), words.data(), "mlir-translate"));
  };
  return runBuiltIn(main, input, mergesStreams);
}

} // namespace llvmlsp
