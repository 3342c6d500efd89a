#include "server/Lsp/LspMain.h"

#include "server/Cli/Options.h"
#include "server/Lsp/Server.h"

#include <csignal>
#include <poll.h>
#include <unistd.h>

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

/// A client may never read stderr. Once its pipe is full the log is dropped, so
/// that writing to it never stops the server.
void keepLogFromBlocking() {
  std::array<int, 2> ends{};
  int client = dup(STDERR_FILENO);
  if (client < 0 || pipe(ends.data()) != 0)
    return;
  dup2(ends[1], STDERR_FILENO);
  close(ends[1]);
  std::thread([client, log = ends[0]] {
    // A pipe that polls as writable takes this much without blocking.
    std::array<char, PIPE_BUF> buffer{};
    for (ssize_t size = 0;
         (size = read(log, buffer.data(), buffer.size())) > 0;)
      if (pollfd room = {client, POLLOUT, 0}; poll(&room, 1, /*timeout=*/0) > 0)
        std::ignore = write(client, buffer.data(), size);
  }).detach();
}

} // namespace

int runLanguageServer(const std::string &executable) {
  std::signal(SIGPIPE, SIG_IGN);
  lsp::Logger::setLogLevel(logLevel);
  if (!litTest)
    keepLogFromBlocking();

  Connection connection(litTest ? lsp::JSONStreamStyle::Delimited : inputStyle,
                        pretty || litTest);
  Server server(connection, executable);
  configureFromOptions(server.workspace);
  return server.run(/*isLockstep=*/litTest);
}

} // namespace llvmlsp
