#include "Lsp/ParseJson.h"

#include <gtest/gtest.h>
#include <random>

namespace llvmlsp {
namespace {

TEST(ParseJson, AgreesWithLlvmOnLongStrings) {
  constexpr StringRef kSound[] = {"0",
                                  "word ",
                                  "\\n",
                                  "\\\"",
                                  "\\\\",
                                  "\\r",
                                  "\\t",
                                  "\\/",
                                  "\\b",
                                  "{[,",
                                  "é",
                                  "\\u00e9",
                                  "\\ud83d\\ude00",
                                  "\\ud83d",
                                  "\\u0000"};
  constexpr StringRef kFaulty[] = {"\\x", "\\u12 ", "\xff", "\""};
  std::mt19937 random(1);
  unsigned refused = 0;
  for (int round = 0; round < 300; ++round) {
    auto literal = [&] {
      std::string text;
      for (size_t size = 4080 + random() % 32; text.size() < size;)
        text += random() % 8000 ? kSound[random() % std::size(kSound)]
                                : kFaulty[random() % std::size(kFaulty)];
      return '"' + text + '"';
    };
    std::string text = "{\"a\": " + literal() + ", \"b\": [1, " + literal() +
                       ", \"" + std::string(4096, '0') + "\"]}";
    auto expected = llvm::expectedToOptional(llvm::json::parse(text));
    EXPECT_TRUE(llvm::expectedToOptional(parseJson(text)) == expected) << round;
    refused += !expected;
  }
  EXPECT_GT(refused, 10U);
  EXPECT_LT(refused, 150U);
}

} // namespace
} // namespace llvmlsp
