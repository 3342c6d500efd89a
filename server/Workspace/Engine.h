#pragma once

#include "lib/Rules/Codes.h"
#include "lib/Source/Settings.h"
#include "server/Worker/Pool.h"
#include "server/Workspace/Cache.h"

namespace llvmlsp {

/// What all the documents of a workspace share.
struct Engine {
  Engine(const std::string &executable, unsigned workers)
      : pool(loop, executable, workers) {}

  /// Like `Pool::submit`, but the same query is never run twice: not when an
  /// edit is undone, and not when it crashed. The callback never runs at once.
  template <typename Query, typename Callback>
  Pool::Ticket ask(const Query &query, Budget budget, Priority priority,
                   Callback done) {
    return askBytes(
        encodeRequest(query), budget, priority,
        [done = std::move(done)](Outcome<std::string> outcome) mutable {
          done(Pool::decode<AnswerTo<Query>>(outcome));
        });
  }

  EventLoop loop;
  Pool pool;
  Settings settings;
  std::vector<Code> disabledRules;

private:
  Pool::Ticket askBytes(std::string request, Budget budget, Priority priority,
                        RawCallback done);

  Cache cache;
};

/// A worker's death as a sentence, such as "MLIR's parser crashed (abort)".
std::string describe(const Death &death);

} // namespace llvmlsp
