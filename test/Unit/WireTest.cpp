#include "Messages/Wire.h"

#include "Messages/Queries.h"

#include <gtest/gtest.h>

namespace llvmlsp {
namespace {

template <typename T>
T sent(const T &value) {
  std::string bytes;
  wire::write(bytes, value);
  bytes += "next";
  StringRef rest = bytes;
  T received = wire::read<T>(rest);
  EXPECT_EQ(rest, "next");
  return received;
}

TEST(Wire, CarriesEveryFieldOfNestedAggregates) {
  Finding finding = {Code::AsmDead, {1, 2}, std::string("a\0\xFF", 3)};
  finding.op = {9, 10};
  finding.note({3, 4}, "").fix("title", {{{5, 6}, "text"}, {{7, 8}, ""}});
  EXPECT_EQ(sent(finding), finding);
}

TEST(Wire, TellsNothingFromSomethingEmpty) {
  using Text = std::optional<std::string>;
  std::vector<Text> texts = {std::nullopt, "", "x"};
  EXPECT_EQ(sent(texts), texts);
  EXPECT_EQ(sent(std::vector<Text>()), std::vector<Text>());
}

TEST(Wire, NamesTheKindOfAQuery) {
  std::string bytes;
  wire::writeAs<AnyQuery>(bytes, ArchitecturesQuery());
  wire::writeAs<AnyQuery>(bytes, SettingsQuery{{.cpu = "znver4"}});
  StringRef rest = bytes;
  EXPECT_TRUE(
      std::holds_alternative<ArchitecturesQuery>(wire::read<AnyQuery>(rest)));
  EXPECT_EQ(std::get<SettingsQuery>(wire::read<AnyQuery>(rest)).settings.cpu,
            "znver4");
  EXPECT_TRUE(rest.empty());
}

// The cache takes equal bytes for equal questions.
TEST(Wire, LeavesOutPadding) {
  auto bytesOf = [](int filler) {
    Segment segment;
    std::memset(static_cast<void *>(&segment), filler, sizeof segment);
    segment.range = segment.code = {1, 2};
    segment.role = Segment::Alias;
    segment.isElided = false;
    std::construct_at(&segment.unclosed);
    std::string bytes;
    wire::write(bytes, segment);
    return bytes;
  };
  EXPECT_EQ(bytesOf(0), bytesOf(0xAB));
}

} // namespace
} // namespace llvmlsp
