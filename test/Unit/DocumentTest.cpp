#include "Document/Document.h"

#include "Document/Links.h"
#include "Document/Slicer.h"
#include "Findings/Structure.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>
#include <map>
#include <random>

namespace llvmlsp {
namespace {

constexpr StringRef kSample = R"(#file = loc("a.c":1:1)
!pair = !llvm.struct<(i32, i32)>
// The module.
module attributes {llvm.target_triple = "x86_64"} {
  llvm.comdat @c {
    llvm.comdat_selector @f any
  }
  llvm.mlir.global @g(1 : i32) : i32
  llvm.func @f(%p: !pair) comdat(@c::@f) {
    llvm.call @h() : () -> () loc(#late)
    llvm.return
  } // é
  llvm.func @h() {
    llvm.return loc(#file)
  }
  llvm.func @unrelated()
  llvm.linker_options ["a"]
}
#late = loc(#file)
// -----
%0 = llvm.mlir.undef : i32
"llvm.func"() <{sym_name = "h"}> ({
}) : () -> ()
)";

Document &opened(Document &document, StringRef text) {
  document.replaceAll(text);
  return document;
}

/// The text with `|` between its items.
std::string cuts(StringRef text) {
  Document document;
  std::string result;
  for (Node *node = opened(document, text).firstNode(); node;
       node = node->next())
    result += (result.empty() ? "" : "|") + node->item.text;
  return result;
}

void expectCuts(std::string marked) {
  std::string text = marked;
  std::erase(text, '|');
  EXPECT_EQ(cuts(text), marked);
}

Node &nodeOf(const Document &document, StringRef needle) {
  return *document.nodeAt(StringRef(document.text()).find(needle));
}

std::vector<std::string> staleAfter(StringRef before, StringRef after) {
  Document document;
  opened(document, kSample);
  std::vector<std::string> names;
  for (const NodeRef &node :
       document
           .replace(Range::sized(kSample.find(before), before.size()), after)
           .stale)
    if (node->isLive)
      names.push_back(
          node->item.symbolName().value_or(node->item.opName().str()));
  llvm::sort(names);
  return names;
}

TEST(Cutter, KeepsCommentsWithTheItemThatTheyAreAbout) {
  expectCuts("// above\nllvm.func @f() // beside\n|\n// above\nllvm.func "
             "@g()\n|// end");
}

TEST(Cutter, KeepsContinuationLines) {
  expectCuts("llvm.func @f()\n-> i32\nattributes {a}\n{\n}\n|%0 =\n\"a.b\"() : "
             "() -> i1\n");
}

TEST(Cutter, CutsContainersWithinALine) {
  expectCuts("module { |llvm.func @f() |llvm.func @g() |}\n");
  expectCuts("\"builtin.module\"() ({\n^bb0:\n|}) {a} : () -> ()\n");
}

TEST(Cutter, DoesNotLetAnUnclosedBracketSwallowTheRest) {
  expectCuts("llvm.func @f() {\n  llvm.return\n|llvm.func @g(\n|#a = "
             "[\n|llvm.func @h()\n");
  expectCuts("module {\n|  llvm.func @f() {\n    scf.if %c {\n  }\n|}\n");
}

TEST(Cutter, TreatsEveryKindOfFunctionAlike) {
  expectCuts(
      "module {\n|  transform.named_sequence @a() {\n    transform.yield\n"
      "|  transform.named_sequence @b() {\n  }\n|}\n");
}

TEST(Cutter, KeepsABodyThatClosedEarly) {
  expectCuts("llvm.func @f() {\n  }\n  %0 = llvm.add\n  "
             "llvm.return\n}\n|llvm.func @g()\n");
}

TEST(Cutter, IgnoresIndentationWhereBracesBalance) {
  expectCuts(
      "module {\n|    llvm.func @f() {\n    scf.if %c {\n    }\n  }\n|}\n");
  expectCuts("module {\n|llvm.func @f()\n|  a.b\n|}\n");
  // Each chunk is judged alone.
  expectCuts("llvm.func @f()\n  a.b\n}\n|// -----\n|llvm.func @f()\n|  a.b\n");
}

TEST(Cutter, FindsTwoFaultyBracesThatCancelOut) {
  expectCuts("llvm.func @f() {\n  llvm.return\n|llvm.func @g() {\n}|}\n");
}

TEST(Cutter, KeepsATypeThatIsGivenAValue) {
  expectCuts("!t = i8\n|a.global @g : !t = 1\n|!u = !t\n");
}

TEST(Cutter, KeepsTheLabelOfAContainersBlock) {
  expectCuts("module {\n^top():\n|llvm.func @f()\n|}\n");
  expectCuts("module {\n^top(%a: i32, %b: !llvm.ptr):\n|llvm.func @f()\n|}\n");
  expectCuts("module {\n^top(\n|llvm.func @f()\n|}\n");
}

TEST(Cutter, DoesNotCutInsideAnUnknownContainer) {
  expectCuts("spirv.module Logical {\nllvm.func @f()\n}\n");
  expectCuts("func.func @f() {\nmodule {\nfunc.func @g()\n}\n}\n");
}

TEST(Cutter, SplitsOnlyAtTheExactMarker) {
  expectCuts("a.b \"// -----\"\n|// ------\n  // -----  \r\n|a.b // -----\n");
}

TEST(Cutter, TakesOnlyTheFirstValueOfAGlobal) {
  Document document;
  EXPECT_EQ(opened(document, "llvm.mlir.global @g(1) @h(2) : i8")
                .firstNode()
                ->item.declaration(),
            "llvm.mlir.global @g() @h(2) : i8");
}

TEST(Slicer, HoldsWhatTheItemNeedsAndNoMore) {
  Document document;
  Node &function = nodeOf(opened(document, kSample), "llvm.call");
  EXPECT_EQ(buildSlice(&function).slice.text, R"(#file = loc("a.c":1:1)
!pair = !llvm.struct<(i32, i32)>
// The module.
module attributes {llvm.target_triple = "x86_64"} {
  llvm.comdat @c {
    llvm.comdat_selector @f any
  }
  llvm.func @f(%p: !pair) comdat(@c::@f) {
    llvm.call @h() : () -> () loc(#late)
    llvm.return
  } // é
  llvm.func @h() 
}
#late = loc(#file)
)");
}

TEST(Slicer, FindsAContainerThatIsNamedAfterItsBrace) {
  constexpr StringRef kText = R"("llvm.comdat"() ({
  llvm.comdat_selector @f any
}) {sym_name = "c"} : () -> ()
llvm.func @f() comdat(@c::@f)
)";
  Document document;
  Node &function = nodeOf(opened(document, kText), "llvm.func");
  EXPECT_EQ(buildSlice(&function).slice.text, kText);
}

TEST(Slicer, LeavesOutTheAliasesOfAGlobalsValue) {
  Document document;
  opened(
      document,
      "#v = 1\n!t = i8\nllvm.mlir.global @g(#v) : !t\nllvm.func @f() {@g}\n");
  EXPECT_EQ(buildSlice(&nodeOf(document, "llvm.func")).slice.text,
            "!t = i8\nllvm.mlir.global @g() : !t\nllvm.func @f() {@g}\n");
}

TEST(Slicer, TakesInNoBraceThatClosesNothing) {
  Document document;
  opened(document,
         "module {\n  }) {sym_name = \"g\"}\n  llvm.func @f() {@g}\n}\n");
  EXPECT_EQ(buildSlice(&nodeOf(document, "llvm.func")).slice.text,
            "module {\n  llvm.func @f() {@g}\n}\n");
}

TEST(Invalidation, ReachesOnlyTheSlicesThatChange) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(staleAfter("llvm.return loc", "llvm.unreachable loc"),
            Names({"h"}));
  EXPECT_EQ(staleAfter("@h() {", "@h(%a: i1) {"), Names({"f", "h"}));
  EXPECT_EQ(staleAfter("a.c", "b.c"), Names({"#file", "#late", "f", "h"}));
}

