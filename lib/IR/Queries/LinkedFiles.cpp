#include "Queries/LinkedFiles.h"

#include "Platform/Broker.h"
#include "Queries/MakeReady.h"

#include "llvm/Bitcode/BitcodeWriter.h"

namespace llvmlsp {

static LinkedFile translate(LinkedFile file, const Settings &settings,
                            Toolchain &toolchain) {
  TranslateQuery query = {Slice::whole(file.mlir), settings, {}, file.path};
  query.plan.detail = Plan::FirstSyntaxError;
  Translated result =
      withReadyModule(query, toolchain, [&](ReadyModule &ready) {
        llvm::raw_string_ostream out(file.ir);
        llvm::WriteBitcodeToFile(ready.module, out);
        return llvm::Error::success();
      });
  if (const std::optional<TranslateError> &error = result.status.error) {
    StringRef before =
        StringRef(file.mlir).take_front(error->range.value_or(Range()).begin);
    file.failure =
        atLine(error->range ? before.count('\n') + 1 : 0, error->message);
  }
  return file;
}

LinkedFile readLinkedFile(const std::string &path, const Settings &settings,
                          Toolchain &toolchain) {
  FileContents contents = readThroughServer(path);
  if (!contents.failure.empty() || !path.ends_with(".mlir"))
    return {path, std::move(contents.bytes), "", std::move(contents.failure)};

  // A preview links the file again after each edit.
  struct Known {
    Settings settings;
    LinkedFile file;
  };
  static thread_local llvm::StringMap<Known> translations;
  Settings alone = settings;
  alone.link.clear();
  alone.toolCalls = {};
  auto [entry, isNew] = translations.try_emplace(path);
  Known &known = entry->second;
  // The project's tool may have been rebuilt.
  if (isNew || known.settings != alone || known.file.mlir != contents.bytes ||
      !alone.tool.empty())
    known = {alone, translate({path, "", std::move(contents.bytes)}, alone,
                              toolchain)};
  return known.file;
}

} // namespace llvmlsp
