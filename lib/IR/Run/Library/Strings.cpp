// `string.h` and `ctype.h`, in the C locale.

#include "Run/Library/Catalogue.h"

#include "llvm/ADT/StringExtras.h"

#include <cctype>

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr uint64_t kUnbounded = ~uint64_t{0};

/// Gives the address of that byte of the first argument, or null for `npos`.
void giveFound(const LibraryCall &call, size_t offset) {
  call.give(offset == StringRef::npos ? Cell{}
                                      : offsetBy(call.pointer(0), offset));
}

StringRef withNul(StringRef string) {
  return {string.data(), string.size() + 1};
}

uint8_t byteAt(const LibraryCall &call, size_t argument, uint64_t offset) {
  return call.memory.bytesAt(offsetBy(call.pointer(argument), offset), 1)
      .front();
}

/// Returns how many bytes of two arguments are known at a glance to be set and
/// equal.
uint64_t plainlyEqualBytes(const LibraryCall &call, uint64_t most,
                           bool endsAtNul) {
  std::optional<Spot> left = call.memory.plainlyReadable(call.pointer(0)),
                      right = call.memory.plainlyReadable(call.pointer(1));
  if (!left || !right)
    return 0;
  most = std::min({most, left->object.size - left->offset,
                   right->object.size - right->offset});
  uint64_t count = 0;
  for (; count < most; ++count) {
    uint64_t one = left->offset + count, other = right->offset + count;
    uint8_t byte = left->object.bytes[one];
    if (byte != right->object.bytes[other] || (endsAtNul && byte == 0) ||
        (left->object.setBits()[one] & right->object.setBits()[other]) != 0xFF)
      break;
  }
  call.machine.spend(count);
  return count;
}

/// The result is unset if a byte up to the first difference is.
void compare(const LibraryCall &call, uint64_t most, bool endsAtNul,
             bool ignoresCase = false) {
  if (!most)
    return;
  for (uint64_t offset = plainlyEqualBytes(call, most, endsAtNul);
       offset < most; ++offset) {
    call.machine.spend(1);
    std::array<int, 2> bytes = {};
    for (auto [index, byte] : enumerate(bytes)) {
      Spot spot = call.memory.check(offsetBy(call.pointer(index), offset), 1,
                                    Align(), Use::Read);
      if (TaintId taint = call.memory.taintAt(spot, 1))
        return call.result.spoil(
            call.machine.taints.limitedTo(taint, ~uint64_t{0}));
      byte = spot.object.bytes[spot.offset];
    }
    auto [left, right] = bytes;
    if (int difference =
            ignoresCase ? tolower(left) - tolower(right) : left - right)
      return call.give(difference);
    if (endsAtNul && left == 0)
      return;
  }
}

void compareMemory(const LibraryCall &call) {
  uint64_t size = call.size(2);
  for (unsigned index : seq(size ? 2 : 0))
    call.memory.requireBytes(call.pointer(index), size, "this reads");
  compare(call, size, /*endsAtNul=*/false);
}

void findByte(const LibraryCall &call) {
  for (uint64_t offset = 0; offset < call.size(2);
       ++offset, call.machine.spend(1))
    if (byteAt(call, 0, offset) == static_cast<uint8_t>(call.size(1)))
      return giveFound(call, offset);
}

/// Copies up to `most` bytes of the second argument's string, and returns their
/// count.
uint64_t copyString(const LibraryCall &call, Cell to, uint64_t most,
                    bool addsNul) {
  uint64_t length = call.memory.stringAt(call.pointer(1), most).size();
  call.memory.copyApart(to, call.pointer(1), length);
  call.memory.fill(offsetBy(to, length), Cell{}, addsNul ? 1 : most - length);
  call.give(call.pointer(0));
  return length;
}

void duplicate(const LibraryCall &call, uint64_t most) {
  std::string text = call.memory.stringAt(call.pointer(0), most).str() + '\0';
  Object &block = allocateBlock(call, text.size());
  call.memory.write({block, 0}, text);
  call.give(block.pointer());
}

struct TokenState {
  Cell rest;
};

