#pragma once

#include "Base/Settings.h"
#include "Platform/Broker.h"
#include "Platform/Sandbox.h"

#include "llvm/Support/Path.h"

#include <atomic>

namespace llvmlsp {

struct TestQuery;

/// All that a worker may reach outside its sandbox while it answers one query.
/// A query holds only what the user trusts, so this follows from the query.
struct Grants {
  std::vector<std::string> programs;
  std::vector<std::string> files;
  /// If it is not empty, the files must lie within this folder.
  std::string folder;
  FileAccess access = FileAccess::None;
  /// Every file within `folder` may be read.
  bool hasWholeFolder = false;

  /// These two do what a worker asks for, if it is granted.
  ProgramResult run(Command command,
                    const std::atomic<bool> &isCancelled) const;
  FileContents read(const std::string &path) const;
};

template <typename Query>
Grants grantsFor(const Query &query) {
  Grants grants;
  if constexpr (requires { query.source; })
    grants = grantsFor(query.source);
  if constexpr (requires { query.settings; })
    grants = {{query.settings.tool, query.settings.ptxas},
              query.settings.link,
              query.settings.linkFolder};
  if constexpr (requires { query.tool; })
    grants.programs = {query.tool};
  if constexpr (std::is_same_v<Query, TestQuery>) {
    grants.folder = llvm::sys::path::parent_path(query.path);
    grants.hasWholeFolder = !grants.folder.empty();
  }
  if constexpr (requires { query.ptxas; })
    grants.programs = {query.ptxas};
  if constexpr (requires { query.probes; })
    if (auto probe = llvm::find_if(
            query.probes, [](const auto &each) { return !each.ptxas.empty(); });
        probe != query.probes.end())
      grants = grantsFor(*probe);
  if constexpr (requires { query.mayReadFiles; })
    grants.access = query.mayReadFiles ? FileAccess::Read : FileAccess::None;
  return grants;
}

} // namespace llvmlsp
