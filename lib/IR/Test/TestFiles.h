#pragma once

#include "Lit/Shell.h"
#include "Messages/Test.h"

#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

/// The contents of a file or a pipe, and what they have to do with the test.
struct TestData {
  std::string bytes = {};
  /// What a tool calls it in messages and locations.
  std::string name = kStdin.str();
  /// If the bytes are the test's own text: what to add to an offset in them to
  /// get the test's.
  std::optional<Offset> shiftToTest = {};
};

/// The files that a test's commands see. What they write stays in memory. An
/// error from here is the reason to skip a line.
class TestFiles {
public:
  explicit TestFiles(const TestQuery &query);

  /// Replaces `%s`, `%t` and lit's other names for paths.
  llvm::Expected<std::string> substitute(StringRef word) const;

  llvm::Expected<TestData> read(StringRef path) const;
  llvm::Error write(StringRef path, TestData data);
  /// Also makes the folders above it.
  void makeFolder(StringRef path);
  /// These two know only what the test's own lines have made.
  bool hasFolder(StringRef path) const;
  bool hasFile(StringRef path) const;
  /// Forgets a temporary file, or all those in a folder.
  void remove(StringRef path);
  /// Notes that a line that was not followed may have changed any of them.
  void forgetAll() { temporary.clear(); }

private:
  const TestQuery &query;
  /// What `%S` and `%T` stand for.
  std::string folder, temporaryFolder;
  llvm::StringMap<TestData> temporary;
  llvm::StringSet<> folders;
};

} // namespace llvmlsp