void nextToken(const LibraryCall &call) {
  Cell &rest = call.machine.state<TokenState>().rest;
  if (call.pointer(0).bits)
    rest = call.memory.objects.unborrowed(call.pointer(0));
  StringRef text = call.memory.stringAt(rest), delimiters = call.string(1);
  size_t begin = std::min(text.find_first_not_of(delimiters), text.size()),
         end = text.find_first_of(delimiters, begin);
  call.give(begin < text.size() ? offsetBy(rest, begin) : Cell{});
  if (end != StringRef::npos)
    call.memory.fill(offsetBy(rest, end), Cell{}, 1);
  rest = offsetBy(rest, end == StringRef::npos ? text.size() : end + 1);
}

/// The classes are in the order of the bits of glibc's table.
constexpr std::array<std::pair<StringRef, int (*)(int)>, 12> kClasses = {
    {{"isupper", isupper},
     {"islower", islower},
     {"isalpha", isalpha},
     {"isdigit", isdigit},
     {"isxdigit", isxdigit},
     {"isspace", isspace},
     {"isprint", isprint},
     {"isgraph", isgraph},
     {"isblank", isblank},
     {"iscntrl", iscntrl},
     {"ispunct", ispunct},
     {"isalnum", isalnum}}};

/// glibc's macros index such a table with the characters from -128 to 255.
void giveTable(const LibraryCall &call, unsigned bits,
               function_ref<int(int)> entryOf) {
  Machine &machine = call.machine;
  StringRef name = call.callee.getName();
  call.give(
      libraryObject(
          name, machine.layout.getPointerSize(), machine,
          [&](Object &variable) {
            Cell middle =
                libraryObject((name + " table").str(), 384 * bits / 8, machine)
                    .pointer(128 * bits / 8);
            for (int character : seq(-128, 256))
              call.memory.storeInteger(
                  offsetBy(middle, character * static_cast<int>(bits / 8)),
                  bits, entryOf(character));
            call.memory.storePointer(variable.pointer(), middle);
          })
          .pointer());
}

void addCharacters(Catalogue &all) {
  for (auto [name, test] : kClasses)
    all.add(name, "i:i", [test](const LibraryCall &call) {
      call.give(call.size(0) < 128 && test(call.integer(0)));
    });
  all.add("tolower", "i:i", [](const LibraryCall &call) {
    call.give(call.size(0) < 128 ? tolower(call.integer(0)) : call.integer(0));
  });
  all.add("toupper", "i:i", [](const LibraryCall &call) {
    call.give(call.size(0) < 128 ? toupper(call.integer(0)) : call.integer(0));
  });
  all.add("__ctype_tolower_loc",
          "p:", [](const LibraryCall &call) { giveTable(call, 32, tolower); });
  all.add("__ctype_toupper_loc",
          "p:", [](const LibraryCall &call) { giveTable(call, 32, toupper); });
  all.add("__ctype_b_loc", "p:", [](const LibraryCall &call) {
    giveTable(call, 16, [&](int character) {
      uint16_t classes = 0;
      for (auto [bit, each] : enumerate(kClasses))
        classes |= (each.second(character) != 0) << bit;
      return call.machine.layout.isBigEndian() ? classes : byteswap(classes);
    });
  });
}

} // namespace

