#include "Asm/Assembler.h"

#include "Syntax/AsmStrings.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {
namespace {

/// Keeps the instructions of the section that the statement starts in.
class Recorder : public llvm::MCStreamer {
public:
  explicit Recorder(llvm::MCContext &context) : MCStreamer(context) {}

  ParsedAsm code;
  llvm::MCSectionSubPair home;

  bool isHome() const { return getCurrentSection() == home; }

  void emitInstruction(const llvm::MCInst &instruction,
                       const llvm::MCSubtargetInfo &) override {
    if (isHome())
      code.instructions.push_back(instruction);
    else
      code.isAllInstructions = false;
  }
  void emitBytes(StringRef) override { code.isAllInstructions &= !isHome(); }
  void emitValueImpl(const llvm::MCExpr *, unsigned, llvm::SMLoc) override {
    emitBytes("");
  }
  void emitFill(const llvm::MCExpr &, uint64_t, llvm::SMLoc) override {
    emitBytes("");
  }
  void emitFill(const llvm::MCExpr &, int64_t, int64_t, llvm::SMLoc) override {
    emitBytes("");
  }
  void emitLabel(llvm::MCSymbol *symbol, llvm::SMLoc place) override {
    MCStreamer::emitLabel(symbol, place);
    if (isHome())
      code.labels[symbol] = code.instructions.size();
  }
  bool emitSymbolAttribute(llvm::MCSymbol *, llvm::MCSymbolAttr) override {
    return true;
  }
  void emitCommonSymbol(llvm::MCSymbol *, uint64_t, llvm::Align) override {}
};

/// One run of the assembler's parser.
struct Parse {
  Parse(const llvm::TargetMachine &machine, StringRef text, bool isIntel)
      : Parse(machine, machine.getTargetCPU(), machine.getTargetFeatureString(),
              text, isIntel) {}
  Parse(const llvm::TargetMachine &machine, StringRef cpu, StringRef features,
        StringRef text, bool isIntel)
      : subtarget(machine.getTarget().createMCSubtargetInfo(
            machine.getTargetTriple(), cpu, features)),
        context(machine.getTargetTriple(), machine.getMCAsmInfo(),
                machine.getMCRegisterInfo(), subtarget.get(), &sources,
                &machine.Options.MCOptions),
        files(
            machine.getTarget().createMCObjectFileInfo(context, /*PIC=*/false)),
        recorder(context) {
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text), {});
    sources.setDiagHandler(
        [](const llvm::SMDiagnostic &diagnostic, void *self) {
          static_cast<Parse *>(self)->note(diagnostic);
        },
        this);
    context.setDiagnosticHandler([this](const llvm::SMDiagnostic &diagnostic,
                                        auto &&...) { note(diagnostic); });
    context.setObjectFileInfo(files.get());
    machine.getTarget().createNullTargetStreamer(recorder);
    recorder.initSections(/*NoExecStack=*/false, *subtarget);
    recorder.home = recorder.getCurrentSection();
    recorder.code.text = sources.getMemoryBuffer(1)->getBuffer();
    parser.reset(llvm::createMCAsmParser(sources, context, recorder,
                                         *machine.getMCAsmInfo()));
    if (isIntel)
      parser->setAssemblerDialect(1);
    own.reset(machine.getTarget().createMCAsmParser(*subtarget, *parser,
                                                    *machine.getMCInstrInfo(),
                                                    machine.Options.MCOptions));
    parser->setTargetParser(*own);
  }

  bool run() {
    return !parser->Run(/*NoInitialTextSection=*/true, /*NoFinalize=*/true);
  }

  void note(const llvm::SMDiagnostic &diagnostic) {
    if (auto line = static_cast<size_t>(diagnostic.getLineNo() - 1);
        diagnostic.getKind() == llvm::SourceMgr::DK_Error &&
        line < errorsByLine.size())
      errorsByLine[line] += diagnostic.getMessage();
  }

  /// This is empty unless the caller wants the errors.
  std::vector<std::string> errorsByLine;
  llvm::SourceMgr sources;
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget;
  llvm::MCContext context;
  std::unique_ptr<llvm::MCObjectFileInfo> files;
  Recorder recorder;
  std::unique_ptr<llvm::MCAsmParser> parser;
  std::unique_ptr<llvm::MCTargetAsmParser> own;
};

} // namespace

void parseAsm(const llvm::TargetMachine &machine, StringRef text, bool isIntel,
              function_ref<void(const ParsedAsm &)> use) {
  if (!machine.getTarget().hasMCAsmParser())
    return;
  Parse parse(machine, (text + "\n").str(), isIntel);
  // Arm's parser hands these to a streamer of its own.
  parse.recorder.code.isAllInstructions = !text.contains_insensitive(".inst");
  if (parse.run())
    use(parse.recorder.code);
}

llvm::MCRegister registerNamed(const llvm::TargetMachine &machine,
                               StringRef word, bool isIntel) {
  if (!machine.getTarget().hasMCAsmParser())
    return {};
  Parse parse(machine, word, isIntel);
  parse.parser->Lex();
  llvm::MCRegister found;
  llvm::SMLoc begin, end;
  return parse.own->tryParseRegister(found, begin, end).isSuccess()
             ? found
             : llvm::MCRegister();
}

std::vector<std::string> errorsOnLines(const llvm::TargetMachine &machine,
                                       const Target &target,
                                       ArrayRef<StringRef> lines,
                                       bool isIntel) {
  assert(machine.getTarget().hasMCAsmParser());
  Parse parse(machine, target.cpu, target.features,
              llvm::join(lines, "\n") + "\n", isIntel);
  parse.errorsByLine.resize(lines.size());
  parse.run();
  return std::move(parse.errorsByLine);
}

std::vector<StringRef> mnemonicsOf(const llvm::Triple &triple) {
  std::string error;
  const llvm::Target &target =
      *llvm::TargetRegistry::lookupTarget(triple, error);
  std::unique_ptr<llvm::MCRegisterInfo> registers(
      target.createMCRegInfo(triple));
  std::unique_ptr<llvm::MCInstrInfo> instructions(target.createMCInstrInfo());
  llvm::MCTargetOptions options;
  std::unique_ptr<llvm::MCAsmInfo> syntax(
      target.createMCAsmInfo(*registers, triple, options));
  llvm::SetVector<StringRef, std::vector<StringRef>> found;
  // The second variant, where there is one, is Intel's or Apple's.
  for (unsigned variant : {0, 1}) {
    std::unique_ptr<llvm::MCInstPrinter> printer(target.createMCInstPrinter(
        triple, variant, *syntax, *instructions, *registers));
    llvm::MCInst instruction;
    for (unsigned opcode = 0; printer && opcode < instructions->getNumOpcodes();
         ++opcode) {
      instruction.setOpcode(opcode);
      found.insert(StringRef(printer->getMnemonic(instruction).first)
                       .take_while(isAsmWordChar));
    }
  }
  return found.takeVector();
}

} // namespace llvmlsp
