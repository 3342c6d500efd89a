#include "Behaviour/RunComparison.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include "gtest/gtest.h"
#include <random>

namespace llvmlsp {
namespace {

constexpr auto kAlike = RunComparison::Alike;
constexpr auto kDiffers = RunComparison::Differs;
constexpr auto kCannotTell = RunComparison::CannotTell;

RunComparison::Verdict verdictOn(const RunReport &first,
                                 const RunReport &second,
                                 std::optional<double> tolerance = {}) {
  return compareRuns(first, second, tolerance).verdict;
}

RunReport printing(std::string text, std::vector<Range> places = {}) {
  return {.standardOutput = std::move(text),
          .printedPlaces = std::move(places)};
}

RunReport ending(RunReport::Ending how, Code code = Code::Limit) {
  return {.ending = how, .findings = {{code, {}, "why"}}};
}

RunReport returning(std::string bytes, std::vector<Array::State> states = {}) {
  Array array = {{"i8", 8}, {bytes.size()}, bytes, std::move(states)};
  return {.results = {array.text()}, .outputs = {{"result 0", array}}};
}

TEST(RunComparison, JudgesPrintedText) {
  const std::tuple<const char *, const char *, RunComparison::Verdict> rows[] =
      {{"1925", "1925.01", kAlike},
       {"1925", "1925.1", kDiffers},
       {"0.5", "0.49", kDiffers},
       {"0.012345", "0.012346", kAlike},
       {"( 1, 1e-09, 2 )", "( 1, -2e-09, 2 )", kAlike},
       {"1e-09", "-2e-09", kDiffers},
       {"-0 nan", "0 -nan", kAlike},
       {"nan", "1", kDiffers},
       {"inf", "-inf", kDiffers},
       {"41", "42", kDiffers},
       {"12345678", "12345679", kDiffers},
       {"18446744073709551614", "18446744073709551615", kDiffers},
       {"1234567E1", "1234568E1", kDiffers},
       {"a\n", "a\nb\n", kDiffers},
       {"a\n", "a", kDiffers},
       {"100000", "100001", kCannotTell},
       {"0.5", "0.6", kCannotTell},
       {"0.5 1", "0.6 2", kDiffers}};
  for (auto [first, second, verdict] : rows)
    EXPECT_EQ(verdictOn(printing(first), printing(second)), verdict)
        << first << " against " << second;
  EXPECT_EQ(verdictOn(printing("0.5"), printing("0.6"), 0), kDiffers);
  EXPECT_EQ(verdictOn(printing("0.5"), printing("0.6"), 0.25), kAlike);
}

TEST(RunComparison, HoldsPrintedNumbersToTheirTrueValues) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> unit(-1, 1);
  for (int round = 0; round < 5000; ++round) {
    double value = unit(random) * std::pow(10, unit(random) * 6);
    auto verdictIn = [&](const char *format, double other) {
      auto print = [&](double number) {
        return printing(
            llvm::formatv("x = {0}\n", llvm::format(format, number)));
      };
      return verdictOn(print(value), print(other));
    };
    for (const char *format : {"%g", "%f", "%e", "%.2f", "%.17g"})
      EXPECT_NE(verdictIn(format, value * (1 + unit(random) * 1e-5)), kDiffers)
          << format << ' ' << value;
    for (const char *format : {"%g", "%e", "%.17g"})
      EXPECT_NE(verdictIn(format, value * 1.001), kAlike)
          << format << ' ' << value;
  }
}

TEST(RunComparison, PassesOverAddresses) {
  RunReport first = printing("at 0x10 is 1", {{3, 7}});
  EXPECT_EQ(verdictOn(first, printing("at 0x2000 is 1", {{3, 9}})), kAlike);
  RunComparison other =
      compareRuns(first, printing("at 0x2000 is 2", {{3, 9}}), {});
  ASSERT_EQ(other.verdict, kDiffers);
  EXPECT_EQ(other.spots[0]->index, 11U);
  EXPECT_EQ(other.spots[1]->index, 13U);
}

TEST(RunComparison, JudgesEndings) {
  RunReport fault = ending(RunReport::Fault, Code::UseAfterFree);
  EXPECT_EQ(verdictOn({}, fault), kDiffers);
  EXPECT_EQ(verdictOn(fault, {}), kCannotTell);
  EXPECT_EQ(verdictOn(fault, fault), kCannotTell);
  for (auto how : {RunReport::Limit, RunReport::Unsupported}) {
    EXPECT_EQ(verdictOn({}, ending(how)), kCannotTell);
    EXPECT_EQ(verdictOn(ending(how), fault), kCannotTell);
  }
  EXPECT_EQ(verdictOn({}, ending(RunReport::Fault, Code::MemoryLeak)),
            kDiffers);

  RunReport exit = {.ending = RunReport::Exited, .exitStatus = 3};
  EXPECT_EQ(verdictOn(exit, exit), kAlike);
  EXPECT_EQ(verdictOn(exit, {.ending = RunReport::Exited}), kDiffers);
  EXPECT_EQ(verdictOn(exit, {.function = "main", .results = {"3"}}), kAlike);
  EXPECT_EQ(verdictOn(exit, {.function = "f", .results = {"3"}}), kDiffers);
}

TEST(RunComparison, JudgesOutputs) {
  EXPECT_EQ(compareRuns(returning("ab"), returning("ac"), {}).subject,
            "element [1] of result 0");
  EXPECT_EQ(verdictOn(returning("ab"), returning("abc")), kDiffers);
  EXPECT_EQ(verdictOn(returning("ab"), {}), kCannotTell);

  RunReport poison = returning("ab", {Array::Number, Array::Poison});
  poison.ending = RunReport::Fault;
  poison.findings.emplace_back();
  EXPECT_EQ(verdictOn(poison, returning("ac")), kAlike);
  EXPECT_EQ(verdictOn(poison, returning("bb")), kDiffers);
  EXPECT_EQ(verdictOn(returning("ab"), poison), kDiffers);

  // A tensor has become a buffer.
  RunReport more = returning("ab");
  more.outputs.push_back({"argument 0", more.outputs[0].contents, 0});
  EXPECT_EQ(verdictOn(returning("ab"), more), kAlike);
}

} // namespace
} // namespace llvmlsp
