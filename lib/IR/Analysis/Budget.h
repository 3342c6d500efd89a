#pragma once

#include <algorithm>
#include <cstddef>

namespace llvmlsp {

/// Keeps a search that is quadratic at worst from holding up a huge function.
/// It counts steps and not time, so that results are deterministic.
class StepBudget {
public:
  /// Returns false once the budget has run out. What is left to find out is
  /// then unknown.
  bool spend(size_t steps) {
    left -= std::min(left, steps);
    return left > 0;
  }

private:
  size_t left = 1 << 20;
};

/// How deep the model's queries, which ask each other, may nest.
constexpr unsigned kDeepestQuery = 128;

/// How many values are searched for the origin of one address.
constexpr size_t kMostOrigins = 128;

/// How many `insertvalue`s are searched for one field. Triton chains hundreds.
constexpr size_t kMostFieldsSearched = 32;

/// How many values are searched for the places that one pointer merges.
constexpr size_t kMostMerges = 24;

} // namespace llvmlsp