TEST(Invalidation, StaysNearABraceThatIsNotClosed) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(staleAfter("llvm.call", "a.b { llvm.call"), Names({"f"}));
  EXPECT_EQ(staleAfter("llvm.call", "a.b { a.b { llvm.call"), Names({"f"}));
}

struct ByAddress {
  bool operator()(const NodeRef &a, const NodeRef &b) const {
    return a.get() < b.get();
  }
};
using Slices = std::map<NodeRef, std::string, ByAddress>;

Slices slicesOf(const Document &document) {
  Slices slices;
  for (Node *node = document.firstNode(); node; node = node->next())
    if (!isUncheckable(*node))
      slices[node] = buildSlice(unitOf(*node)).slice.text;
  return slices;
}

/// Each item with its slice, which shows the cuts, the scopes and the links.
std::string describe(const Document &document) {
  std::string result;
  for (Node *node = document.firstNode(); node; node = node->next()) {
    result += std::to_string(document.lineAt(node->offset())) +
              node->item.text + (node->isQuarantined ? "|quarantined|" : "|");
    if (!isUncheckable(*node))
      result += buildSlice(unitOf(*node)).slice.text + "|";
  }
  return result;
}

/// The result is that of a fresh open, and each slice that changes is stale.
void editAndCompare(Document &document, Range range, StringRef typed) {
  Slices before = slicesOf(document);
  Changes changes = document.replace(range, typed);
  auto isStale = [&](Node *node) {
    return llvm::is_contained(changes.stale, NodeRef(node));
  };
  for (const auto &[node, slice] : slicesOf(document))
    ASSERT_TRUE(before[node] == slice || llvm::any_of(unitOf(*node), isStale))
        << before[node] << "became, unnoticed,\n"
        << slice;
  Document fresh;
  ASSERT_EQ(describe(document), describe(opened(fresh, document.text())));
}

