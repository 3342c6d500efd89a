#include "Lsp/EditBuffer.h"

#include <gtest/gtest.h>
#include <random>

namespace llvmlsp {
namespace {

/// Its answers do not matter, since nothing runs the loop.
class IdleWorker : public Worker {
  Outcome<std::string> call(const Request &,
                            const std::atomic<bool> &) override {
    return Death();
  }
};

class EditBufferTest : public testing::Test {
protected:
  Engine engine{[] { return std::make_unique<IdleWorker>(); }, 1};
  File merged{engine, "merged"};
  EditBuffer buffer;
};

TEST_F(EditBufferTest, CutsAnItemOnceForARunOfEdits) {
  merged.setText("llvm.func @f() {\n  llvm.return\n}\n");
  const Node &function = *merged.document().firstNode();
  uint32_t revision = function.revision;
  for (int line = 1; line <= 200; ++line)
    buffer.add(merged, {{line, 0}, {line, 0}}, "  // é\n", Encoding::Utf16);
  buffer.flush();
  EXPECT_EQ(function.item.lineStarts.size(), 203U);
  EXPECT_EQ(function.revision, revision + 1);
}

TEST_F(EditBufferTest, EqualsMakingEachEditAtOnce) {
  constexpr StringRef kText =
      "\nllvm.func @f() {\r\n  // é😀\r  llvm.return\n} llvm.func @g() {\n\n}\r"
      "\rllvm.func @h() {\n}";
  constexpr std::array<StringRef, 8> kTyped = {"",   "x",    "😀", "\n",
                                               "\r", "\r\n", "}",  "\nx\r"};
  File direct(engine, "direct");
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::minstd_rand random(seed);
    auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    Encoding encoding = seed % 2 ? Encoding::Utf8 : Encoding::Utf16;
    merged.setText(kText);
    direct.setText(kText);
    // Near each other, so that many are merged; some are out of bounds.
    int line = below(10) - 1;
    for (int step = 0; step < 8; ++step) {
      lsp::Position start(line + below(2), below(22) - 2);
      lsp::Position end(start.line + (below(4) == 0),
                        start.character + below(6) - 1);
      StringRef typed = kTyped[below(kTyped.size())];
      buffer.add(merged, {start, end}, typed, encoding);
      direct.edit(Positions(direct.document(), encoding).rangeOf({start, end}),
                  typed);
    }
    buffer.flush();
    ASSERT_EQ(merged.document().text(), direct.document().text())
        << "seed " << seed;
  }
}

} // namespace
} // namespace llvmlsp
