#include "Workspace/Libraries.h"

#include "Workspace/Engine.h"

#include "llvm/Support/FileSystem.h"

namespace llvmlsp {

FileStamp stampOf(StringRef path) {
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(path, status))
    return {};
  return {status.getUniqueID().getFile(), status.getSize(),
          status.getLastModificationTime().time_since_epoch().count(),
          status.permissions()};
}

LinkedLibrary::LinkedLibrary(Engine &engine, Settings settings)
    : engine(engine), query{std::move(settings)} {
  query.stamp = stampOf(path());
  read(/*followsPointers=*/false);
}

const SymbolInterface *LinkedLibrary::find(StringRef name) const {
  auto found = llvm::partition_point(
      contents.definitions,
      [&](const SymbolInterface &each) { return each.name < name; });
  return found != contents.definitions.end() && found->name == name ? &*found
                                                                    : nullptr;
}

void LinkedLibrary::followPointers() {
  if (!std::exchange(wantsPointers, true) && !isBeingRead())
    read(/*followsPointers=*/true);
}

bool LinkedLibrary::refresh() {
  FileStamp now = stampOf(path());
  if (std::exchange(query.stamp, now) == now)
    return false;
  read(/*followsPointers=*/false);
  return true;
}

void LinkedLibrary::read(bool followsPointers) {
  query.followsPointers = followsPointers;
  ticket = engine.ask(
      query, Priority::Background, [this](Outcome<LibraryContents> outcome) {
        if (const auto *death = std::get_if<Death>(&outcome))
          outcome = LibraryContents{describe(*death)};
        auto &library = std::get<LibraryContents>(outcome);
        // Bodies that MLIR cannot import give no evidence, and the signatures
        // still hold.
        if (!query.followsPointers || library.failure.empty())
          contents = std::move(library);
        ticket.reset();
        if (wantsPointers && !query.followsPointers && failure().empty())
          read(/*followsPointers=*/true);
        for (const auto &listener : llvm::make_second_range(listeners))
          listener();
      });
}

std::vector<std::shared_ptr<LinkedLibrary>>
Libraries::open(const Settings &settings) {
  std::vector<std::shared_ptr<LinkedLibrary>> opened;
  Settings own = settings;
  own.disabledRules.clear();
  for (const std::string &path : settings.link) {
    own.link = {path};
    auto known = llvm::find_if(
        all, [&](const auto &each) { return each->settings() == own; });
    opened.push_back(
        known != all.end()
            ? *known
            : all.emplace_back(std::make_shared<LinkedLibrary>(engine, own)));
  }
  return opened;
}

bool Libraries::refresh() {
  std::erase_if(all, [](const auto &each) { return each.use_count() == 1; });
  bool hasChanged = false;
  for (const std::shared_ptr<LinkedLibrary> &library : all)
    hasChanged |= library->refresh();
  return hasChanged;
}

} // namespace llvmlsp
