#pragma once
#include "Cli/LineColumn.h"
#include "Findings/Finding.h"

#include "llvm/Support/raw_ostream.h"

namespace llvmlsp {

/// One way to print the results of `check`. It is given the files in order.
class Format {
public:
  virtual ~Format() = default;

  virtual void add(const FilePart &file, ArrayRef<Diagnostic> diagnostics) = 0;
  /// Once for each file, after all of its parts.
  virtual void endFile() {}
  /// A file or folder that could not be read or written.
  virtual void addFailure(StringRef /*path*/, StringRef /*message*/) {}
  virtual void finish() {}
};

llvm::json::Array diagnosticsToJSON(const FilePart &file,
                                    ArrayRef<Diagnostic> found);

std::unique_ptr<Format> makeTextFormat(llvm::raw_ostream &out);
std::unique_ptr<Format> makeJsonFormat(llvm::raw_ostream &out);
std::unique_ptr<Format> makeSarifFormat(llvm::raw_ostream &out);

} // namespace llvmlsp
