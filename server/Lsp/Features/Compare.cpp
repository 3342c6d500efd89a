#include "Base/Printable.h"
#include "Lsp/Features/Editing/Bytecode.h"
#include "Lsp/Features/Features.h"
#include "Platform/Files.h"
#include "Platform/LogFiles.h"
#include "Platform/Thread.h"
#include "Workspace/BytecodeReading.h"
#include "Workspace/CostComparison.h"

#include "llvm/Support/FileSystem.h"

namespace llvmlsp {

namespace {

struct CompareParams {
  std::array<std::string, 2> uris;
};

bool fromJSON(const json::Value &value, CompareParams &params,
              json::Path path) {
  for (auto [key, uri] : llvm::zip(std::array{"left", "right"}, params.uris)) {
    const json::Value *found = lookUp(value, std::string(key) + ".uri");
    if (!found || !found->getAsString()) {
      path.field(key).report("expected an object with a uri");
      return false;
    }
    uri = *found->getAsString();
  }
  return true;
}

llvm::Error readInput(Workspace &workspace, StringRef uri,
                      ComparedInput &input) {
  std::optional<std::string> path = pathOf(uri);
  input.name = path.value_or(uri.str());
  if (const File *file = workspace.find(uri);
      file && !file->document().isTooLarge()) {
    if (file->isLog())
      input.contents = logOfText(input.name, file->document().text());
    else
      input.contents = file->document().text();
    return llvm::Error::success();
  }
  if (!path)
    return llvm::createStringError("it is neither open nor a file: " + uri);
  if (llvm::sys::fs::is_directory(*path) || isLogFile(*path))
    return openLog(*path).moveInto(input.contents);
  return readRegularFile(*path).moveInto(input.contents);
}

/// A request under way. Cancelling the request destroys it.
struct CompareJob {
  CompareJob(Server &server, Reply reply)
      : server(server), reply(std::move(reply)) {}

  void measure(llvm::Expected<Difference> found) {
    if (!found) {
      reply.fail(lsp::ErrorCode::RequestFailed,
                 llvm::toString(found.takeError()));
      ending = server.workspace.engine.pool.defer(release);
      return;
    }
    difference.emplace(std::move(*found));
    costs.emplace(server.workspace.engine, *difference, configurations,
                  /*level=*/2, [this] { answer(); });
  }

  void answer() {
    json::Array summary;
    if (!difference->title.empty() && difference->endsAlike)
      summary.push_back("The logs end alike.");
    for (const CostChange &change : costs->changes)
      summary.push_back(jsonText(change.summary()));
    if (!costs->failure.empty())
      summary.push_back(jsonText(costs->failure));
    const Comparison &comparison = difference->comparison;
    reply(json::Object{
        {"before", jsonText(comparison.textWithout(Comparison::Row::Added))},
        {"after", jsonText(comparison.textWithout(Comparison::Row::Removed))},
        {"isSame", difference->isSame()},
        {"title", jsonText(difference->title)},
        {"summary", std::move(summary)}});
    ending = server.workspace.engine.pool.defer(release);
  }

  Server &server;
  Reply reply;
  std::array<Configuration, 2> configurations;
  std::optional<Difference> difference;
  std::optional<CostComparison> costs;
  std::function<void()> release;
  Pool::Ticket ending;
};

void compareInputs(Server &server, const CompareParams &params,
                   std::array<ComparedInput, 2> inputs, Reply reply) {
  for (size_t side : {0, 1})
    if (auto *bytes = std::get_if<std::string>(&inputs[side].contents);
        bytes && isMlirBytecode(*bytes))
      return readBytecode(server, *bytes, inputs[side].name, std::move(reply),
                          [&server, params, inputs, side](std::string text,
                                                          Reply reply) mutable {
                            inputs[side].contents = std::move(text);
                            compareInputs(server, params, std::move(inputs),
                                          std::move(reply));
                          });

  Workspace &workspace = server.workspace;
  auto job = std::make_shared<CompareJob>(server, std::move(reply));
  job->release = server.keep(job->reply, job);
  for (auto [uri, configuration] : llvm::zip(params.uris, job->configurations))
    configuration = workspace.configurationFor(pathOf(uri).value_or(""));

  // Two logs take seconds to read.
  Thread::startDetached([weak = std::weak_ptr(job),
                         &loop = workspace.engine.loop,
                         inputs = std::move(inputs)]() mutable {
    loop.post([weak, found = Difference::of(std::move(inputs))]() mutable {
      if (std::shared_ptr<CompareJob> job = weak.lock())
        job->measure(std::move(found));
      else
        llvm::consumeError(found.takeError());
    });
  });
}

void compare(Server &server, const CompareParams &params, Reply reply) {
  std::array<ComparedInput, 2> inputs;
  for (auto [uri, input] : llvm::zip(params.uris, inputs))
    if (llvm::Error error = readInput(server.workspace, uri, input))
      return reply.fail(lsp::ErrorCode::RequestFailed,
                        llvm::toString(std::move(error)));
  compareInputs(server, params, std::move(inputs), std::move(reply));
}

} // namespace

void addCompare(Server &server) {
  server.onRequest<CompareParams>("mlirLlvm/compare",
                                  std::bind_front(compare, std::ref(server)));
}

} // namespace llvmlsp
