#include "Editing/Navigation/SourceText.h"
#include "Log/DumpJson.h"
#include "Log/History.h"
#include "Lsp/Features/Bisect.h"
#include "Lsp/Features/Features.h"
#include "Lsp/Features/TestLog.h"
#include "Lsp/OpenLogs.h"
#include "Platform/LogFiles.h"
#include "Platform/Thread.h"

namespace llvmlsp {

namespace {

using Row = Comparison::Row;

struct LogParams : DocumentParams {
  std::optional<int64_t> dump, line;
  std::optional<std::string> side;
  /// What has stopped the `RUN:` line whose log is being listed.
  std::string failure;
};

bool fromJSON(const json::Value &value, LogParams &params, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return fromJSON(value, static_cast<DocumentParams &>(params), path) &&
         mapper.map("dump", params.dump) && mapper.map("line", params.line) &&
         mapper.map("side", params.side);
}

struct UriParams {
  std::string uri;
};

bool fromJSON(const json::Value &value, UriParams &params, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("uri", params.uri);
}

/// Writes the attributes of an answer.
using Answer = llvm::unique_function<void(json::OStream &)>;
using Inquiry = llvm::Expected<Answer> (*)(const History &, const LogParams &);

llvm::Expected<Answer> listOf(const History &history, const LogParams &params) {
  return [&history, failure = jsonText(params.failure)](json::OStream &out) {
    // A line may also fail only because one chunk was run alone.
    if (!failure.empty() && llvm::any_of(history.dumps, [](const Dump &dump) {
          return dump.header.hasFailed;
        }))
      out.attribute("failure", StringRef(failure));
    out.attributeArray("dumps", [&] {
      for (const Dump &dump : history.dumps)
        out.object([&] { writeDump(out, history.log, dump); });
    });
  };
}

llvm::Expected<Answer> changeOf(const History &history,
                                const LogParams &params) {
  llvm::Expected<Comparison> change = history.changeAt(params.dump.value_or(0));
  if (!change)
    return change.takeError();
  return [before = jsonText(change->textWithout(Row::Added)),
          after =
              jsonText(change->textWithout(Row::Removed))](json::OStream &out) {
    out.attribute("before", StringRef(before));
    out.attribute("after", StringRef(after));
  };
}

/// Returns the op on a line of the log or, given a dump, of one side of its
/// change.
llvm::Expected<std::optional<History::Place>> placeOf(const History &history,
                                                      const LogParams &params) {
  int64_t line = params.line.value_or(0);
  if (!params.dump)
    return history.placeOf(line);
  llvm::Expected<Comparison> change = history.changeAt(*params.dump);
  if (!change)
    return change.takeError();
  bool isBefore = params.side == "before";
  for (const Row &row : change->rows)
    if (row.kind != (isBefore ? Row::Added : Row::Removed) && line-- == 0)
      if (uint32_t op = isBefore ? row.before : row.after; op != kUnmatched)
        return History::Place{static_cast<unsigned>(*params.dump - isBefore),
                              op};
  return std::nullopt;
}

llvm::Expected<Answer> originOf(const History &history,
                                const LogParams &params) {
  auto place = placeOf(history, params);
  if (!place)
    return place.takeError();
  if (!*place)
    return llvm::createStringError("there is no op on this line");
  llvm::Expected<History::Place> origin = history.originOf(**place);
  if (!origin)
    return origin.takeError();
  llvm::Expected<Comparison> change = history.changeAt(origin->dump);
  if (!change)
    return change.takeError();
  size_t line =
      llvm::count_if(ArrayRef(change->rows).take_until([&](const Row &row) {
        return row.after == origin->line;
      }),
                     [](const Row &row) { return row.kind != Row::Removed; });
  return [dump = origin->dump, line](json::OStream &out) {
    out.attribute("dump", dump);
    out.attribute("line", line);
  };
}

class Logs {
public:
  explicit Logs(Server &server) : server(server), logs(server) {
    addBisect(server, logs);
  }

  /// Only the list reads a log afresh, so that other answers go with the last
  /// list.
  void list(const RunLineParams &params, Reply reply) {
    LogParams ofLog;
    ofLog.uri = params.uri;
    if (!params.runLine)
      return inquire(logs.reopen(params.uri), listOf, ofLog, std::move(reply));
    if (const File *file = server.findOrFail(params.uri, reply))
      makeTestLog(server, *file, params, std::move(reply),
                  [this, ofLog](TestLog log, Reply reply) mutable {
                    ofLog.failure = std::move(log.failure);
                    inquire(logs.openTestLog(ofLog.uri, std::move(log.text)),
                            listOf, ofLog, std::move(reply));
                  });
  }

