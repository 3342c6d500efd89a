#include "Test/Doubts.h"

#include "Base/UpstreamMessages.h"
#include "Syntax/SyntaxTree.h"
#include "Versions/Respell.h"

#include "llvm/Support/Regex.h"

namespace llvmlsp {

/// Returns the first name in `text` that belongs to one of upstream's dialects,
/// transform ops or passes for testing, such as `test.op`, or an empty one.
static std::string nameForTesting(StringRef text) {
  static const llvm::Regex pattern(
      "^[\"#!]?(test|transform\\.(.*\\.)?test)[._]");
  SyntaxTree tree(text.str());
  for (SyntaxTree::Index index = 0; index < tree.size(); ++index) {
    const Token &token = tree[index];
    bool isOfDialect = tree.places[index].role == TokenRole::OpName ||
                       token.is(Token::Type) || token.is(Token::Attribute);
    bool isPass = token.text.starts_with("\"test-"),
         isResource = token.is("test") && tree[index + 1].is(':');
    if ((isOfDialect && !tree.isAlias(index) && pattern.match(token.text)) ||
        isPass || isResource)
      return token.text.trim('"').str();
  }
  return "";
}

std::string doubtOfBuiltInTools(const TestQuery &query, const RunLine &written,
                                const RunLineResult &line) {
  unsigned version = query.version.stated;
  if (!version &&
      !respell(query.text, Range::sized(0, query.text.size()), query.version)
           .signs.empty())
    return "it fails with the built-in tools, which are MLIR 22, and the test "
           "has the syntax of a newer version";
  if (version && version != MlirVersion::kOwn)
    return "it fails with the built-in tools, which are MLIR 22, and the test "
           "is for MLIR " +
           std::to_string(version);
  std::string name = nameForTesting(query.text);
  // Bytecode shows its dialects only in an error, and `--verify-diagnostics`
  // can hide that of a pipeline.
  if (upstream::isAboutTestDialect(line.output) ||
      llvm::Regex("[(,] *test-").match(written.command))
    name = "test";
  // That dialect also verifies the attributes with its prefix on other ops.
  if (StringRef(written.command).contains("verify-diagnostics") &&
      llvm::Regex("[{,] *test\\.").match(query.text))
    name = "test";
  if (!name.empty())
    return "it fails with the built-in tools, which lack upstream's test "
           "dialects and passes, and the test names '" +
           name + "'";
  return "";
}

} // namespace llvmlsp
