#include "Cli/Commands.h"
#include "Lsp/Features/Features.h"
#include "Lsp/Server.h"

namespace llvmlsp {
namespace {

namespace cl = llvm::cl;

cl::opt<bool> stdio("stdio",
                    cl::desc("Speak LSP on stdin and stdout (the default)"),
                    cl::cat(optionCategory()));

cl::opt<lsp::Logger::Level>
    logLevel("log", cl::desc("What to log on stderr"),
             cl::init(lsp::Logger::Level::Error),
             cl::values(clEnumValN(lsp::Logger::Level::Error, "error",
                                   "errors (the default)"),
                        clEnumValN(lsp::Logger::Level::Info, "info",
                                   "and each message's method"),
                        clEnumValN(lsp::Logger::Level::Debug, "verbose",
                                   "and its contents")),
             cl::cat(optionCategory()));

cl::opt<bool> pretty("pretty", cl::desc("Indent the JSON that is sent"),
                     cl::cat(optionCategory()));

cl::opt<lsp::JSONStreamStyle> inputStyle(
    "input-style", cl::desc("How incoming messages are framed"),
    cl::init(lsp::JSONStreamStyle::Standard),
    cl::values(clEnumValN(lsp::JSONStreamStyle::Standard, "standard",
                          "as LSP says"),
               clEnumValN(lsp::JSONStreamStyle::Delimited, "delimited",
                          "by '// -----' lines, with '//' comments")),
    cl::cat(optionCategory()));

cl::opt<bool>
    litTest("lit-test",
            cl::desc("--input-style=delimited --pretty, and finish each "
                     "message's work before reading the next"),
            cl::cat(optionCategory()));

} // namespace

void runLanguageServer(Workspace &workspace) {
  lsp::Logger::setLogLevel(logLevel);
  if (!litTest)
    keepLogFromBlocking();

  Connection connection(litTest ? lsp::JSONStreamStyle::Delimited : inputStyle,
                        pretty || litTest);
  Server server(connection, workspace, addFeatures);
  exitAtOnce(server.run(/*lockstep=*/litTest));
}

} // namespace llvmlsp
