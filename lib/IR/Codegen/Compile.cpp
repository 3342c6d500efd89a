#include "Codegen/Compile.h"

#include "Asm/AsmReader.h"
#include "Base/Limits.h"
#include "Codegen/JointModule.h"
#include "Codegen/Optimiser.h"
#include "Messages/Wire.h"
#include "Syntax/AsmStrings.h"
#include "Target/Machine.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

#include <deque>
#include <map>
#include <unistd.h>

namespace llvmlsp {
namespace {

constexpr unsigned kMostErrors = 16;
constexpr StringRef kStatementMarker = "/*mlir-llvm-lsp statement*/";

/// Discards an object file, which a few directives can make endless.
class ObjectSink : public llvm::raw_pwrite_stream {
public:
  ~ObjectSink() override { flush(); }

private:
  void write_impl(const char *, size_t size) override {
    written += size;
    if (written > limits::kDocumentBytes)
      llvm::report_bad_alloc_error("");
  }
  void pwrite_impl(const char *, size_t, uint64_t) override {}
  uint64_t current_pos() const override { return written; }

  uint64_t written = 0;
};

/// One compilation, in the child. Errors go to the parent as they come, each as
/// four lines: line number, column, source line and message.
class Compilation {
public:
  Compilation(ArrayRef<StringRef> modules, SendToParent send) : send(send) {
    context.setDiagnosticHandlerCallBack(
        [](const llvm::DiagnosticInfo *info, void *self) {
          static_cast<Compilation *>(self)->relay(*info);
        },
        this);
    JointModule joint = joinProbes(modules, context);
    module = std::move(joint.module);
    calls = std::move(joint.calls);
    isIntel =
        calls.front() && statement().getDialect() == llvm::InlineAsm::AD_Intel;
  }

  void vary(Variation variation, const Target &target) {
    if (variation == Variation::WithoutSubject)
      dropSubject();
    if (variation == Variation::Optimised)
      optimise(*module,
               llvm::cantFail(
                   retarget(*module, target, llvm::CodeGenOptLevel::Default))
                   .get(),
               2);
    if (variation == Variation::Approximated)
      for (llvm::Function &function : *module)
        for (llvm::Instruction &instruction : llvm::instructions(function))
          if (llvm::isa<llvm::FPMathOperator>(instruction))
            instruction.setHasApproxFunc(true);
  }

  void respell(StringRef word, StringRef replacement) {
    StringRef text = statement().getAsmString();
    std::vector<TextEdit> edits;
    for (StringRef each : wordsOfAsm(text))
      if (each == word)
        edits.push_back({Range::sized(each.data() - text.data(), each.size()),
                         replacement.str()});
    setAsm(*calls.front(), applyEdits(text, edits),
           statement().getConstraintString());
  }

  void wrapAsm() {
    setAsm(*calls.front(),
           (kAsmMarker + statement().getAsmString() + kAsmMarker).str(),
           statement().getConstraintString());
  }

  /// One for each module, all of which must have asm.
  std::vector<AsmReading> read(const Target &target) {
    std::deque<std::vector<Constraint>> constraints;
    std::vector<SmallVector<AsmOperand>> operands;
    for (auto [index, call] : llvm::enumerate(calls))
      operands.push_back(
          listOperands(*call, index,
                       constraints.emplace_back(parseConstraints(
                           statementOf(*call).getConstraintString()))));
    std::vector<bool> areIntel;
    areIntel.reserve(calls.size());
    for (const llvm::CallInst *call : calls)
      areIntel.push_back(statementOf(*call).getDialect() ==
                         llvm::InlineAsm::AD_Intel);

    std::string assembly = emit(target, /*assembles=*/false);
    std::vector<AsmReading> readings(calls.size());
    for (StringRef printed :
         llvm::drop_begin(llvm::split(assembly, kStatementMarker))) {
      SmallVector<StringRef> parts;
      printed.split(parts, kAsmMarker);
      size_t index = 0;
      if (parts.front().getAsInteger(10, index) || index >= calls.size() ||
          parts.size() != operands[index].size() + 3)
        continue;
      for (auto [operand, spelling] :
           llvm::zip(operands[index], llvm::drop_begin(parts, 2)))
        operand.spelling = spelling;
      readings[index] = readInstructions(*machine, parts[1], operands[index],
                                         areIntel[index]);
    }
    return readings;
  }