TEST(Document, EditsWithFarEffectsEqualAFreshOpen) {
  // What stands between the bars is typed.
  for (StringRef marked :
       {"\"llvm.func\"({ x|(|", "llvm.func {|sym_name = \"h\"|\na.b @h",
        "0\na.b|=|}", "#a = |1|\nmodule attributes {\na.b } #a",
        "#a = |1|\nmodule #a {} {sym_name = \"h\"}\na.b @h",
        "#a = |1|\na.b #b module { #b = } #a", "%0 = a.define\n|a.use %0\n|"}) {
    SCOPED_TRACE(marked.str());
    auto [head, rest] = marked.split('|');
    auto [typed, tail] = rest.split('|');
    Document document;
    editAndCompare(opened(document, (head + tail).str()),
                   Range::sized(head.size(), 0), typed);
    editAndCompare(document, Range::sized(head.size(), typed.size()), "");
  }
}

TEST(Document, RandomEditsOfPartsEqualAFreshOpen) {
  constexpr std::array<StringRef, 9> kTyped = {
      "",           "{",          "\n",
      "x",          ".c",         "\n//--- d.mlir\n",
      "\n;--- e\n", "// -----\n", "\n// RUN: split-file %s %t\n"};
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::minstd_rand random(seed);
    Document edited;
    opened(edited, "// RUN: split-file %s %t\n//--- a.mlir\n#a = 1\nmodule {\n"
                   "llvm.func @f(#a)\n}\n// End.\n#--- b.c\nint f() {\n"
                   "//--- c\n#a = 2\n// -----\na.b #a\n");
    for (int step = 0; step < 15; ++step) {
      Offset begin = random() % (edited.size() + 1);
      Offset size = std::min<Offset>(random() % 2 ? 0 : random() % 12,
                                     edited.size() - begin);
      ASSERT_NO_FATAL_FAILURE(editAndCompare(edited, Range::sized(begin, size),
                                             kTyped[random() % kTyped.size()]))
          << "seed " << seed << ": " << edited.text();
    }
  }
}

