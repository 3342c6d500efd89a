// The command line of LLVM's FileCheck.
#pragma once

#include "Base/Basics.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

struct FileCheckOptions {
  /// The file that holds the checks, and the one to check. `-` is stdin.
  std::string checkFile = {}, inputFile = "-";
  /// These two are FileCheck's defaults unless the command line gives others.
  std::vector<std::string> prefixes = {"CHECK"};
  std::vector<std::string> commentPrefixes = {"COM", "RUN"};
  std::vector<std::string> implicitCheckNots = {};
  /// Each is what follows a `-D`, such as `WIDTH=64` or `#N=4`.
  std::vector<std::string> definitions = {};
  bool hasStrictWhitespace = false;
  bool matchesFullLines = false;
  bool ignoresCase = false;
  /// A variable without a `$` is forgotten at each label.
  bool scopesVariables = false;
  bool allowsEmptyInput = false;
  bool allowsUnusedPrefixes = false;
  bool allowsDagOverlap = false;

  /// Reads the arguments after the program's name. It is an error if one is not
  /// known, or lacks its value.
  static llvm::Expected<FileCheckOptions> parse(ArrayRef<std::string> words);
};

} // namespace llvmlsp
