// The patterns of Changes.def, which describes them.
#pragma once

#include "Versions/ChangeTable.h"
#include "Versions/OpDraft.h"

namespace llvmlsp {

/// If the row's pattern matches at its subject, which is the piece `at`, puts
/// the row's replacement there, if it has one, and returns true.
bool applyPattern(const VersionChange &row, OpDraft &draft, size_t at);

/// Returns what a number, or some words of a set with `|` between them, stand
/// for. They may be wrapped as an attribute is.
std::optional<std::string> valueOfWords(const OpDraft &draft,
                                        OpDraft::Span span, StringRef set);

} // namespace llvmlsp
