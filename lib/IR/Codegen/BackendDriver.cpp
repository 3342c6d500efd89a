#include "Codegen/BackendDriver.h"

#include "Base/Limits.h"
#include "Base/UpstreamMessages.h"
#include "Codegen/TritonSetup.h"
#include "Target/NvptxStack.h"

#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"

namespace llvmlsp {
namespace {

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

BackendError errorOf(const llvm::DiagnosticInfo &info) {
  if (const auto *located = llvm::dyn_cast<llvm::DiagnosticInfoSrcMgr>(&info)) {
    const llvm::SMDiagnostic &error = located->getSMDiag();
    if (error.getFilename() != "<inline asm>")
      return {error.getMessage().str()};
    return {error.getMessage().str(), error.getLineContents().str(),
            static_cast<uint32_t>(error.getLineNo()),
            static_cast<uint32_t>(error.getColumnNo())};
  }
  std::string printed;
  llvm::raw_string_ostream out(printed);
  llvm::DiagnosticPrinterRawOStream printer(out);
  if (const auto *unsupported =
          llvm::dyn_cast<llvm::DiagnosticInfoUnsupported>(&info))
    out << unsupported->getMessage();
  else if (const auto *inAsm =
               llvm::dyn_cast<llvm::DiagnosticInfoInlineAsm>(&info))
    out << inAsm->getMsgStr();
  else
    info.print(printer);
  StringRef message = StringRef(printed).split('\n').first;
  return {upstream::withoutUnknownLocation(message).str()};
}

void relayError(const llvm::DiagnosticInfo *info, void *callback) {
  if (info->getSeverity() != llvm::DS_Error)
    return;
  auto onError = *static_cast<decltype(BackendListener::onError) *>(callback);
  if (!onError)
    llvm::reportFatalUsageError(Twine(errorOf(*info).message));
  ErrorOrigin origin;
  if (const auto *inAsm = llvm::dyn_cast<llvm::DiagnosticInfoInlineAsm>(info))
    origin = {inAsm->getLocCookie(), /*isInOperands=*/true};
  else if (const auto *inText =
               llvm::dyn_cast<llvm::DiagnosticInfoSrcMgr>(info))
    origin = {inText->getLocCookie()};
  BackendError error = errorOf(*info);
  if (std::optional<StringRef> name =
          upstream::undefinedSymbolIn(error.message))
    error.undefinedSymbol = name->str();
  onError(std::move(error), origin);
}

/// Tells a listener of the printer's steps.
class PrinterRelay : public llvm::AsmPrinterHandler {
public:
  PrinterRelay(const BackendListener &listener, llvm::raw_ostream &out)
      : listener(listener), out(out) {}

  void beginInstruction(const llvm::MachineInstr *instruction) override {
    current = instruction;
    begin = out.tell();
    if (listener.beforeInstruction)
      listener.beforeInstruction(*current);
  }
  void endInstruction() override {
    if (listener.afterInstruction)
      listener.afterInstruction(*current,
                                {begin, static_cast<Offset>(out.tell())});
  }
  void beginFunction(const llvm::MachineFunction *) override {}
  void endFunction(const llvm::MachineFunction *function) override {
    if (listener.afterFunction)
      listener.afterFunction(*function);
  }
  void endModule() override {}

private:
  const BackendListener &listener;
  llvm::raw_ostream &out;
  const llvm::MachineInstr *current = nullptr;
  Offset begin = 0;
};

/// NVPTX's backend would put such an `alloca` in local memory, and use that
/// address as one in the other space.
void refuseMisplacedStack(const llvm::Module &module) {
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
          slot && !slot->use_empty() &&
          !isNvptxStackSpace(slot->getAddressSpace()))
        llvm::reportFatalUsageError(
            "NVPTX cannot put an 'alloca' in address space " +
            Twine(slot->getAddressSpace()));
}

class BeforePrinter : public llvm::MachineFunctionPass {
public:
  explicit BeforePrinter(function_ref<void(llvm::MachineFunction &)> visit)
      : MachineFunctionPass(id), visit(visit) {}

  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

private:
  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    visit(function);
    return true;
  }

  static inline char id;
  function_ref<void(llvm::MachineFunction &)> visit;
};

/// A target makes its printer itself, and hands it only to the pass manager.
struct BackendPasses : llvm::legacy::PassManager {
  explicit BackendPasses(const BackendListener &listener)
      : listener(listener) {}

  void add(llvm::Pass *pass) override {
    if (upstream::isAssemblyPrinter(pass->getPassName())) {
      printer = static_cast<llvm::AsmPrinter *>(pass);
      if (listener.beforeFunction)
        PassManager::add(new BeforePrinter(listener.beforeFunction));
    }
    PassManager::add(pass);
  }

  const BackendListener &listener;
  llvm::AsmPrinter *printer = nullptr;
};

} // namespace

