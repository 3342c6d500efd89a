#include "Cli/Paths.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace fs = llvm::sys::fs;

static void search(const std::string &folder,
                   function_ref<bool(StringRef)> isExcluded,
                   std::vector<std::string> &found) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false),
       end;
       !error && entry != end; entry.increment(error)) {
    const std::string &path = entry->path();
    if (isExcluded(path))
      continue;
    if (fs::get_file_type(path, /*Follow=*/false) ==
        fs::file_type::directory_file) {
      if (!llvm::sys::path::filename(path).starts_with("."))
        search(path, isExcluded, found);
    } else if (path.ends_with(".mlir") &&
               (fs::is_regular_file(path) || !fs::exists(path))) {
      // A broken link is reported, but a pipe would keep us waiting.
      found.push_back(path);
    }
  }
  if (error)
    found.push_back(folder);
}

std::vector<std::string> expandPaths(ArrayRef<std::string> paths,
                                     function_ref<bool(StringRef)> isExcluded) {
  std::vector<std::string> files;
  for (const std::string &path : paths) {
    ptrdiff_t start = std::ssize(files);
    if (path != "-" && fs::is_directory(path))
      search(path, isExcluded, files);
    else
      files.push_back(path);
    std::sort(files.begin() + start, files.end());
  }

  llvm::StringSet<> seen;
  llvm::erase_if(files, [&](const std::string &path) {
    llvm::SmallString<256> real;
    return !seen.insert(fs::real_path(path, real) ? StringRef(path)
                                                  : real.str())
                .second;
  });
  return files;
}

} // namespace llvmlsp
