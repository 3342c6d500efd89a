#include "Lit/FileCheckOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp {
namespace {

bool *flagNamed(StringRef name, FileCheckOptions &options) {
  return llvm::StringSwitch<bool *>(name)
      .Case("strict-whitespace", &options.hasStrictWhitespace)
      .Case("match-full-lines", &options.matchesFullLines)
      .Case("ignore-case", &options.ignoresCase)
      .Case("enable-var-scope", &options.scopesVariables)
      .Case("allow-empty", &options.allowsEmptyInput)
      .Case("allow-unused-prefixes", &options.allowsUnusedPrefixes)
      .Case("allow-deprecated-dag-overlap", &options.allowsDagOverlap)
      .Default(nullptr);
}

void appendList(std::vector<std::string> &list, StringRef commaSeparated) {
  for (StringRef each : llvm::split(commaSeparated, ','))
    list.push_back(each.str());
}

/// Returns false unless an option of this name takes such a value.
bool setValue(StringRef name, StringRef value, FileCheckOptions &options) {
  if (name == "check-prefix")
    options.prefixes.push_back(value.str());
  else if (name == "check-prefixes")
    appendList(options.prefixes, value);
  else if (name == "comment-prefixes")
    appendList(options.commentPrefixes, value);
  else if (name == "implicit-check-not")
    options.implicitCheckNots.push_back(value.str());
  else if (name == "input-file")
    options.inputFile = value;
  else if (name == "dump-input")
    return llvm::is_contained({"always", "fail", "never"}, value);
  else if (name == "dump-input-filter")
    return llvm::is_contained({"all", "annotation-full", "annotation", "error"},
                              value);
  else
    return name == "dump-input-context" && llvm::all_of(value, llvm::isDigit);
  return true;
}

/// Takes one option from `words`, with its value. Returns false if it cannot.
bool takeOption(ArrayRef<std::string> &words, FileCheckOptions &options) {
  StringRef word = StringRef(words.consume_front()).ltrim('-');
  auto [name, value] = word.split('=');
  if (name == "v" || name == "vv" || name == "color")
    return true;
  if (word.consume_front("D")) {
    options.definitions.push_back(word.str());
    return word.contains('=');
  }
  if (bool *flag = flagNamed(name, options)) {
    *flag = llvm::is_contained({"", "1", "true", "True", "TRUE"}, value);
    return *flag || llvm::is_contained({"0", "false", "False", "FALSE"}, value);
  }
  if (word.contains('='))
    return setValue(name, value, options);
  return !words.empty() && setValue(name, words.consume_front(), options);
}

} // namespace

llvm::Expected<FileCheckOptions>
FileCheckOptions::parse(ArrayRef<std::string> words) {
  FileCheckOptions options = {.prefixes = {}, .commentPrefixes = {}};
  while (!words.empty()) {
    StringRef word = words.front();
    if (!word.starts_with("-") && options.checkFile.empty())
      options.checkFile = words.consume_front();
    else if (!word.starts_with("-") || !takeOption(words, options))
      return llvm::createStringError("FileCheck does not take '" + word + "'");
  }
  if (options.checkFile.empty())
    return llvm::createStringError("FileCheck is given no file of checks");
  if (options.prefixes.empty())
    options.prefixes = FileCheckOptions().prefixes;
  if (options.commentPrefixes.empty())
    options.commentPrefixes = FileCheckOptions().commentPrefixes;
  return options;
}

} // namespace llvmlsp
