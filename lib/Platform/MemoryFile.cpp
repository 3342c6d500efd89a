#include "Platform/MemoryFile.h"

#include "Base/Limits.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace llvmlsp {

// Older C libraries lack the function, and its flag that closes on `exec`.
MemoryFile::MemoryFile() : descriptor(syscall(SYS_memfd_create, "stream", 1)) {}

MemoryFile::~MemoryFile() { close(descriptor); }

bool MemoryFile::write(StringRef bytes) const {
  return ::write(descriptor, bytes.data(), bytes.size()) == std::ssize(bytes) &&
         lseek(descriptor, 0, SEEK_SET) == 0;
}

std::string MemoryFile::read() const {
  llvm::SmallString<0> bytes;
  lseek(descriptor, 0, SEEK_SET);
  llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(descriptor, bytes));
  return bytes.str().str();
}

void limitMemoryFiles() {
  rlimit limit = {4 * limits::kDocumentBytes, 4 * limits::kDocumentBytes};
  setrlimit(RLIMIT_FSIZE, &limit);
}

} // namespace llvmlsp
