#include "Target/Compile.h"

#include "Target/Machine.h"
#include "Target/NoFileAccess.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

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

  void dropAsm() {
    asmCall->replaceAllUsesWith(llvm::PoisonValue::get(asmCall->getType()));
    asmCall->eraseFromParent();
  }

  void wrapAsm(StringRef marker) {
    const llvm::InlineAsm &old = statement();
    asmCall->setCalledOperand(llvm::InlineAsm::get(
        old.getFunctionType(), (marker + old.getAsmString() + marker).str(),
        old.getConstraintString(),
        /*hasSideEffects=*/true, old.isAlignStack(), old.getDialect()));
  }

  std::string emit(const Target &target, bool assembles) {
    llvm::TargetOptions options;
    options.DisableIntegratedAS = !assembles;
    std::unique_ptr<llvm::TargetMachine> machine = llvm::cantFail(
        retarget(*module, target, llvm::CodeGenOptLevel::Default, options));
    // Whether a value is the same in all lanes cannot be known from one op.
    if (machine->getTargetTriple().isAMDGPU())
      for (llvm::Function &function : *module)
        for (llvm::Argument &argument : function.args())
          if (!function.isDeclaration())
            argument.addAttr(llvm::Attribute::InReg);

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
    passes.run(*module);
    return output.str().str();
  }

private:
  const llvm::InlineAsm &statement() const {
    return *llvm::cast<llvm::InlineAsm>(asmCall->getCalledOperand());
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
  llvm::CallInst *asmCall = nullptr;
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
    compiled.errors.push_back(
        {StringRef(child.reason).split('\n').first.str()});
  else
    compiled.ending = Forked::Finished;
  return compiled;
}

} // namespace

CompileResult tryCompiling(StringRef ir, const Target &target) {
  return resultOf(runForked([&](SendToParent send) {
    Compilation(ir, send).emit(target, /*assembles=*/true);
  }));
}

CompileResult tryCompilingWithoutAsm(StringRef ir, const Target &target) {
  return resultOf(runForked([&](SendToParent send) {
    Compilation compilation(ir, send);
    compilation.dropAsm();
    compilation.emit(target, /*assembles=*/true);
  }));
}

std::optional<std::string> expandAsm(StringRef ir, const Target &target) {
  constexpr StringRef kMarker = "<mlir-llvm-lsp>";
  Forked child = runForked([&](SendToParent send) {
    Compilation compilation(ir, send);
    compilation.wrapAsm(kMarker);
    send(compilation.emit(target, /*assembles=*/false));
  });
  // Any other message is an error.
  if (child.ending != Forked::Finished || child.messages.size() != 1)
    return std::nullopt;
  return StringRef(child.messages.front())
      .split(kMarker)
      .second.rsplit(kMarker)
      .first.str();
}

} // namespace llvmlsp
