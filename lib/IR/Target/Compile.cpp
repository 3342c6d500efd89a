#include "Target/Compile.h"

#include "Base/Limits.h"
#include "Messages/Wire.h"
#include "Syntax/AsmStrings.h"
#include "Target/AsmReader.h"
#include "Target/AsmShape.h"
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

#include <deque>
#include <map>
#include <unistd.h>

namespace llvmlsp {
namespace {

constexpr unsigned kMostErrors = 16;
/// Probes, that is.
constexpr unsigned kMostInFunction = 32;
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

llvm::CallInst *asmCallIn(llvm::Module &module) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call && call->isInlineAsm())
        return call;
  return nullptr;
}

const llvm::InlineAsm &statementOf(const llvm::CallInst &call) {
  return *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
}

void setAsm(llvm::CallInst &call, StringRef text, StringRef constraints) {
  const llvm::InlineAsm &old = statementOf(call);
  call.setCalledOperand(llvm::InlineAsm::get(
      old.getFunctionType(), text, constraints, /*hasSideEffects=*/true,
      old.isAlignStack(), old.getDialect()));
}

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
    llvm::SMDiagnostic error;
    module = llvm::parseAssemblyString(modules.front(), error, context);
    if (!module || llvm::verifyModule(*module))
      llvm::reportFatalUsageError("the probe is not valid LLVM IR");
    calls = {asmCallIn(*module)};
    isIntel =
        calls.front() && statement().getDialect() == llvm::InlineAsm::AD_Intel;
    for (StringRef ir : modules.drop_front())
      calls.push_back(add(ir));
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
    NoFileAccess guard;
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

  /// Adds another probe, and gives its asm, if any. Statements of one shape
  /// share a function.
  llvm::CallInst *add(StringRef ir) {
    std::optional<AsmShape> shape = AsmShape::of(ir);
    if (!shape) {
      link(ir);
      mergeLastFunction();
      return nullptr;
    }
    auto &[first, count] = byShape[{shape->before, shape->after}];
    if (count++ % kMostInFunction == 0)
      return first = link(ir);
    auto *copy = llvm::cast<llvm::CallInst>(first->clone());
    copy->insertBefore(first->getIterator());
    setAsm(*copy, shape->text, statementOf(*copy).getConstraintString());
    return copy;
  }

  /// A backend spends more on setting up for a function than on one op.
  void mergeLastFunction() {
    llvm::Function &last = *module->getFunction(lastProbe);
    if (last.arg_size() != 1 || !last.getReturnType()->isVoidTy() ||
        last.size() != 1 || last.front().size() < 2)
      return;
    if (!host || hosted++ % kMostInFunction == 0 ||
        host->getFunctionType() != last.getFunctionType() ||
        host->getAttributes() != last.getAttributes()) {
      host = &last;
      return;
    }
    last.getArg(0)->replaceAllUsesWith(host->getArg(0));
    llvm::BasicBlock &body = last.front();
    host->front().splice(host->front().getTerminator()->getIterator(), &body,
                         body.begin(), body.getTerminator()->getIterator());
    last.eraseFromParent();
  }

  llvm::CallInst *link(StringRef ir) {
    llvm::SMDiagnostic error;
    std::unique_ptr<llvm::Module> other =
        llvm::parseAssemblyString(ir, error, context);
    if (!other)
      llvm::reportFatalUsageError("the probe is not valid LLVM IR");
    // Its asm is the same as the first's, if they are of one module.
    if (StringRef(module->getModuleInlineAsm())
            .contains(other->getModuleInlineAsm()))
      other->setModuleInlineAsm("");
    llvm::Function *probe = other->getFunction("__probe");
    for (llvm::GlobalValue &global : other->global_values())
      if (!global.getName().starts_with("llvm."))
        global.setName("__joint" + Twine(linkedCount++));
    lastProbe = probe->getName();
    llvm::CallInst *call = asmCallIn(*other);
    if (!linker)
      linker.emplace(*module);
    if (linker->linkInModule(std::move(other)))
      llvm::reportFatalUsageError("the probes cannot be linked");
    return call;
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
  std::map<std::pair<StringRef, StringRef>,
           std::pair<llvm::CallInst *, unsigned>>
      byShape;
  std::optional<llvm::Linker> linker;
  std::string lastProbe;
  /// The function that takes in the ops of later ones.
  llvm::Function *host = nullptr;
  unsigned hosted = 0;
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
             Compilation compilation(modules, send);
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

std::optional<std::string> assemblyOfAll(ArrayRef<StringRef> modules,
                                         const Target &target) {
  Forked child = runForked([&](SendToParent send) {
    send(Compilation(modules, send)
             .emit(target, /*assembles=*/false, llvm::CodeGenOptLevel::None));
  });
  return child.ending == Forked::Finished && child.messages.size() == 1
             ? std::optional(child.messages.front())
             : std::nullopt;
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
