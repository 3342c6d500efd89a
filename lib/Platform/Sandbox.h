#pragma once

#include <cstdint>
#include <system_error>

namespace llvmlsp {

enum class FileAccess : uint8_t {
  None,
  /// Files may be read. This is for asm that may `.include` files, which LLVM's
  /// assembler opens itself.
  Read,
};

/// Confines the calling thread for good, with every thread and process that it
/// starts. They can compute, and use the descriptors that they have. They can
/// neither write a file, nor run a program, nor reach the network.
///
/// A document's asm and a project's passes can name any file or program, in
/// more ways than a list could hold, so only the kernel can stop them all.
std::error_code enterSandbox(FileAccess access);

/// From now on, a call that names a file appends that name and a zero byte to
/// the descriptor `log`, and fails as if there were no such file.
std::error_code logFileAccess(int log);

} // namespace llvmlsp
