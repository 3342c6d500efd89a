#include "Lit/Update/Update.h"
#include "Messages/Progress.h"
#include "Queries/Answers.h"
#include "Syntax/SyntaxTree.h"
#include "Test/ReproducerRun.h"
#include "Test/Script.h"
#include "Versions/Respell.h"

#include "llvm/Support/Regex.h"

namespace llvmlsp {
namespace {

/// Returns the first name in `text` that belongs to one of upstream's dialects,
/// transform ops or passes for testing, such as `test.op`, or an empty one.
std::string nameForTesting(StringRef text) {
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

/// Returns why the built-in tools may fail on a test that passes with the tools
/// that it is meant for, or nothing.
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
  if (StringRef(line.output).contains("dialect 'test'") ||
      llvm::Regex("[(,] *test-").match(written.command))
    name = "test";
  if (!name.empty())
    return "it fails with the built-in tools, which lack upstream's test "
           "dialects and passes, and the test names '" +
           name + "'";
  return "";
}

TestResult answerForReproducer(TestQuery query, const Reproducer &reproducer,
                               Toolchain &toolchain) {
  query.text = Slice::whole(withConsoleBlanked(query.text)).text;
  RunLineResult line = runReproducer(query, reproducer, toolchain);
  if (line.verdict == RunLineResult::Failed && line.usesBuiltInTool)
    if (std::string doubt = doubtOfBuiltInTools(query, {}, line);
        !doubt.empty())
      line.skip(doubt);
  return {{std::move(line)}};
}

std::vector<RunLineResult> followLines(const TestQuery &query,
                                       Toolchain &toolchain) {
  std::vector<RunLineResult> lines;
  TestScript script(query, toolchain);
  for (const RunLine &written : readRunLines(query.text)) {
    RunLineResult &line = lines.emplace_back(script.follow(written));
    if (line.verdict != RunLineResult::Failed || !line.usesBuiltInTool)
      continue;
    if (std::string doubt = doubtOfBuiltInTools(query, written, line);
        !doubt.empty())
      line.skip(doubt);
  }
  return lines;
}

} // namespace

TestResult answer(const TestQuery &query, Toolchain &toolchain) {
  currentProgress = {Progress::Lowering};
  if (std::optional<Reproducer> reproducer = reproducerToRun(query.text))
    return answerForReproducer(query, *reproducer, toolchain);
  TestConditions conditions = readConditions(query.text);
  TestResult result = {followLines(query, toolchain), conditions.mustFail};
  if (query.purpose == TestQuery::Update) {
    auto [edits, remarks] =
        updateChecks(query, result.lines, [&](const TestQuery &other) {
          return followLines(other, toolchain);
        });
    result.edits = std::move(edits);
    result.remarks = std::move(remarks);
  }
  for (RunLineResult &line : result.lines)
    if (line.verdict == RunLineResult::Failed && !conditions.undecided.empty())
      line.skip(
          "it fails, but only lit's configuration can decide the test's '" +
          conditions.undecided.str() + "' line");
  return result;
}

} // namespace llvmlsp
