#pragma once

#include <cstdint>

namespace llvmlsp {

struct CheckQuery;
struct ConversionQuery;
struct ImportQuery;
struct TranslateQuery;

/// What a worker may spend on one query.
struct Budget {
  /// Processor time, so that a loaded machine does not pass for a hang. 0 is
  /// without limit.
  uint32_t milliseconds = 0;
  uint64_t memoryBytes = 0;

  /// The stated limits, in proportion for a very large input.
  static Budget forInput(uint64_t bytes);
};

Budget budgetFor(const CheckQuery &query);
Budget budgetFor(const ConversionQuery &query);
Budget budgetFor(const ImportQuery &query);
Budget budgetFor(const TranslateQuery &query);

template <typename Query>
Budget budgetFor(const Query &query) {
  if constexpr (requires { query.slice; })
    return Budget::forInput(query.slice.text.size());
  else if constexpr (requires { query.source; })
    return budgetFor(query.source);
  else
    return Budget::forInput(0);
}

} // namespace llvmlsp
