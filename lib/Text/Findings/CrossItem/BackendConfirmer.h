#pragma once

#include "Findings/CrossItem/CrossItemCheck.h"

#include <map>
#include <set>

namespace llvmlsp {

/// Has workers compile the items whose probes have failed, many at a time. All
/// offsets are into the slice of the result that they belong to.
class BackendConfirmer {
public:
  /// Calls `settled` with the results that have just got their answers.
  BackendConfirmer(const AskBackend &ask,
                   std::function<void(ArrayRef<const Result *>)> settled)
      : ask(ask), settled(std::move(settled)) {}

  void add(const Result &result, std::vector<SuspectDefinition> definitions);
  /// Asks about the results that were added since the last call.
  void flush();
  void remove(const Result &result);

  bool isComplete() const { return awaited.empty(); }
  /// Returns the suspects that compile, or null if that is not known yet.
  const std::set<Offset> *clearedIn(const Result &result) const;

private:
  struct Request {
    /// An entry is null if its result has been removed.
    std::vector<const Result *> results;
    std::shared_ptr<void> ticket;
  };
  struct Awaited {
    std::vector<SuspectDefinition> definitions;
    /// The request is withdrawn when its last result goes.
    std::shared_ptr<Request> request;
  };

  void askAbout(std::vector<const Result *> results);
  void settle(std::vector<const Result *> results, const SliceMap &map,
              const ConfirmationQuery::Answer &answer);

  const AskBackend &ask;
  std::function<void(ArrayRef<const Result *>)> settled;
  std::map<const Result *, Awaited> awaited;
  std::set<const Result *> unasked;
  std::map<const Result *, std::set<Offset>> cleared;
};

} // namespace llvmlsp
