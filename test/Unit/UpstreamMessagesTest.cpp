// Has upstream's tools print each message whose wording we read, so that a
// version which rewords one fails here.
#include "Base/UpstreamMessages.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <gtest/gtest.h>

namespace llvmlsp::upstream {
namespace {

class TemporaryFile {
public:
  explicit TemporaryFile(StringRef content = "") {
    int descriptor = -1;
    EXPECT_FALSE(
        llvm::sys::fs::createTemporaryFile("message", "", descriptor, path));
    remover.setFile(path);
    llvm::raw_fd_ostream(descriptor, /*shouldClose=*/true) << content;
  }

  llvm::SmallString<128> path;

private:
  llvm::FileRemover remover;
};

/// Returns what the program prints to stderr. `options` are split at blanks.
std::string stderrOf(StringRef program, StringRef options, StringRef input) {
  TemporaryFile in(input), out, err;
  SmallVector<StringRef> arguments = {program, "-", "-o", out.path};
  llvm::SplitString(options, arguments);
  std::string failure;
  bool hasNotStarted = false;
  llvm::sys::ExecuteAndWait(program, arguments, std::nullopt,
                            {in.path.str(), StringRef(), err.path.str()}, 0, 0,
                            &failure, &hasNotStarted);
  EXPECT_FALSE(hasNotStarted) << program.str() << ": " << failure;
  auto printed = llvm::MemoryBuffer::getFile(err.path);
  return printed ? (*printed)->getBuffer().str() : "";
}

std::string runTool(StringRef name, StringRef options, StringRef input) {
  return stderrOf((LLVM_TOOLS_DIR "/" + name).str(),
                  ("--disable-symbolication " + options).str(), input);
}

/// Returns the rest of the first line that has `label`.
std::string after(StringRef label, StringRef printed) {
  EXPECT_TRUE(printed.contains(label)) << printed.str();
  return printed.split(label).second.split('\n').first.str();
}

std::string mlirError(StringRef text) {
  return after("error: ",
               runTool("mlir-opt", "--allow-unregistered-dialect", text));
}

std::string backendOutput(StringRef triple, StringRef body) {
  return runTool("llc", ("-filetype=obj -mtriple=" + triple).str(),
                 ("define void @f(i32 %x) { " + body + " ret void }").str());
}

std::string asmError(StringRef call, StringRef triple = "x86_64") {
  return after("error: ", backendOutput(triple, call));
}

/// Each input must give a message that `holds` is true of, and `other` one that
/// it is false of.
void expectMessages(bool (*holds)(StringRef),
                    function_ref<std::string(StringRef)> messageFor,
                    ArrayRef<StringRef> inputs, StringRef other) {
  for (StringRef input : inputs)
    EXPECT_PRED1(holds, messageFor(input)) << input.str();
  EXPECT_FALSE(holds(messageFor(other))) << other.str();
}

TEST(UpstreamMessages, MlirParser) {
  auto expect = [](bool (*holds)(StringRef), ArrayRef<StringRef> texts) {
    static const std::string typo = mlirError("llvm.func @f(i1 i1)");
    for (StringRef text : texts)
      EXPECT_PRED1(holds, mlirError(text)) << text.str();
    EXPECT_FALSE(holds(typo));
  };
  expect(isAboutUnknownOp, {"shop.open", "llvm.open"});
  expect(isAboutUnknownMnemonic,
         {"!a = !transform.shop", "#a = #transform.shop"});
  expect(isAboutUndefinedAlias, {"#a = #b", "!a = !b"});
  expect(isAboutLocalName,
         {"llvm.func @f() { llvm.return %a : i32 }",
          "llvm.func @f(%a: i1) { llvm.return %a : i32 }",
          "llvm.func @f() { llvm.br ^a }",
          "llvm.func @f(%a: i32) { llvm.return %a#1 : i32 }"});
  expect(isAboutRedefinition,
         {"llvm.func @f(%a: i1) { %a = llvm.mlir.undef : i1 }",
          "llvm.func @f(%a: i1, %a: i1) { llvm.return }"});
  expect(isAboutStructure,
         {"#a = #shop.b<(>", "\"shop.b\"() (x)", "llvm.func @f() { 1 }"});
  expect(isAboutNamedStruct,
         {R"(!a = !llvm.struct<"a", (i1)> !b = !llvm.struct<"a", (i8)>)",
          R"(!a = !llvm.struct<"a", (i1)> !b = !llvm.struct<"a", opaque>)"});
  expect(mayBeAboutKindOfType,
         {"func.func @f(%a: i1) { memref.load %a[] : i1 }",
          "!t = complex<!shop.b>", "!t = memref<4xi1, #shop.b>"});
}

TEST(UpstreamMessages, MlirVerifier) {
  std::string printed = runTool("mlir-opt", "", "llvm.func @f(i1 i1)");
  EXPECT_FALSE(isFromOpVerifier(after("error: ", printed)));
  printed = runTool("mlir-opt", "", "llvm.func @f() -> i1 { llvm.return }");
  EXPECT_PRED1(isFromOpVerifier, after("error: ", printed));
  EXPECT_PRED1(isPrintOfOp, after("note: ", printed));
}

TEST(UpstreamMessages, MlirTranslator) {
  auto errorFor = [](StringRef op) {
    return after("error: ",
                 runTool("mlir-translate", "--mlir-to-llvmir",
                         ("llvm.func @f() { " + op + " llvm.return }").str()));
  };
  expectMessages(
      isAboutUntranslatableOp, errorFor,
      {"%0 = gpu.thread_id x", "%0 = arm_sme.get_tile : vector<[4]x[4]xi32>"},
      "llvm.call_intrinsic \"llvm.absent\"() : () -> ()");
}

TEST(UpstreamMessages, PassPipeline) {
  std::string printed =
      runTool("mlir-opt", "--pass-pipeline=builtin.module(absent)", "");
  EXPECT_TRUE(faultOfPipeline(printed).starts_with("'absent' ")) << printed;
  EXPECT_PRED1(isAboutUnknownPass, printed);
  EXPECT_FALSE(isAboutUnknownPass(
      runTool("mlir-opt", "--pass-pipeline=builtin.module(cse", "")));
  EXPECT_FALSE(isAboutPassOptions(printed)) << printed;
  printed = runTool("mlir-opt", "--pass-pipeline=builtin.module(cse{a=1})", "");
  EXPECT_PRED1(isAboutPassOptions, printed);
}

TEST(UpstreamMessages, CommandLine) {
  EXPECT_EQ(faultOfCommandLine(runTool("mlir-opt", "--absent", "")),
            "Unknown command line argument '--absent'");
}

TEST(UpstreamMessages, Chunks) {
  std::string printed =
      runTool("mlir-translate", "--split-input-file --mlir-to-llvmir",
              "\n\n// -----\n?");
  EXPECT_EQ(fileOfChunk(StringRef(printed).split(":2:1: error").first),
            std::pair(StringRef("<stdin>"), 3U))
      << printed;
  EXPECT_EQ(fileOfChunk("a.mlir"), std::pair(StringRef("a.mlir"), 1U));
}

TEST(UpstreamMessages, LlvmParser) {
  auto errorFor = [](StringRef text) {
    return after("error: ", runTool("opt", "", text));
  };
  expectMessages(isAboutUndefinedName, errorFor,
                 {"@a = global ptr @b", "@a = global i8 0, !a !0"},
                 "@a = global");
}

TEST(UpstreamMessages, Inliner) {
  std::string remark = after(
      "a.c:2:0: ", runTool("opt", "-passes=inline -pass-remarks=inline", R"(
define void @g() { ret void }
define void @f() !dbg !3 { call void @g(), !dbg !DILocation(line: 2, scope: !3) ret void }
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, unit: !1, type: !4, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{})
)"));
  EXPECT_TRUE(StringRef(remark).contains("f:1")) << remark;
  EXPECT_TRUE(withoutCallSite(remark).ends_with(")")) << remark;
}

TEST(UpstreamMessages, Vectoriser) {
  std::string remark =
      after(":0:0: ", runTool("opt",
                              "-mtriple=x86_64 -passes=loop-vectorize "
                              "-pass-remarks-analysis=loop-vectorize",
                              R"(
define void @f(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %next = add nuw i64 %i, 1
  %from = getelementptr inbounds i32, ptr %p, i64 %i
  %to = getelementptr inbounds i32, ptr %p, i64 %next
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  %ends = icmp eq i64 %next, %n
  br i1 %ends, label %exit, label %loop
exit:
  ret void
})"));
  EXPECT_EQ(reasonAgainstVectorising(remark).str(),
            "unsafe dependent memory operations in loop");
}

TEST(UpstreamMessages, Backend) {
  std::string passes =
      runTool("llc", "-mtriple=x86_64 -debug-pass=Structure", "");
  EXPECT_EQ(llvm::count_if(llvm::split(passes, '\n'), isAssemblyPrinter), 1);

  std::string unsupported =
      asmError("%a = alloca i8, i32 %x store volatile i8 0, ptr %a", "bpf");
  EXPECT_TRUE(withoutUnknownLocation(unsupported).starts_with("in function f"))
      << unsupported;

  auto fatalErrorFor = [](StringRef body) {
    return after("LLVM ERROR: ", backendOutput("x86_64", body));
  };
  expectMessages(isAboutUnselectableNode, fatalErrorFor,
                 {"%a = load <4 x float>, ptr null "
                  "%b = call <4 x float> @llvm.x86.sse3.hadd.ps("
                  "<4 x float> %a, <4 x float> %a) "
                  "store volatile <4 x float> %b, ptr null"},
                 "call void @llvm.x86.avx.vzeroall()");
}

TEST(UpstreamMessages, Assembler) {
  auto errorFor = [](StringRef text) {
    return asmError(("call void asm \"" + text + "\", \"\"()").str());
  };
  expectMessages(isAboutMissingInclude, errorFor,
                 {R"(.include \22absent.s\22)", R"(.incbin \22absent.s\22)"},
                 "nopp");
  EXPECT_EQ(undefinedSymbolIn(errorFor("jmp .Labsent")), ".Labsent");
  EXPECT_EQ(undefinedSymbolIn(errorFor("jmp 1b")), "");
  EXPECT_FALSE(undefinedSymbolIn(errorFor("undefined")));

  EXPECT_FALSE(unknownMnemonicIn(errorFor(".popsection")));
  std::string quoting = errorFor("nopp");
  EXPECT_EQ(
      unknownMnemonicIn(quoting).value_or(UnknownMnemonic()).mnemonic.str(),
      "nopp");
  std::string guessing =
      asmError(R"(call void asm "addd x0, x0, x0", ""())", "aarch64");
  EXPECT_TRUE(unknownMnemonicIn(guessing)
                  .value_or(UnknownMnemonic())
                  .guesses.starts_with("add, "))
      << guessing;
}

TEST(UpstreamMessages, AsmOperands) {
  std::string unsuitable = asmError(R"(call void asm "", "i"(i32 %x))"),
              variable = asmError(R"(call void asm "", "n"(i32 %x))"),
              modifier = asmError(R"(call void asm "${0:y}", "r"(i32 %x))");
  EXPECT_PRED1(isAboutUnsuitableOperand, unsuitable);
  EXPECT_PRED1(isAboutVariableOperand, variable);
  EXPECT_PRED1(isAboutOperandModifier, modifier);
  EXPECT_FALSE(isAboutUnsuitableOperand(modifier));
  EXPECT_FALSE(isAboutVariableOperand(modifier));
  EXPECT_FALSE(isAboutOperandModifier(unsuitable));

  std::string output = asmError(R"(call <16 x float> asm "", "=x"())"),
              input = asmError(
                  R"(call void asm "", "x"(<16 x float> zeroinitializer))");
  EXPECT_EQ(constraintNamedIn(output).code.str(), "x");
  EXPECT_TRUE(constraintNamedIn(output).isOutput);
  EXPECT_EQ(constraintNamedIn(input).code.str(), "x");
  EXPECT_FALSE(constraintNamedIn(input).isOutput);
}

TEST(UpstreamMessages, Ptxas) {
  llvm::ErrorOr<std::string> ptxas = llvm::sys::findProgramByName("ptxas");
  if (!ptxas && !std::getenv("CI"))
    GTEST_SKIP() << "ptxas is not on PATH";
  ASSERT_TRUE(ptxas);
  auto assemble = [&](StringRef version, StringRef code) {
    return stderrOf(
        *ptxas, "-v -arch=sm_75",
        (".version " + version + "\n.target sm_60\n.address_size 64\n" + code)
            .str());
  };

  std::string printed = assemble("99.0", "");
  EXPECT_TRUE(newestPtxVersionIn(printed).contains('.')) << printed;

  // The `shfl` gets only a warning.
  printed =
      assemble("6.3", ".entry k() { .reg .b32 r; shfl.up.b32 r, r, 1, 0; }");
  EXPECT_TRUE(StringRef(printed).contains("line 4")) << printed;
  EXPECT_TRUE(ptxasErrorsIn(printed).empty()) << printed;

  printed = assemble("6.3", ".entry k() { .reg .b32 r;\nmov.b32 r, absent; }");
  SmallVector<PtxasComplaint> errors = ptxasErrorsIn(printed);
  ASSERT_FALSE(errors.empty()) << printed;
  EXPECT_EQ(errors.back().line, 5U);
  EXPECT_EQ(undefinedSymbolIn(errors.back().message), "absent") << printed;
  EXPECT_FALSE(isAboutUnlinkedPtxFunction(printed));
  EXPECT_FALSE(isAboutPtxSyntax(errors.back().message));

  printed = assemble("6.3", ".entry k() { , }");
  errors = ptxasErrorsIn(printed);
  ASSERT_FALSE(errors.empty()) << printed;
  EXPECT_PRED1(isAboutPtxSyntax, errors.back().message);

  printed = assemble("6.3", ".extern .func g(); .entry k() { call g; }");
  EXPECT_PRED1(isAboutUnlinkedPtxFunction, printed);
  EXPECT_TRUE(ptxasFatalErrorIn(printed).starts_with("Unresolved")) << printed;

  printed = assemble(
      "6.3", ".entry k() { .shared .b32 s; st.volatile.shared.b32 [s], 1; }");
  PtxasUsage usage = ptxasUsageOf("k", printed);
  EXPECT_GT(usage.registers, 0U) << printed;
  EXPECT_EQ(usage.stackBytes, 0U);
  EXPECT_EQ(usage.spilledBytes, 0U);
  EXPECT_EQ(usage.sharedBytes, 4U);
  EXPECT_FALSE(ptxasUsageOf("other", printed).registers);
}

} // namespace
} // namespace llvmlsp::upstream
