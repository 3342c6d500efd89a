// How the checker halves batches and searches contexts, with a worker that
// knows no MLIR.
#include "Workspace/Workspace.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>
#include <map>

namespace llvmlsp {
namespace {

/// Refuses a slice that holds `WRONG`, and dies on one that holds `DEADLY`.
class KeywordWorker : public Worker {
public:
  explicit KeywordWorker(std::atomic<unsigned> &calls) : calls(calls) {}

  Outcome<std::string> call(const Request &request,
                            const std::atomic<bool> &) override {
    ++calls;
    StringRef bytes = request.bytes;
    Slice slice = std::get<CheckQuery>(wire::read<AnyQuery>(bytes)).slice;
    if (slice.text.find("DEADLY") != std::string::npos)
      return Death{Death::Crash};
    std::string answer;
    wire::write(answer, reportOn(slice));
    return answer;
  }

private:
  static Report reportOn(const Slice &slice) {
    size_t at = slice.text.find("WRONG");
    if (at == std::string::npos)
      return {};
    if (slice.segmentAt(at).role != Segment::Subject)
      return {Report::Unclear, {}};
    ItemReport item = {slice.segmentAt(at).range.begin,
                       {{Code::Syntax, Range::sized(at, 5), "wrong"}}};
    return {Report::Faulty, {item}};
  }

  std::atomic<unsigned> &calls;
};

class CheckerTest : public testing::Test {
protected:
  using Lines = std::vector<uint32_t>;

  /// One function on each line. `special` gives the text of some.
  static std::string functions(unsigned count,
                               std::map<unsigned, StringRef> special) {
    std::string text;
    for (unsigned line = 0; line < count; ++line)
      text += llvm::formatv("llvm.func @f{0}{1}\n", line,
                            special.contains(line) ? special[line] : "() { }");
    return text;
  }

  /// The lines with a diagnostic once the file holds `text`.
  Lines check(StringRef text) {
    calls = 0;
    file.setText(text);
    workspace.runUntil([&] { return file.isComplete(); });
    Lines lines;
    for (const Diagnostic &diagnostic : file.diagnostics())
      lines.push_back(file.document().lineAt(diagnostic.finding.range.begin));
    return lines;
  }

  bool isQuarantined(uint32_t line) const {
    const Document &document = file.document();
    return document.nodeAt(document.lineStart(line))->isQuarantined;
  }

  std::atomic<unsigned> calls = 0;
  Workspace workspace{
      [this] { return std::make_unique<KeywordWorker>(calls); }};
  File &file = workspace.open("test");
};

TEST_F(CheckerTest, ChecksSoundItemsInOneBatch) {
  EXPECT_EQ(check(functions(256, {})), Lines());
  EXPECT_EQ(calls, 1U);
}

TEST_F(CheckerTest, HalvesABatchDownToTheFault) {
  EXPECT_EQ(check(functions(256, {{77, "() { WRONG }"}})), Lines{77});
  // The first pass, the batch, and two halves at each of eight levels.
  EXPECT_EQ(calls, 18U);
}

TEST_F(CheckerTest, FindsEveryFaultAndDeath) {
  EXPECT_EQ(check(functions(100, {{0, "() { WRONG }"},
                                  {50, "() { DEADLY }"},
                                  {99, "() { WRONG }"}})),
            (Lines{0, 50, 99}));
}

TEST_F(CheckerTest, QuarantinesOnlyTheDeclarationThatBreaksOthers) {
  for (StringRef broken : {"(WRONG)", "(DEADLY)"}) {
    EXPECT_EQ(check(functions(
                  9, {{0, "() { @f1 @f2 @f3 @f4 @f5 @f6 @f7 }"}, {5, broken}})),
              Lines{5});
    for (uint32_t line = 0; line < 9; ++line)
      EXPECT_EQ(isQuarantined(line), line == 5) << line;
  }
  EXPECT_EQ(check(functions(9, {{0, "() { @f1 @f2 @f3 @f4 @f5 @f6 @f7 }"}})),
            Lines());
  EXPECT_FALSE(isQuarantined(5));
}

TEST_F(CheckerTest, AsksNothingTwice) {
  check(functions(4, {}));
  EXPECT_EQ(check(functions(4, {{2, "() { DEADLY }"}})), Lines{2});
  check(functions(4, {}));
  EXPECT_EQ(check(functions(4, {{2, "() { DEADLY }"}})), Lines{2});
  EXPECT_EQ(calls, 0U);
}

} // namespace
} // namespace llvmlsp
