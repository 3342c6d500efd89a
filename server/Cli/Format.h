#pragma once
#include "Cli/LineColumn.h"
#include "Messages/Test.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace llvmlsp {

/// One way to print the results of `check` or `test`. It is given the files in
/// order.
class Format {
public:
  virtual ~Format() = default;

  virtual void add(const FilePart &file, ArrayRef<Diagnostic> diagnostics) = 0;
  /// Gives the verdict of a test, after its diagnostics.
  virtual void addTest(const FilePart & /*file*/,
                       const TestResult & /*result*/) {}
  /// This is called once for each file, after all of its parts.
  virtual void endFile() {}
  /// Reports a file or folder that could not be read or written.
  virtual void addFailure(StringRef /*path*/, StringRef /*message*/) {}
  virtual void finish() {}
};

llvm::json::Array diagnosticsToJSON(const FilePart &file,
                                    ArrayRef<Diagnostic> found);

std::unique_ptr<Format> makeTextFormat(llvm::raw_ostream &out);
std::unique_ptr<Format> makeJsonFormat(llvm::raw_ostream &out);
std::unique_ptr<Format> makeSarifFormat(llvm::raw_ostream &out);

/// A command's `--format`.
class FormatOption {
public:
  explicit FormatOption(llvm::cl::SubCommand &command);

  std::unique_ptr<Format> make(llvm::raw_ostream &out) const;

private:
  enum class Name : uint8_t { Text, Json, Sarif };
  llvm::cl::opt<Name> name;
};

} // namespace llvmlsp
