#include "server/Cli/Options.h"

#include "lib/Source/Spelling.h"
#include "server/Workspace/Workspace.h"

#include "llvm/Support/WithColor.h"

namespace llvmlsp {

namespace cl = llvm::cl;

cl::OptionCategory &optionCategory() {
  static cl::OptionCategory category("mlir-llvm-lsp options");
  return category;
}

namespace {

struct CodeParser : cl::parser<std::string> {
  using cl::parser<std::string>::parser;

  // `cl` finds this by its name.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  bool parse(cl::Option &option, StringRef, StringRef text,
             std::string &value) {
    value = text;
    if (parseCode(text))
      return false;
    std::optional<StringRef> meant = nearestName(text, codeSpellings());
    return option.error(
        "there is no rule '" + text + "'" +
        (meant ? "; did you mean '" + meant->str() + "'?" : ""));
  }
};

struct SharedOption : cl::opt<std::string> {
  SharedOption(StringRef name, StringRef value, StringRef description)
      : cl::opt<std::string>(name, cl::value_desc(value), cl::desc(description),
                             cl::cat(optionCategory()),
                             cl::sub(cl::SubCommand::getAll())) {}
};

SharedOption triple("triple", "TRIPLE", "The target of modules that name none");
SharedOption cpu("cpu", "CPU", "The CPU that goes with --triple");
SharedOption features("features", "+A,-B",
                      "The features that go with --triple");
SharedOption passPipeline("pass-pipeline", "PIPELINE",
                          "How to lower other dialects before translating");
cl::list<std::string, bool, CodeParser>
    disabled("disable", cl::value_desc("CODE"),
             cl::desc("Do not report this rule"), cl::CommaSeparated,
             cl::cat(optionCategory()), cl::sub(cl::SubCommand::getAll()));

} // namespace

void configureFromOptions(Workspace &workspace) {
  std::vector<Code> codes;
  for (const std::string &spelling : disabled)
    if (std::optional<Code> code = parseCode(spelling))
      codes.push_back(*code);
  workspace.configure({triple, cpu, features, passPipeline}, std::move(codes));
}

ExitStatus complain(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), "mlir-llvm-lsp") << message << '\n';
  return kCannotRun;
}

} // namespace llvmlsp
