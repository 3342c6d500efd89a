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

RunReport printing(std::string text, std::vector<PrintedPart> parts = {}) {
  return {.standardOutput = std::move(text), .printedParts = std::move(parts)};
}

RunReport printingFloats(const std::vector<double> &values,
                         const char *format = "%g", uint8_t precision = 24) {
  RunReport report;
  for (double value : values) {
    std::string shown = llvm::formatv("{0}", llvm::format(format, value));
    report.printedParts.push_back(
        {Range::sized(report.standardOutput.size(), shown.size()), precision,
         value});
    report.standardOutput += shown + " ";
  }
  return report;
}

RunReport ending(RunReport::Ending how, Code code = Code::Limit) {
  return {.ending = how, .findings = {{code, {}, "why"}}};
}

RunReport returning(std::string bytes, std::vector<Array::State> states = {}) {
  Array array = {{"i8", 8}, {bytes.size()}, bytes, std::move(states)};
  return {.results = {array.text()}, .outputs = {{"result 0", array}}};
}

TEST(RunComparison, HoldsPrintedTextByteForByte) {
  for (auto [first, second] : {std::pair("41", "42"),
                               {"100000", "100001"},
                               {"1925.0", "1925.01"},
                               {"a\n", "a\nb\n"},
                               {"a\n", "a"}})
    EXPECT_EQ(verdictOn(printing(first), printing(second)), kDiffers)
        << first << " against " << second;
}

TEST(RunComparison, JudgesPrintedFloats) {
  using Floats = std::vector<double>;
  const std::tuple<Floats, Floats, RunComparison::Verdict> rows[] = {
      {{1925}, {1925.01}, kAlike},
      {{1925}, {1925.1}, kDiffers},
      {{0.5}, {0.6}, kDiffers},
      {{1, 1e-9, 2}, {1, -2e-9, 2}, kAlike},
      {{1e-9}, {-2e-9}, kDiffers},
      {{-0.0, NAN}, {0, -NAN}, kAlike},
      {{NAN}, {1}, kDiffers},
      {{INFINITY}, {-INFINITY}, kDiffers},
      {{1}, {1, 2}, kDiffers},
      {{-1e9, -1e9, -1e9, 1, 2}, {-1e9, -1e9, -1e9, 1, 2000}, kDiffers},
      {{0, 0, 0, 0, 1, 2}, {0, 0, 0, 1e-8, 1, 2}, kAlike}};
  for (const auto &[first, second, verdict] : rows)
    EXPECT_EQ(verdictOn(printingFloats(first), printingFloats(second)), verdict)
        << first[0] << " against " << second[0];
  EXPECT_EQ(verdictOn(printingFloats({1925}), printingFloats({1925.01}), 0),
            kDiffers);
  EXPECT_EQ(verdictOn(printingFloats({0}), printingFloats({-0.0}), 0),
            kDiffers);
  EXPECT_EQ(verdictOn(printingFloats({0.5}), printingFloats({0.6}), 0.25),
            kAlike);
  EXPECT_EQ(verdictOn(printingFloats({1925}, "%g", 53),
                      printingFloats({1925.01}, "%g", 53)),
            kDiffers);
}

TEST(RunComparison, HoldsPrintedFloatsToTheirTrueValues) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> unit(-1, 1);
  for (int round = 0; round < 5000; ++round) {
    double value = unit(random) * std::pow(10, unit(random) * 6);
    auto verdictIn = [&](const char *format, double other) {
      return verdictOn(printingFloats({value}, format),
                       printingFloats({other}, format));
    };
    for (const char *format : {"%g", "%f", "%e", "%.2f", "%.17g"})
      EXPECT_EQ(verdictIn(format, value * (1 + unit(random) * 1e-5)), kAlike)
          << format << ' ' << value;
    for (const char *format : {"%g", "%e", "%.17g"})
      EXPECT_EQ(verdictIn(format, value * 1.001), kDiffers)
          << format << ' ' << value;
  }
}

TEST(RunComparison, JudgesFloatsThatAreWiderThanADouble) {
  auto returningQuad = [](StringRef text) {
    Array array = {
        {"f128", 128, llvm::APFloat::S_IEEEquad}, {}, std::string(16, 0)};
    array.set(0, llvm::cantFail(array.type.parse(text)));
    return RunReport{.results = {array.text()},
                     .outputs = {{"result 0", array}}};
  };
  for (auto [first, second, verdict] :
       {std::tuple("1", "1.00000000000000000001", kDiffers),
        {"1", "1.000000000000000000000000000001", kAlike},
        {"1e400", "2e400", kDiffers}})
    EXPECT_EQ(verdictOn(returningQuad(first), returningQuad(second)), verdict)
        << first << " against " << second;
}

TEST(RunComparison, SaysWhenAPrintedValueIsNoNumber) {
  EXPECT_NE(describeBlindSpot(printingFloats({1, NAN})), "");
  EXPECT_EQ(describeBlindSpot(printingFloats({1, 2})), "");
}

TEST(RunComparison, PassesOverAddresses) {
  RunReport first = printing("at 0x10 is 1", {{{3, 7}}});
  EXPECT_EQ(verdictOn(first, printing("at 0x2000 is 1", {{{3, 9}}})), kAlike);
  RunComparison other =
      compareRuns(first, printing("at 0x2000 is 2", {{{3, 9}}}), {});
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
