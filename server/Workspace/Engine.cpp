#include "Workspace/Engine.h"

namespace llvmlsp {

Pool::Ticket Engine::askEncoded(Request request, Priority priority,
                                bool keepsAnswer, RawCallback done) {
  Cache::Key key = Cache::keyOf(request.bytes);
  if (const Outcome<std::string> *known = cache.find(key))
    return pool.defer([outcome = *known, done = std::move(done)]() mutable {
      done(std::move(outcome));
    });
  return pool.submit(std::move(request), priority,
                     [this, key, keepsAnswer, done = std::move(done)](
                         Outcome<std::string> outcome) mutable {
                       const auto *death = std::get_if<Death>(&outcome);
                       if (death ? death->cause != Death::Killed : keepsAnswer)
                         cache.insert(key, outcome);
                       done(std::move(outcome));
                     });
}

} // namespace llvmlsp
