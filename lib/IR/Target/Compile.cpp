#include "Target/Compile.h"

#include "Messages/Wire.h"
#include "Syntax/AsmStrings.h"
#include "Target/AsmReader.h"
#include "Target/Machine.h"
#include "Target/NoFileAccess.h"
#include "Target/Optimiser.h"

#include "llvm/AsmParser/Parser.h"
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
#include "llvm/IR/Verifier.h"
#include "llvm/Linker/Linker.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

#include <map>
#include <unistd.h>

namespace llvmlsp {
namespace {

constexpr unsigned kMostErrors = 16;

/// One compilation, in the child. Errors go to the parent as they come, each as
/// four lines: line number, column, source line and message.
class Compilation {
public:
  Compilation(StringRef ir, SendToParent send) : send(send) {
    context.setDiagnosticHandlerCallBack(
        [](const llvm::DiagnosticInfo *info, void *self) {
          static_cast<Compilation *>(self)->relay(*info);
        },
        this);
    llvm::SMDiagnostic error;
    module = llvm::parseAssemblyString(ir, error, context);
    if (!module || llvm::verifyModule(*module))
      llvm::reportFatalUsageError("the probe is not valid LLVM IR");
    for (llvm::Function &function : *module)
      for (llvm::Instruction &instruction : llvm::instructions(function))
        if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
            call && call->isInlineAsm())
          asmCall = call;
    isIntel = asmCall && statement().getDialect() == llvm::InlineAsm::AD_Intel;
  }

  /// Adds another probe's function.
  void link(StringRef ir) {
    for (llvm::GlobalValue &global : module->global_values())
      if (!global.getName().starts_with("llvm.") &&
          !global.getName().starts_with("__joint"))
        global.setName("__joint" + Twine(linkedCount++));
    llvm::SMDiagnostic error;
    std::unique_ptr<llvm::Module> other =
        llvm::parseAssemblyString(ir, error, context);
    if (!other || llvm::Linker::linkModules(*module, std::move(other)))
      llvm::reportFatalUsageError("the probes cannot be linked");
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
    setAsm(applyEdits(text, edits), statement().getConstraintString());
  }

  void wrapAsm() {
    setAsm((kAsmMarker + statement().getAsmString() + kAsmMarker).str(),
           statement().getConstraintString());
  }

  /// Gives each output a register of its own, and has the asm list them all.
  AsmReading read(const Target &target) {
    std::vector<Constraint> constraints =
        parseConstraints(statement().getConstraintString());
    std::vector<TextEdit> edits;
    std::string text =
        (kAsmMarker + statement().getAsmString() + kAsmMarker).str();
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
               asmCall->getArgOperand(argument++)->getType()->isPointerTy()});
    }
    setAsm(text, applyEdits(statement().getConstraintString(), edits));

    std::string assembly = emit(target, /*assembles=*/false);
    SmallVector<StringRef> parts;
    StringRef(assembly).split(parts, kAsmMarker);
    if (parts.size() != operands.size() + 3)
      return {};
    for (auto [operand, spelling] :
         llvm::zip(operands, llvm::drop_begin(parts, 2)))
      operand.spelling = spelling;
    return readInstructions(*machine, parts[1], operands, isIntel);
  }

  std::string
  emit(const Target &target, bool assembles,
       llvm::CodeGenOptLevel level = llvm::CodeGenOptLevel::Default) {
    llvm::TargetOptions options;
    options.DisableIntegratedAS = !assembles;
    machine = llvm::cantFail(retarget(*module, target, level, options));

    llvm::SmallString<0> output;
    llvm::raw_svector_ostream out(output);
    llvm::legacy::PassManager passes;
    bool toObject = assembles && machine->getTarget().hasMCAsmParser();
    if (machine->addPassesToEmitFile(passes, out, nullptr,
                                     toObject
                                         ? llvm::CodeGenFileType::ObjectFile
                                         : llvm::CodeGenFileType::AssemblyFile))
      llvm::reportFatalUsageError("the target cannot emit code");
    NoFileAccess guard;
    llvm::WeakVH probe = module->getFunction("__probe");
    bool hadProbe = probe;
    passes.run(*module);
    // AMDGPU's backend drops one whose features its CPU lacks, without a word.
    if (hadProbe && !probe)
      sendError(0, 0, "", "the CPU lacks one of the function's features");
    return output.str().str();
  }

private:
  const llvm::InlineAsm &statement() const {
    return *llvm::cast<llvm::InlineAsm>(asmCall->getCalledOperand());
  }

  void setAsm(StringRef text, StringRef constraints) {
    const llvm::InlineAsm &old = statement();
    asmCall->setCalledOperand(llvm::InlineAsm::get(
        old.getFunctionType(), text, constraints, /*hasSideEffects=*/true,
        old.isAlignStack(), old.getDialect()));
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
  llvm::CallInst *asmCall = nullptr;
  unsigned linkedCount = 0;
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
        return NoFileAccess::explains(error.message);
      }))
    return {};
  // A death after an error is only its consequence.
  if (child.ending != Forked::Finished && compiled.errors.empty())
    compiled.errors.push_back({child.reason});
  else
    compiled.ending = Forked::Finished;
  return compiled;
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
             Compilation compilation(modules.front(), send);
             for (StringRef ir : llvm::drop_begin(modules))
               compilation.link(ir);
             compilation.emit(target, /*assembles=*/true,
                              llvm::CodeGenOptLevel::None);
           }
         }))
      .compiles();
}

std::optional<std::string> assemblyAround(StringRef ir, const Target &target) {
  Forked child = runForked([&](SendToParent send) {
    Compilation compilation(ir, send);
    compilation.wrapAsm();
    send(compilation.emit(target, /*assembles=*/false));
  });
  // Any other message is an error.
  if (child.ending != Forked::Finished || child.messages.size() != 1)
    return std::nullopt;
  return child.messages.front();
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

AsmReading readAsm(StringRef ir, const Target &target) {
  Forked child = runForked([&](SendToParent send) {
    std::string bytes;
    wire::write(bytes,
                Compilation(ir, [](StringRef) { _exit(0); }).read(target));
    send(bytes);
  });
  StringRef bytes =
      child.messages.empty() ? "" : StringRef(child.messages.front());
  return bytes.empty() ? AsmReading() : wire::read<AsmReading>(bytes);
}

} // namespace llvmlsp