  std::string
  emit(const Target &target, bool assembles,
       llvm::CodeGenOptLevel level = llvm::CodeGenOptLevel::Default) {
    llvm::TargetOptions options;
    options.DisableIntegratedAS = !assembles;
    machine = llvm::cantFail(retarget(*module, target, level, options));

    llvm::SmallString<0> output;
    llvm::raw_svector_ostream text(output);
    ObjectSink object;
    llvm::legacy::PassManager passes;
    bool toObject = assembles && machine->getTarget().hasMCAsmParser();
    if (machine->addPassesToEmitFile(
            passes,
            toObject ? static_cast<llvm::raw_pwrite_stream &>(object) : text,
            nullptr,
            toObject ? llvm::CodeGenFileType::ObjectFile
                     : llvm::CodeGenFileType::AssemblyFile))
      llvm::reportFatalUsageError("the target cannot emit code");
    SmallVector<llvm::WeakVH> probes;
    for (llvm::Function &function : *module)
      if (!function.isDeclaration() && !function.hasLocalLinkage())
        probes.emplace_back(&function);

    passes.run(*module);
    // AMDGPU's backend drops one whose features its CPU lacks, without a word.
    if (llvm::is_contained(probes, nullptr))
      sendError(0, 0, "", "the CPU lacks one of the function's features");
    return output.str().str();
  }

private:
  const llvm::InlineAsm &statement() const {
    return statementOf(*calls.front());
  }

  /// Gives each output a register of its own, and has the asm list them all.
  static SmallVector<AsmOperand>
  listOperands(llvm::CallInst &call, size_t index,
               ArrayRef<Constraint> constraints) {
    std::vector<TextEdit> edits;
    std::string text = (kStatementMarker + Twine(index) + kAsmMarker +
                        statementOf(call).getAsmString() + kAsmMarker)
                           .str();
    SmallVector<AsmOperand> operands;
    unsigned argument = 0;
    for (const Constraint &constraint : constraints) {
      if (constraint.kind == Constraint::Clobber)
        break;
      if (constraint.givesResult() && !constraint.isEarlyClobber)
        edits.push_back(TextEdit::insert(constraint.range.begin + 1, "&"));
      text += ("${" + Twine(operands.size()) + "}" + kAsmMarker).str();
      operands.push_back(
          {&constraint,
           constraint.takesOperand() &&
               call.getArgOperand(argument++)->getType()->isPointerTy()});
    }
    setAsm(call, text,
           applyEdits(statementOf(call).getConstraintString(), edits));
    return operands;
  }

  /// Leaves the loads and stores through its first argument, which only carry
  /// the operands.
  void dropSubject() {
    for (llvm::Function &function : *module) {
      bool hasDropped = false;
      for (llvm::Instruction &each :
           llvm::make_early_inc_range(llvm::instructions(function))) {
        if (each.isTerminator() ||
            (each.isVolatile() && !function.arg_empty() &&
             llvm::getLoadStorePointerOperand(&each) == function.getArg(0)))
          continue;
        each.replaceAllUsesWith(llvm::PoisonValue::get(each.getType()));
        each.eraseFromParent();
        hasDropped = true;
      }
      if (!hasDropped)
        function.deleteBody();
    }
    for (llvm::GlobalVariable &global :
         llvm::make_early_inc_range(module->globals()))
      if (global.use_empty())
        global.eraseFromParent();
  }

  void relay(const llvm::DiagnosticInfo &info) {
    if (info.getSeverity() != llvm::DS_Error)
      return;
    if (const auto *located = llvm::dyn_cast<llvm::DiagnosticInfoSrcMgr>(&info))
      return relay(located->getSMDiag());
    std::string message;
    llvm::raw_string_ostream out(message);
    llvm::DiagnosticPrinterRawOStream printer(out);
    if (const auto *unsupported =
            llvm::dyn_cast<llvm::DiagnosticInfoUnsupported>(&info))
      out << unsupported->getMessage();
    else
      info.print(printer);
    StringRef text = message;
    text.consume_front("<unknown>:0:0: ");
    sendError(0, 0, "", text);
  }

  void relay(const llvm::SMDiagnostic &error) {
    // Another statement may define the label, or open the section.
    StringRef message = error.getMessage();
    if (message.contains_insensitive("undefined") ||
        message.contains("without corresponding"))
      return;
    if (error.getFilename() != "<inline asm>")
      return sendError(0, 0, "", message);
    // LLVM puts `.intel_syntax` on a line of its own.
    sendError(error.getLineNo() - isIntel, error.getColumnNo(),
              error.getLineContents(), message);
  }

  void sendError(int line, int column, StringRef source, StringRef message) {
    if (errorCount++ < kMostErrors)
      send(llvm::formatv("{0}\n{1}\n{2}\n{3}", line, column, source, message)
               .str());
  }