void setSrcloc(llvm::CallInst &statement, uint64_t srcloc) {
  llvm::LLVMContext &context = statement.getContext();
  llvm::Metadata *number = llvm::ConstantAsMetadata::get(
      llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), srcloc));
  statement.setMetadata("srcloc", llvm::MDNode::get(context, number));
}

uint64_t srclocOf(const llvm::MachineInstr &instruction) {
  const llvm::MDNode *node =
      instruction.isInlineAsm() ? instruction.getLocCookieMD() : nullptr;
  return node ? llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0))
                    ->getZExtValue()
              : 0;
}

llvm::Expected<BackendDriver> BackendDriver::create(const Target &target,
                                                    BackendOptions options) {
  llvm::Triple triple(llvm::Triple::normalize(target.triple));
  std::string error;
  const llvm::Target *backend =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (!backend)
    return llvm::createStringError("LLVM has no backend for the triple '" +
                                   target.triple + "'");

  llvm::TargetOptions settings;
  settings.MCOptions.AsmVerbose = true;
  settings.DisableIntegratedAS = !options.parsesInlineAsm;
  if (target.isTriton)
    setOptionsAsTritonDoes(settings, options.relocation);
  TritonFlags flags(target);
  return BackendDriver(
      target, std::unique_ptr<llvm::TargetMachine>(backend->createTargetMachine(
                  triple, target.cpu, target.features, settings,
                  options.relocation, /*CM=*/std::nullopt,
                  static_cast<llvm::CodeGenOptLevel>(options.optLevel))));
}

BackendDriver::BackendDriver(Target target,
                             std::unique_ptr<llvm::TargetMachine> machine)
    : ownTarget(std::move(target)), ownMachine(std::move(machine)) {}
BackendDriver::BackendDriver(BackendDriver &&) noexcept = default;
BackendDriver &BackendDriver::operator=(BackendDriver &&) noexcept = default;
BackendDriver::~BackendDriver() = default;

const llvm::TargetSubtargetInfo &BackendDriver::subtarget() const {
  llvm::LLVMContext context;
  llvm::Module module("", context);
  auto *type = llvm::FunctionType::get(llvm::Type::getVoidTy(context),
                                       /*isVarArg=*/false);
  return *ownMachine->getSubtargetImpl(*llvm::Function::Create(
      type, llvm::Function::ExternalLinkage, "f", module));
}

std::string
BackendDriver::printAssembly(llvm::Module &module,
                             const BackendListener &listener) const {
  llvm::SmallString<0> text;
  llvm::raw_svector_ostream out(text);
  emit(module, llvm::CodeGenFileType::AssemblyFile, out, listener);
  return std::string(text);
}

void BackendDriver::assemble(llvm::Module &module,
                             const BackendListener &listener) const {
  // AMDGPU's backend drops a function whose features its CPU lacks, in silence.
  // It may also replace one by another of the same name.
  std::vector<std::string> exported;
  if (ownMachine->getTargetTriple().isAMDGPU())
    for (const llvm::Function &function : module)
      if (!function.isDeclaration() && !function.isDiscardableIfUnused())
        exported.push_back(function.getName().str());
  ObjectSink out;
  emit(module,
       ownMachine->getTarget().hasMCAsmParser()
           ? llvm::CodeGenFileType::ObjectFile
           : llvm::CodeGenFileType::AssemblyFile,
       out, listener);
  if (!llvm::all_of(exported,
                    [&](StringRef name) { return module.getFunction(name); }))
    listener.onError({"the CPU lacks one of the function's features"}, {});
}

void BackendDriver::emit(llvm::Module &module, llvm::CodeGenFileType type,
                         llvm::raw_pwrite_stream &out,
                         const BackendListener &listener) const {
  module.setTargetTriple(ownMachine->getTargetTriple());
  module.setDataLayout(ownMachine->createDataLayout());
  if (module.getTargetTriple().isNVPTX())
    refuseMisplacedStack(module);
  TritonFlags flags(ownTarget);
  BackendPasses passes(listener);
  if (ownTarget.isTriton && markCalleesAsTritonDoes(module))
    passes.add(llvm::createAlwaysInlinerLegacyPass());
  // As in `llc`, the verifier stops code that the backend's own passes break.
  if (ownMachine->addPassesToEmitFile(passes, out, nullptr, type,
                                      /*DisableVerify=*/false) ||
      !passes.printer)
    llvm::reportFatalUsageError("this target has no assembly");

  passes.printer->addAsmPrinterHandler(
      std::make_unique<PrinterRelay>(listener, out));
  auto onError = listener.onError;
  llvm::LLVMContext &context = module.getContext();
  context.setDiagnosticHandlerCallBack(relayError, &onError);
  passes.run(module);
  context.setDiagnosticHandlerCallBack(nullptr);
}

} // namespace llvmlsp