TEST(Document, RandomEditsOfAReproducerEqualAFreshOpen) {
  constexpr std::array<StringRef, 9> kTyped = {"",
                                               "{",
                                               "}",
                                               "\n",
                                               "x",
                                               "\n// -----\n",
                                               "\nmodule {\n",
                                               "\n#-}\n",
                                               "\na: error: b\n"};
  constexpr StringRef kIr = "#a = 1\nmodule {\n  llvm.func @f(#a)\n}\n{-#\n"
                            "  external_resources: {mlir_reproducer: {\n"
                            "    pipeline: \"cse\"}}\n#-}\n";
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::minstd_rand random(seed);
    Document edited;
    opened(edited, ((seed & 1 ? "It fails {\n" : "") + kIr +
                    (seed & 2 ? "}) end\n" : ""))
                       .str());
    ASSERT_EQ(edited.text(edited.chunks().front()), kIr);
    for (int step = 0; step < 10; ++step) {
      Offset begin = random() % (edited.size() + 1);
      Range range =
          Range::sized(begin, std::min<Offset>(random() % 2 ? 0 : random() % 20,
                                               edited.size() - begin));
      std::string removed = edited.text(range);
      StringRef typed = kTyped[random() % kTyped.size()];
      ASSERT_NO_FATAL_FAILURE(editAndCompare(edited, range, typed))
          << "seed " << seed << ": " << edited.text();
      // Most edits are undone, so that it becomes a reproducer again.
      if (random() % 4)
        ASSERT_NO_FATAL_FAILURE(
            editAndCompare(edited, Range::sized(begin, typed.size()), removed))
            << "seed " << seed << ": " << edited.text();
    }
  }
}

/// Gives each line a random indentation, which misleads the cutter as soon as
/// an edit upsets the balance of the braces.
std::string ragged(StringRef text, std::minstd_rand &random) {
  std::string result;
  for (StringRef line : llvm::split(text, '\n'))
    result += std::string(random() % 5, ' ') + line.ltrim().str() + "\n";
  return result;
}

TEST(Document, RandomEditsEqualAFreshOpen) {
  constexpr std::array<StringRef, 18> kTyped = {"",
                                                "{",
                                                "}",
                                                "\n",
                                                "\r",
                                                "\"",
                                                "(",
                                                "//",
                                                "x",
                                                "%1",
                                                "// -----\n",
                                                "llvm.func @h",
                                                "module {",
                                                " = ",
                                                "#file",
                                                "  ",
                                                "\n%2 = a.b %0\n",
                                                "\n}) {sym_name = \"h\"}\n"};
  for (unsigned seed = 0; seed < 800; ++seed) {
    std::minstd_rand random(seed);
    std::string text = seed % 2 ? ragged(kSample, random) : kSample.str();
    Document edited;
    opened(edited, text);
    for (int step = 0; step < 25; ++step) {
      size_t begin = random() % (text.size() + 1);
      size_t size = std::min<size_t>(random() % 3 ? 0 : random() % 40,
                                     text.size() - begin);
      StringRef typed = kTyped[random() % kTyped.size()];
      text.replace(begin, size, typed);
      ASSERT_NO_FATAL_FAILURE(
          editAndCompare(edited, Range::sized(begin, size), typed))
          << "seed " << seed << ": typed '" << typed.str() << "' over " << size
          << " bytes after " << text.substr(0, begin);
      ASSERT_EQ(edited.text(), text) << "seed " << seed;
      // Taking a brace back restores the balance.
      if (size == 0 && (typed == "{" || typed == "}") && random() % 2) {
        text.erase(begin, 1);
        ASSERT_NO_FATAL_FAILURE(
            editAndCompare(edited, Range::sized(begin, 1), ""))
            << "seed " << seed;
      }
    }
  }
}

} // namespace
} // namespace llvmlsp
