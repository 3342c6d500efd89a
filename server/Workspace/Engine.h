#pragma once

#include "Messages/Queries.h"
#include "Messages/Wire.h"
#include "Worker/Budget.h"
#include "Worker/Pool.h"
#include "Workspace/Cache.h"
#include "Workspace/Configuration.h"
#include "Workspace/Libraries.h"

#include "llvm/ADT/SetVector.h"

namespace llvmlsp {

class File;

/// What all the documents of a workspace share.
struct Engine {
  Engine(const WorkerFactory &createWorker, unsigned workers)
      : pool(loop, createWorker, workers) {}

  /// The one way to ask a worker. `done(Outcome<Query::Answer>)` runs on the
  /// loop, never within this call, and only while the ticket is held.
  ///
  /// A query that has killed a worker is not run again, nor is one whose answer
  /// is cached, as when an edit is undone.
  template <typename Query, typename Callback>
  Pool::Ticket ask(const Query &query, Priority priority, Callback done,
                   StepCounter steps = nullptr) {
    Request request = {"", budgetFor(query), grantsFor(query),
                       std::move(steps)};
    wire::writeAs<AnyQuery>(request.bytes, query);
    return askEncoded(
        std::move(request), priority,
        /*keepsAnswer=*/requires { Query::kIsWorthKeeping; },
        [done = std::move(done)](Outcome<std::string> outcome) mutable {
          using Answer = typename Query::Answer;
          if (auto *death = std::get_if<Death>(&outcome))
            return done(Outcome<Answer>(std::move(*death)));
          StringRef bytes = std::get<std::string>(outcome);
          done(Outcome<Answer>(wire::read<Answer>(bytes)));
        });
  }

  EventLoop loop;
  Pool pool;
  Cache cache;
  Libraries libraries{*this};
  /// Files that no user has opened, whose checks must be started too.
  llvm::SetVector<File *> scratchFiles;

private:
  Pool::Ticket askEncoded(Request request, Priority priority, bool keepsAnswer,
                          RawCallback done);
};

} // namespace llvmlsp
