#include "Document/Runs.h"

#include "Document/Cutter.h"

#include <gtest/gtest.h>
#include <random>

namespace llvmlsp {
namespace {

std::string hugeFunction() {
  constexpr StringRef kLines = R"(  %0 = llvm.add %a, %a : i32 loc(#first)
  llvm.call @g(%0) {a = [1, 2]} : (i32) -> () loc(#second)
  scf.for %i = %a to %a step %a {
    %1 = llvm.load %p {b = #third} : !llvm.ptr -> i32 // é
  }
  llvm.switch %0 : i32, ^a [
    0: ^a
  ]
^a:
  "a.b"() {
    c = 1
  } : () -> ()
  a.c {
    d = 1,
    a.unit
  }
  a.d {
    a.unit
  }
)";
  return "llvm.func @f(%a: i32) {\n" + kLines.str() + kLines.str() +
         "  a.pad \"" + std::string(1 << 16, 'x') + "\" #last\n}\n";
}

TEST(Runs, AnEditInPlaceEqualsAFreshCut) {
  constexpr std::array<StringRef, 23> kTyped = {"",
                                                "\n  %n",
                                                "\n  ll",
                                                " =",
                                                "q",
                                                " ",
                                                "\n",
                                                "\r",
                                                "{",
                                                "}",
                                                "()",
                                                "{}",
                                                "\"",
                                                "//",
                                                "%1",
                                                "#last",
                                                "#new",
                                                "@g",
                                                "llvm.func @h",
                                                "module",
                                                "\n  %2 = a.b %0",
                                                "\n// -----\n",
                                                "// expected-error"};
  const Item original = cutItem(hugeFunction());
  ASSERT_TRUE(isHuge(original));
  std::minstd_rand random(1);
  int inPlace = 0;
  for (int round = 0; round < 1500; ++round) {
    Item item = original;
    for (int step = 0; step < 3; ++step) {
      Range range =
          Range::sized(random() % 720, random() % 3 ? 0 : random() % 50);
      StringRef typed = kTyped[random() % kTyped.size()];
      std::string text = item.text;
      if (!editInPlace(item, range, typed))
        continue;
      ++inPlace;
      text.replace(range.begin, range.size(), typed);
      ASSERT_TRUE(item == cutItem(text))
          << "typed '" << typed.str() << "' at " << range.begin << " for\n"
          << text.substr(0, 700);
    }
  }
  EXPECT_GT(inPlace, 300);
}

TEST(Runs, TakeOnlyAnOpThatHasItsLineToItself) {
  Item item = cutItem(hugeFunction());
  auto hasRun = [&](StringRef needle) {
    return !runToCheckAt(item, StringRef(item.text).find(needle)).empty();
  };
  EXPECT_TRUE(hasRun("llvm.call"));
  EXPECT_TRUE(hasRun("llvm.load"));
  for (StringRef needle :
       {"llvm.func", "scf.for", "llvm.switch", "0: ^a", "c = 1", "\"a.b"})
    EXPECT_FALSE(hasRun(needle)) << needle.str();
}

TEST(Runs, FollowAnOpFromItsFirstKey) {
  auto typeAbove = [](StringRef needle, StringRef typed) {
    Item item = cutItem(hugeFunction());
    Offset at = StringRef(item.text).find(needle);
    EXPECT_TRUE(editInPlace(item, {at, at}, "\n  "));
    std::string runs;
    for (size_t i = 0; i < typed.size(); ++i, ++at) {
      EXPECT_TRUE(editInPlace(item, {at, at}, typed.substr(i, 1))) << i;
      runs += runToCheckAt(item, at).empty() ? '-' : '+';
    }
    return runs;
  };
  EXPECT_EQ(typeAbove("%1 = llvm.load", "%n = llvm.a"), "+++++++++++");
  EXPECT_EQ(typeAbove("%1 = llvm.load", "llvm.s"), "++++++");
  EXPECT_EQ(typeAbove("llvm.call", "%n = l"), "+++--+");
}

} // namespace
} // namespace llvmlsp
