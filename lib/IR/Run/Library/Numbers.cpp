// The rest of `stdlib.h`: numbers from text, random numbers, sorting.

#include "Run/Library/Catalogue.h"

#include <cerrno>
#include <numeric>

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Has our own C library read the first argument, and sets the second.
template <typename Read>
auto readNumber(const LibraryCall &call, const Read &read) {
  const char *text = call.string(0).data();
  char *end = nullptr;
  errno = 0;
  auto number = read(text, &end);
  if (errno)
    setErrno(errno, call.machine);
  if (call.arguments.size() > 1 && call.pointer(1).bits)
    call.memory.storePointer(call.pointer(1),
                             offsetBy(call.pointer(0), end - text));
  return number;
}

void readSigned(const LibraryCall &call, int base) {
  int64_t number = readNumber(call, [&](const char *text, char **end) {
    return std::strtoll(text, end, base);
  });
  unsigned width = call.result.shape->cells && call.arguments.size() > 1
                       ? call.result.width()
                       : 64;
  if (!isIntN(width, number))
    setErrno(ERANGE, call.machine);
  call.give(std::clamp(number, minIntN(width), maxIntN(width)));
}

void readUnsigned(const LibraryCall &call) {
  uint64_t number = readNumber(call, [&](const char *text, char **end) {
    return std::strtoull(text, end, call.integer(2));
  });
  uint64_t magnitude =
      call.string(0).ltrim().starts_with('-') ? -number : number;
  bool fits =
      !call.result.shape->cells || isUIntN(call.result.width(), magnitude);
  if (!fits)
    setErrno(ERANGE, call.machine);
  call.give(fits ? number : ~uint64_t{0});
}

/// Returns what the program's comparison says of two elements.
int64_t order(const LibraryCall &call, const Function &comparison, Cell left,
              Cell right) {
  const Shape &pointer = call.machine.pointerShape();
  HeldDatum result =
      call.machine.call(comparison, {{&pointer, &left}, {&pointer, &right}});
  if (result.get().shape->kind != Shape::Integer)
    call.machine.fault(Code::CallMismatch,
                       nameOf(comparison) +
                           " returns no integer, so it cannot compare");
  call.machine.requireDefined(result.get().taint(),
                              "the result of " + nameOf(comparison));
  return result.get().signExtended();
}

/// The sort is stable, as glibc's is.
void sortElements(const LibraryCall &call) {
  uint64_t count = call.size(1), size = call.size(2),
           bytes = SaturatingMultiply(count, size);
  if (count < 2 || size == 0)
    return;
  Cell base = call.pointer(0);
  call.memory.requireBytes(base, bytes, "this sorts");
  const Function &comparison = call.machine.functionAt(call.pointer(3));
  std::vector<uint64_t> sorted(count), merged(count);
  std::iota(sorted.begin(), sorted.end(), 0);
  // Unlike a sort, a merge stays in bounds whatever the comparison says.
  for (uint64_t width = 1; width < count; width *= 2, sorted.swap(merged))
    for (uint64_t low = 0; low < count; low += 2 * width) {
      auto at = [&](uint64_t index) {
        return sorted.begin() + std::min(index, count);
      };
      std::merge(at(low), at(low + width), at(low + width), at(low + 2 * width),
                 merged.begin() + low, [&](uint64_t later, uint64_t earlier) {
                   return order(call, comparison,
                                offsetBy(base, earlier * size),
                                offsetBy(base, later * size)) > 0;
                 });
    }
  Object &copy = allocateBlock(call, bytes);
  call.memory.copy(copy.pointer(), base, bytes);
  for (auto [to, from] : enumerate(sorted))
    call.memory.copy(offsetBy(base, to * size), copy.pointer(from * size),
                     size);
  call.memory.objects.release(copy, nullptr);
}

void searchElements(const LibraryCall &call) {
  for (uint64_t low = 0, high = call.size(2); low < high;) {
    uint64_t middle = low + (high - low) / 2;
    Cell element = offsetBy(call.pointer(1), middle * call.size(3));
    int64_t side = order(call, call.machine.functionAt(call.pointer(4)),
                         call.pointer(0), element);
    if (side == 0)
      return call.give(element);
    side < 0 ? high = middle : low = middle + 1;
  }
}

} // namespace

void addNumbers(Catalogue &all) {
  all.add("atoi atol atoll", "i:p",
          [](const LibraryCall &call) { readSigned(call, 10); });
  all.add("strtol strtoll strtoimax __isoc23_strtol __isoc23_strtoll", "i:ppi",
          [](const LibraryCall &call) { readSigned(call, call.integer(2)); });
  all.add("strtoul strtoull strtoumax __isoc23_strtoul __isoc23_strtoull",
          "i:ppi", readUnsigned);
  all.add("atof", "f:p", [](const LibraryCall &call) {
    call.give(readNumber(call, std::strtod));
  });
  all.add("strtod", "f:pp", [](const LibraryCall &call) {
    call.give(readNumber(call, std::strtod));
  });
  all.add("strtof", "f:pp", [](const LibraryCall &call) {
    call.give(double{readNumber(call, std::strtof)});
  });
  all.add("abs labs llabs __nv_abs __nv_llabs", "i:i",
          [](const LibraryCall &call) {
            call.give(call.defined(0).integer().abs().getZExtValue());
          });
  all.add("qsort", "v:piip", sortElements);
  all.add("bsearch", "p:ppiip", searchElements);
  // A run has a process of its own, in which nothing else calls these.
  all.add("rand random",
          "i:", [](const LibraryCall &call) { call.give(random()); });
  all.add("srand srandom", "v:i",
          [](const LibraryCall &call) { srandom(call.size(0)); });
  all.add("drand48",
          "f:", [](const LibraryCall &call) { call.give(drand48()); });
  all.add("srand48", "v:i",
          [](const LibraryCall &call) { srand48(call.integer(0)); });
}

} // namespace llvmlsp::run