  void ask(Inquiry inquiry, const LogParams &params, Reply reply) {
    inquire(logs.find(params.uri), inquiry, params, std::move(reply));
  }

  /// Answers on a thread of its own, since a log takes seconds to read.
  void inquire(llvm::Expected<OpenLogs::Reading> reading, Inquiry inquiry,
               const LogParams &params, Reply reply) {
    if (!reading)
      return fail(reading.takeError(), reply);
    Thread::startDetached([this, inquiry, params, reading = std::move(*reading),
                           reply = std::move(reply)]() mutable {
      llvm::Error error = reading.readHistory();
      llvm::Expected<Answer> answer =
          error ? std::move(error) : inquiry(*reading.history, params);
      server.workspace.engine.loop.post(
          [this, uri = params.uri, reading = std::move(reading),
           answer = std::move(answer), reply = std::move(reply)]() mutable {
            logs.remember(uri, reading);
            if (!answer)
              return fail(answer.takeError(), reply);
            reply.stream([&](json::OStream &out) {
              out.object([&] { (*answer)(out); });
            });
          });
    });
  }

  /// Only one check runs at a time: a new request cancels the one before.
  void findFaults(const LogParams &params, Reply reply) {
    llvm::Expected<Log> log = logs.logToCheck(params.uri);
    if (!log)
      return fail(log.takeError(), reply);
    auto findings = std::make_shared<json::Array>();
    auto found = [findings](const LogReader &reader,
                            const std::vector<Diagnostic> &first) {
      Document dump;
      dump.replaceAll(reader.text());
      LocationReader locations(dump);
      for (const Diagnostic &each : first)
        if (each.severity <= Severity::Warning)
          findings->push_back(findingToJSON(reader, locations, each));
    };
    auto ended = [this, findings,
                  reply = std::make_shared<Reply>(std::move(reply))] {
      if (check->failure.empty())
        (*reply)(json::Object{{"findings", std::move(*findings)}});
      else
        reply->fail(lsp::ErrorCode::RequestFailed, check->failure);
      closing = server.workspace.engine.pool.defer([this] { check.reset(); });
    };
    closing = {};
    check.emplace(server.workspace.engine, found, ended);
    check->start(
        [log = std::move(*log)] { return log; },
        server.workspace.configurationFor(pathOf(params.uri).value_or("")));
  }

private:
  static json::Value findingToJSON(const LogReader &reader,
                                   LocationReader &locations,
                                   const Diagnostic &diagnostic) {
    const Finding &finding = diagnostic.finding;
    return json::Object{
        {"dump", reader.dump().number},
        {"line", reader.dump().line +
                     reader.text().take_front(finding.range.begin).count('\n')},
        {"severity", llvm::to_underlying(diagnostic.severity) + 1},
        {"code", spellingOf(finding.code)},
        {"message", jsonText(finding.message)},
        {"source", sourceToJSON(locations.sourceOf(finding))}};
  }

  static void fail(llvm::Error error, Reply &reply) {
    reply.fail(lsp::ErrorCode::RequestFailed, llvm::toString(std::move(error)));
  }

  Server &server;
  OpenLogs logs;
  std::optional<LogCheck> check;
  Pool::Ticket closing;
};

/// This runs on a thread of its own, since all of a large file may have to be
/// searched.
void tellWhetherLog(Server &server, const UriParams &params, Reply reply) {
  if (const File *file = server.workspace.find(params.uri))
    return reply(file->isLog());
  Thread::startDetached(
      [&server, path = pathOf(params.uri), reply = std::move(reply)]() mutable {
        server.workspace.engine.loop.post(
            [isLog = path && isLogFile(*path),
             reply = std::move(reply)]() mutable { reply(isLog); });
      });
}

} // namespace

void addPasses(Server &server) {
  auto logs = std::make_shared<Logs>(server);
  server.onRequest<RunLineParams>("mlirLlvm/passes",
                                  std::bind_front(&Logs::list, logs));
  constexpr std::pair<const char *, Inquiry> kInquiries[] = {
      {"mlirLlvm/passChange", changeOf}, {"mlirLlvm/passOrigin", originOf}};
  for (auto [method, inquiry] : kInquiries)
    server.onRequest<LogParams>(method,
                                std::bind_front(&Logs::ask, logs, inquiry));
  server.onRequest<UriParams>(
      "mlirLlvm/isLog", std::bind_front(tellWhetherLog, std::ref(server)));
  server.onRequest<LogParams>("mlirLlvm/passFindings",
                              std::bind_front(&Logs::findFaults, logs));
}

} // namespace llvmlsp
