#include "Syntax/InlineAsm.h"

#include <gtest/gtest.h>
#include <random>

namespace llvmlsp {
namespace {

using Texts = std::vector<std::string>;

Texts textsOf(ArrayRef<Syntax> parts) {
  Texts texts;
  for (Syntax part : parts)
    texts.push_back(part.text());
  return texts;
}

Texts opNames(const SyntaxTree &tree) {
  Texts names;
  for (size_t op = 0; op < tree.ops.size(); ++op)
    names.push_back(tree.nameOf(op).str());
  return names;
}

/// `text` after the edits that `edit` makes to its first op.
template <typename Edit>
std::string edited(const std::string &text, Edit edit) {
  SyntaxTree tree(text);
  return applyEdits(text, {edit(OpSyntax(tree, 0))});
}

TEST(SyntaxTree, KnowsThePartsOfACustomOp) {
  SyntaxTree tree(
      "%a, %b:2 = my.op %x#1, %y to ^next {k = 1} : (i8, f32) -> i1 {\n"
      "  inner.op %z\n} loc(#l)");
  OpSyntax op(tree, 0);
  EXPECT_EQ(op.name(), "my.op");
  EXPECT_EQ(textsOf(op.results()), (Texts{"%a", "%b"}));
  EXPECT_EQ(textsOf(op.operands()), (Texts{"%x#1", "%y"}));
  EXPECT_EQ(textsOf(op.successors()), Texts{"^next"});
  EXPECT_EQ(textsOf(op.regions()), Texts{"{ inner.op %z }"});
  EXPECT_EQ(textsOf(op.operandTypes()), (Texts{"i8", "f32"}));
  EXPECT_EQ(op.lastType().text(), "i1");
  EXPECT_EQ(op.attribute("k").text(), "k = 1");
  EXPECT_EQ(op.location().text(), "loc(#l)");
}

TEST(SyntaxTree, KnowsThePartsOfAGenericOp) {
  SyntaxTree tree(R"("a.b"(%x)[^t] <{m = {sym_name = "no"}, sym_name = "f"}> ({
  "c.d"() {k = 1} : () -> ()
}, {}) {"k" = 2} : (i8) -> ())");
  OpSyntax op(tree, 0);
  EXPECT_EQ(op.symbol().text(), "\"f\"");
  EXPECT_EQ(op.regions().size(), 2U);
  EXPECT_EQ(textsOf(op.successors()), Texts{"^t"});
  EXPECT_EQ(op.attribute("k").value().text(), "2");
  EXPECT_EQ(op.signature().text(), "(i8) -> ()");
}

TEST(SyntaxTree, FindsOnlyAnOpsOwnAttributes) {
  SyntaxTree tree(
      "a.b {meta = {align = 64, deep}, align = 3 : i32, t = #x<k = [1]>} : i8");
  OpSyntax op(tree, 0);
  EXPECT_EQ(op.attribute("align").value().text(), "3 : i32");
  EXPECT_FALSE(op.attribute("deep"));
  EXPECT_EQ(op.attribute("t").value().parameter("k").text(), "[1]");
}

TEST(SyntaxTree, RecoversAtTheNextStatement) {
  SyntaxTree tree("my.func @f() {\n  %0 = a.call @g(%x,\n  b.op {k =\n^bb1:\n  "
                  "return\n}\nc.op");
  EXPECT_EQ(opNames(tree),
            (Texts{"my.func", "a.call", "b.op", "return", "c.op"}));
  EXPECT_EQ(tree.regions[1].labels.size(), 1U);
  EXPECT_EQ(tree.ops.back().region, 0U);
}

TEST(SyntaxTree, TakesTheWordOfACallerThatKnowsTheOp) {
  StringRef text =
      "llvm.inline_asm\nhas_side_effects #t,\n\"r\" %a : (i8) -> ()";
  SyntaxTree tree(text, Range::sized(0, text.size()));
  ASSERT_EQ(tree.ops.size(), 1U);
  AsmSyntax strings = asmSyntaxOf({tree, 0});
  EXPECT_EQ(textsOf({strings.text, strings.constraints}),
            (Texts{"#t", "\"r\""}));
}

TEST(SyntaxTree, AddsAnAttributeInEveryForm) {
  auto add = [](OpSyntax op) { return op.newAttribute()->of("n"); };
  EXPECT_EQ(edited("module {}", add), "module attributes {n} {}");
  EXPECT_EQ(edited("llvm.func @f() attributes {} {}", add),
            "llvm.func @f() attributes {n} {}");
  EXPECT_EQ(edited("a.b {k} : i8", add), "a.b {k, n} : i8");
  EXPECT_EQ(edited(R"("a.b"() : () -> ())", add), R"("a.b"() {n} : () -> ())");
  EXPECT_EQ(edited(R"("a.b"() <{k}> {j} : () -> ())", add),
            R"("a.b"() <{k, n}> {j} : () -> ())");
}

TEST(SyntaxTree, RemovesAnAttributeAndKeepsComments) {
  auto remove = [](OpSyntax op) { return op.attribute("k").removeEntry(); };
  EXPECT_EQ(edited("a.b {k = 1, j} : i8", remove), "a.b {j} : i8");
  EXPECT_EQ(edited("a.b {j, k = 1} : i8", remove), "a.b {j} : i8");
  EXPECT_EQ(edited(R"("a.b"() <{k}> : () -> ())", remove),
            R"("a.b"() : () -> ())");
  EXPECT_EQ(edited("a.b {j, k = [\"//\", // why\n 2]} : i8", remove),
            "a.b {j // why\n } : i8");
}

TEST(SyntaxTree, NestsProperlyWhateverTheText) {
  constexpr std::array<StringRef, 20> kPieces = {
      "{",       "}",   "(",   ")",  "<",        ">",      "[",
      "]",       "{-#", "#-}", "\n", "%a",       " = ",    "a.b ",
      "\"c.d\"", "^bb", ":",   ",",  "array<4x", "module "};
  for (unsigned seed = 0; seed < 5000; ++seed) {
    std::minstd_rand random(seed);
    std::string text;
    for (int i = 0; i < 24; ++i)
      text += kPieces[random() % kPieces.size()];
    SyntaxTree tree(text);
    for (SyntaxTree::Index i = 0; i < tree.size(); ++i) {
      const SyntaxTree::Place &place = tree.places[i];
      ASSERT_EQ(place.last != SyntaxTree::kNone, tree[i].closer() != 0) << text;
      ASSERT_LE(
          tree.skip(i),
          tree.skip(place.bracket == SyntaxTree::kNone ? i : place.bracket))
          << text;
      if (place.op != SyntaxTree::kNone)
        ASSERT_TRUE(tree.ops[place.op].first <= i &&
                    i <= tree.ops[place.op].last)
            << text;
    }
  }
}

} // namespace
} // namespace llvmlsp
