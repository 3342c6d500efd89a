// Plain data as bytes, between two processes of the same executable. Aggregates
// are taken apart field by field, so a new field can never be forgotten here.
#pragma once

#include "Base/Basics.h"

#include <cstring>
#include <variant>

namespace llvmlsp::wire {
namespace detail {

struct AnyField {
  template <typename T>
  operator T() const {
    llvm_unreachable("it only stands in `requires`");
  }
};

template <typename T, typename... Fields>
consteval size_t fieldCount() {
  if constexpr (requires { T{Fields{}..., AnyField{}}; })
    return fieldCount<T, Fields..., AnyField>();
  else
    return sizeof...(Fields);
}

template <typename T, typename Visit>
void forEachField(T &value, Visit visit) {
  constexpr size_t count = fieldCount<std::remove_const_t<T>>();
  static_assert(count <= 20, "group some fields into a struct of their own");
  [[maybe_unused]] auto each = [&](auto &...fields) { (visit(fields), ...); };
#define FIELDS(N, ...)                                                         \
  if constexpr (count == (N)) {                                                \
    auto &[__VA_ARGS__] = value;                                               \
    each(__VA_ARGS__);                                                         \
  }
  FIELDS(1, a)
  FIELDS(2, a, b)
  FIELDS(3, a, b, c)
  FIELDS(4, a, b, c, d)
  FIELDS(5, a, b, c, d, e)
  FIELDS(6, a, b, c, d, e, f)
  FIELDS(7, a, b, c, d, e, f, g)
  FIELDS(8, a, b, c, d, e, f, g, h)
  FIELDS(9, a, b, c, d, e, f, g, h, i)
  FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
#undef FIELDS
}

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <typename T>
concept Optional = requires(T value) { value.has_value(); };
template <typename T>
concept Variant = requires(T value) { value.valueless_by_exception(); };
template <typename T>
concept Sequence = requires(T value) { value.resize(0); };

} // namespace detail

/// Takes numbers, enums, strings, vectors, optionals and aggregates of them.
template <typename T>
void write(std::string &bytes, const T &value) {
  if constexpr (detail::Scalar<T>) {
    bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
  } else if constexpr (detail::Optional<T>) {
    write(bytes, value.has_value());
    if (value)
      write(bytes, *value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    write(bytes, value.size());
    // With room to spare, what follows a long string does not move it again.
    if (value.size() > bytes.capacity())
      bytes.reserve(bytes.size() + value.size() + value.size() / 4);
    bytes += value;
  } else if constexpr (detail::Sequence<T>) {
    write(bytes, value.size());
    for (const auto &element : value)
      write(bytes, element);
  } else {
    detail::forEachField(value,
                         [&](const auto &field) { write(bytes, field); });
  }
}

/// Writes `value` as an alternative of `Variant`, without copying it into one.
template <typename Variant, typename T, size_t index = 0>
void writeAs(std::string &bytes, const T &value) {
  if constexpr (std::is_same_v<T, std::variant_alternative_t<index, Variant>>) {
    write(bytes, index);
    write(bytes, value);
  } else {
    writeAs<Variant, T, index + 1>(bytes, value);
  }
}

/// `bytes` must start with what `write` or `writeAs` made of a `T`.
template <typename T>
T read(StringRef &bytes) {
  T value{};
  if constexpr (detail::Scalar<T>) {
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes = bytes.drop_front(sizeof value);
  } else if constexpr (detail::Optional<T>) {
    if (read<bool>(bytes))
      value = read<typename T::value_type>(bytes);
  } else if constexpr (detail::Variant<T>) {
    [&]<size_t... indices>(size_t index, std::index_sequence<indices...>) {
      ((index == indices
            ? void(value = read<std::variant_alternative_t<indices, T>>(bytes))
            : void()),
       ...);
    }(read<size_t>(bytes), std::make_index_sequence<std::variant_size_v<T>>());
  } else if constexpr (std::is_same_v<T, std::string>) {
    auto size = read<size_t>(bytes);
    value = bytes.take_front(size);
    bytes = bytes.drop_front(size);
  } else if constexpr (detail::Sequence<T>) {
    value.resize(read<size_t>(bytes));
    for (auto &element : value)
      element = read<typename T::value_type>(bytes);
  } else {
    detail::forEachField(value, [&]<typename Field>(Field &field) {
      field = read<Field>(bytes);
    });
  }
  return value;
}

} // namespace llvmlsp::wire