  SendToParent send;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  std::unique_ptr<llvm::TargetMachine> machine;
  /// For each module, its asm or null.
  std::vector<llvm::CallInst *> calls;
  bool isIntel = false;
  unsigned errorCount = 0;
};

CompileResult resultOf(const Forked &child) {
  CompileResult compiled = {child.ending, {}};
  for (StringRef record : child.messages) {
    SmallVector<StringRef, 5> fields;
    record.split(fields, '\n');
    fields.resize(4);
    BackendError &error = compiled.errors.emplace_back(
        BackendError{fields[3].str(), fields[2].str()});
    fields[0].getAsInteger(10, error.line);
    fields[1].getAsInteger(10, error.column);
  }
  // What the file would have defined is unknown, so no error is certain.
  if (llvm::any_of(compiled.errors, [](const BackendError &error) {
        return isAboutMissingInclude(error.message);
      }))
    return {};
  // A death after an error is only its consequence.
  if (child.ending != Forked::Finished && compiled.errors.empty())
    compiled.errors.push_back({child.reason});
  else
    compiled.ending = Forked::Finished;
  return compiled;
}

/// Nothing if it failed: any message beside the assembly is an error.
std::optional<std::string> assemblyFrom(const Forked &child) {
  if (child.ending != Forked::Finished || child.messages.size() != 1)
    return std::nullopt;
  return child.messages.front();
}

} // namespace

CompileResult tryCompiling(StringRef ir, const Target &target,
                           Variation variation) {
  return resultOf(runForked([&](SendToParent send) {
    Compilation compilation(ir, send);
    compilation.vary(variation, target);
    compilation.emit(target, /*assembles=*/true);
  }));
}

CompileResult tryRespelling(StringRef ir, const Target &target, StringRef word,
                            StringRef replacement) {
  return resultOf(runForked([&](SendToParent send) {
    Compilation compilation(ir, send);
    compilation.respell(word, replacement);
    compilation.emit(target, /*assembles=*/true);
  }));
}

bool compileJointly(ArrayRef<ProbeQuery> probes) {
  std::map<Target, SmallVector<StringRef>> byTarget;
  for (const ProbeQuery &probe : probes)
    byTarget[probe.target].push_back(probe.ir);
  return resultOf(runForked([&](SendToParent send) {
           for (const auto &[target, modules] : byTarget) {
             Compilation compilation(modules, send);
             compilation.emit(target, /*assembles=*/true,
                              llvm::CodeGenOptLevel::None);
           }
         }))
      .compiles();
}

std::optional<std::string> assemblyAround(StringRef ir, const Target &target) {
  return assemblyFrom(runForked([&](SendToParent send) {
    Compilation compilation(ir, send);
    compilation.wrapAsm();
    send(compilation.emit(target, /*assembles=*/false));
  }));
}

std::optional<std::string> expandAsm(StringRef ir, const Target &target) {
  std::optional<std::string> assembly = assemblyAround(ir, target);
  if (!assembly)
    return std::nullopt;
  return StringRef(*assembly)
      .split(kAsmMarker)
      .second.rsplit(kAsmMarker)
      .first.str();
}

std::optional<std::string> assemblyOfAll(ArrayRef<StringRef> modules,
                                         const Target &target) {
  return assemblyFrom(runForked([&](SendToParent send) {
    send(Compilation(modules, send)
             .emit(target, /*assembles=*/false, llvm::CodeGenOptLevel::None));
  }));
}

/// Where one statement cannot be read, the others still are.
static std::vector<AsmReading> readAll(ArrayRef<StringRef> modules,
                                       const Target &target) {
  Forked child = runForked([&](SendToParent send) {
    std::string bytes;
    wire::write(bytes,
                Compilation(modules, [](StringRef) { _exit(0); }).read(target));
    send(bytes);
  });
  if (StringRef bytes =
          child.messages.empty() ? "" : StringRef(child.messages.front());
      !bytes.empty())
    return wire::read<std::vector<AsmReading>>(bytes);
  if (modules.size() == 1)
    return {{}};
  std::vector<AsmReading> readings =
      readAll(modules.take_front(modules.size() / 2), target);
  llvm::append_range(readings,
                     readAll(modules.drop_front(modules.size() / 2), target));
  return readings;
}

AsmReading readAsm(StringRef ir, const Target &target) {
  return readAll(ir, target).front();
}

std::vector<AsmReading> readJointly(ArrayRef<ProbeQuery> probes) {
  std::map<Target, std::pair<SmallVector<StringRef>, SmallVector<size_t>>>
      byTarget;
  for (auto [index, probe] : llvm::enumerate(probes))
    if (probe.wantsReading) {
      byTarget[probe.target].first.push_back(probe.ir);
      byTarget[probe.target].second.push_back(index);
    }
  std::vector<AsmReading> readings(probes.size());
  for (const auto &[target, group] : byTarget)
    for (auto [index, reading] :
         llvm::zip(group.second, readAll(group.first, target)))
      readings[index] = reading;
  return readings;
}

} // namespace llvmlsp
