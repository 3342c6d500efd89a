#pragma once

#include "Lit/Shell.h"
#include "Messages/Test.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp {

/// The contents of a file or a pipe, and what they have to do with the test.
struct TestData {
  std::string bytes = {};
  /// What a tool calls it in messages and locations.
  std::string name = kStdin.str();
  /// If the bytes are the test's own text: what to add to an offset in them to
  /// get the test's.
  std::optional<Offset> shiftToTest = {};
  /// They are the test's text, or what tools have made of it.
  bool comesFromTest = false;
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
  /// Forgets a temporary file, or all those in a folder.
  void remove(StringRef path);
  /// Notes that a line that was not followed may have changed any of them.
  void forgetAll() { temporary.clear(); }

private:
  const TestQuery &query;
  /// What `%S` and `%T` stand for.
  std::string folder, temporaryFolder;
  llvm::StringMap<TestData> temporary;
};

} // namespace llvmlsp