void addStrings(Catalogue &all) {
  addCharacters(all);
  all.add("memcpy __memcpy_chk", "p:ppi", [](const LibraryCall &call) {
    call.memory.copyApart(call.pointer(0), call.pointer(1), call.size(2));
    call.give(call.pointer(0));
  });
  all.add("memmove __memmove_chk", "p:ppi", [](const LibraryCall &call) {
    call.memory.copy(call.pointer(0), call.pointer(1), call.size(2));
    call.give(call.pointer(0));
  });
  all.add("memset __memset_chk", "p:pii", [](const LibraryCall &call) {
    call.memory.fill(call.pointer(0), call.arguments[1].cell(), call.size(2));
    call.give(call.pointer(0));
  });
  all.add("bzero", "v:pi", [](const LibraryCall &call) {
    call.memory.fill(call.pointer(0), Cell{}, call.size(1));
  });
  all.add("memcmp bcmp", "i:ppi", compareMemory);
  all.add("memchr", "p:pii", findByte);
  all.add("memrchr", "p:pii", [](const LibraryCall &call) {
    giveFound(call, call.memory.bytesAt(call.pointer(0), call.size(2))
                        .rfind(static_cast<char>(call.size(1))));
  });

  all.add("strlen", "i:p",
          [](const LibraryCall &call) { call.give(call.string(0).size()); });
  all.add("strnlen", "i:pi", [](const LibraryCall &call) {
    call.give(call.memory.stringAt(call.pointer(0), call.size(1)).size());
  });
  all.add("strcmp strcoll", "i:pp",
          [](const LibraryCall &call) { compare(call, kUnbounded, true); });
  all.add("strncmp", "i:ppi",
          [](const LibraryCall &call) { compare(call, call.size(2), true); });
  all.add("strcasecmp", "i:pp", [](const LibraryCall &call) {
    compare(call, kUnbounded, true, /*ignoresCase=*/true);
  });
  all.add("strncasecmp", "i:ppi", [](const LibraryCall &call) {
    compare(call, call.size(2), true, /*ignoresCase=*/true);
  });
  all.add("strcpy __strcpy_chk", "p:pp", [](const LibraryCall &call) {
    copyString(call, call.pointer(0), kUnbounded, true);
  });
  all.add("stpcpy", "p:pp", [](const LibraryCall &call) {
    giveFound(call, copyString(call, call.pointer(0), kUnbounded, true));
  });
  all.add("strncpy __strncpy_chk", "p:ppi", [](const LibraryCall &call) {
    copyString(call, call.pointer(0), call.size(2), /*addsNul=*/false);
  });
  all.add("strcat __strcat_chk", "p:pp", [](const LibraryCall &call) {
    copyString(call, offsetBy(call.pointer(0), call.string(0).size()),
               kUnbounded, true);
  });
  all.add("strncat", "p:ppi", [](const LibraryCall &call) {
    copyString(call, offsetBy(call.pointer(0), call.string(0).size()),
               call.size(2), true);
  });
  all.add("strdup", "p:p",
          [](const LibraryCall &call) { duplicate(call, kUnbounded); });
  all.add("strndup", "p:pi",
          [](const LibraryCall &call) { duplicate(call, call.size(1)); });
  all.add("strchr", "p:pi", [](const LibraryCall &call) {
    giveFound(call,
              withNul(call.string(0)).find(static_cast<char>(call.size(1))));
  });
  all.add("strrchr", "p:pi", [](const LibraryCall &call) {
    giveFound(call,
              withNul(call.string(0)).rfind(static_cast<char>(call.size(1))));
  });
  all.add("strstr", "p:pp", [](const LibraryCall &call) {
    giveFound(call, call.string(0).find(call.string(1)));
  });
  all.add("strpbrk", "p:pp", [](const LibraryCall &call) {
    giveFound(call, call.string(0).find_first_of(call.string(1)));
  });
  all.add("strspn", "i:pp", [](const LibraryCall &call) {
    call.give(withNul(call.string(0)).find_first_not_of(call.string(1)));
  });
  all.add("strcspn", "i:pp", [](const LibraryCall &call) {
    call.give(withNul(call.string(0)).find_first_of(withNul(call.string(1))));
  });
  all.add("strtok", "p:pp", nextToken);
  all.add("strerror", "p:i", [](const LibraryCall &call) {
    call.give(libraryString(std::strerror(call.integer(0)), call.machine));
  });
  all.add("setlocale", "p:ip", [](const LibraryCall &call) {
    if (!call.pointer(1).bits ||
        is_contained({"", "C", "POSIX"}, call.string(1)))
      call.give(libraryString("C", call.machine));
  });
  // Only the first field is there, which is the decimal point.
  all.add("localeconv", "p:", [](const LibraryCall &call) {
    call.give(libraryObject(
                  "lconv", call.machine.layout.getPointerSize(), call.machine,
                  [&](Object &fields) {
                    call.memory.storePointer(fields.pointer(),
                                             libraryString(".", call.machine));
                  })
                  .pointer());
  });
}

} // namespace llvmlsp::run
