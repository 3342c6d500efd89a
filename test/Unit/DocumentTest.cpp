#include "lib/Source/Document.h"

#include "lib/Source/Slicer.h"

#include <gtest/gtest.h>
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

TEST(Cutter, KeepsABodyThatClosedEarly) {
  expectCuts("llvm.func @f() {\n  }\n  %0 = llvm.add\n  "
             "llvm.return\n}\n|llvm.func @g()\n");
}

TEST(Cutter, DoesNotCutInsideAnUnknownContainer) {
  expectCuts("spirv.module Logical {\nllvm.func @f()\n}\n");
  expectCuts("func.func @f() {\nmodule {\nfunc.func @g()\n}\n}\n");
}

TEST(Cutter, SplitsOnlyAtTheExactMarker) {
  expectCuts("a.b \"// -----\"\n|// ------\n  // -----  \r\n|a.b // -----\n");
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

TEST(Invalidation, ReachesOnlyTheSlicesThatChange) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(staleAfter("llvm.return loc", "llvm.unreachable loc"),
            Names({"h"}));
  EXPECT_EQ(staleAfter("@h() {", "@h(%a: i1) {"), Names({"f", "h"}));
  EXPECT_EQ(staleAfter("a.c", "b.c"), Names({"#file", "#late", "f", "h"}));
}

/// Each item with its slice, which shows the cuts, the scopes and the links.
std::string describe(const Document &document) {
  std::string result;
  for (Node *node = document.firstNode(); node; node = node->next()) {
    result += std::to_string(document.lineAt(node->offset())) +
              node->item.text + (node->isUnusable ? "|unusable|" : "|");
    if (node->item.kind == Item::Op)
      result += buildSlice(node).slice.text + "|";
  }
  return result;
}

TEST(Document, AnEditToABodyCanChangeWhichBracketIsUnclosed) {
  Document edited, fresh;
  Offset end = opened(edited, "\"llvm.func\"({ x").size();
  edited.replace({end, end}, "(");
  EXPECT_EQ(describe(edited), describe(opened(fresh, edited.text())));
}

TEST(Document, RandomEditsEqualAFreshOpen) {
  constexpr std::array<StringRef, 16> kTyped = {
      "",         "{",   "}",     "\n", "\r",         "\"",
      "(",        "//",  "x",     "%1", "// -----\n", "llvm.func @h",
      "module {", " = ", "#file", "  "};
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::minstd_rand random(seed);
    std::string text = kSample.str();
    Document edited;
    opened(edited, text);
    for (int step = 0; step < 25; ++step) {
      size_t begin = random() % (text.size() + 1);
      size_t size = std::min<size_t>(random() % 3 ? 0 : random() % 40,
                                     text.size() - begin);
      StringRef typed = kTyped[random() % kTyped.size()];
      text.replace(begin, size, typed);
      edited.replace(Range::sized(begin, size), typed);

      Document fresh;
      ASSERT_EQ(edited.text(), text) << "seed " << seed;
      ASSERT_EQ(describe(edited), describe(opened(fresh, text)))
          << "seed " << seed << ": typed '" << typed.str() << "' over " << size
          << " bytes after " << text.substr(0, begin);
    }
  }
}

} // namespace
} // namespace llvmlsp
