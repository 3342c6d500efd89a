#pragma once

#include "Messages/Death.h"

#include <cstdint>

namespace llvmlsp {

struct CheckQuery;
struct ConversionQuery;
struct ImportQuery;
struct LibraryQuery;
struct RunQuery;
struct TestQuery;
struct TranslateQuery;

/// Returns the budget for a check whose failure only leads to a closer look, so
/// that it may give up early.
Budget budgetForVerdict(size_t bytes);

Budget budgetFor(const CheckQuery &query);
Budget budgetFor(const ConversionQuery &query);
Budget budgetFor(const ImportQuery &query);
Budget budgetFor(const LibraryQuery &query);
Budget budgetFor(const RunQuery &query);
Budget budgetFor(const TestQuery &query);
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
