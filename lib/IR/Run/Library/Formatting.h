#pragma once

#include "Run/Library/Catalogue.h"
#include "Run/Library/Process.h"

namespace llvmlsp::run {

/// Does what `printf` does with the format at `index`. Its values follow it,
/// either themselves or as a `va_list`.
Printed formatArguments(const LibraryCall &call, size_t index, bool isList);
/// Like `formatArguments`, but `supply` sets each value in turn.
Printed formatValues(const LibraryCall &call, StringRef format,
                     function_ref<void(Datum)> supply);

/// Returns what our own `snprintf` makes of one conversion.
template <typename Value>
std::string hostFormat(const std::string &format, Value value) {
  std::string text(std::snprintf(nullptr, 0, format.c_str(), value), '\0');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
  return text;
}

} // namespace llvmlsp::run
