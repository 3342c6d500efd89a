// The importer reorders blocks and rebuilds constants, so instructions cannot
// be paired up. Instead, both modules are reduced to facts, which are counted.
#include "Translate/ImportLosses.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace llvmlsp {

using namespace llvm;

namespace {

/// `owner` is the global that the fact is about or inside.
using FactVisitor = function_ref<void(StringRef owner, const std::string &fact,
                                      const Value *place)>;

/// The fast-math, wrapping and other flags that an instruction is printed with.
SmallVector<std::string> flagsOf(const Instruction &instruction) {
  SmallVector<std::string> flags;
  auto add = [&](bool isSet, StringRef flag) {
    if (isSet)
      flags.push_back(flag.str());
  };
  if (isa<OverflowingBinaryOperator, TruncInst>(instruction)) {
    add(instruction.hasNoUnsignedWrap(), "nuw");
    add(instruction.hasNoSignedWrap(), "nsw");
  }
  add(isa<PossiblyExactOperator>(instruction) && instruction.isExact(),
      "exact");
  add(isa<PossiblyNonNegInst>(instruction) && instruction.hasNonNeg(), "nneg");
  add(instruction.isVolatile(), "volatile");
  if (const auto *disjunction = dyn_cast<PossiblyDisjointInst>(&instruction))
    add(disjunction->isDisjoint(), "disjoint");
  if (const auto *comparison = dyn_cast<ICmpInst>(&instruction))
    add(comparison->hasSameSign(), "samesign");
  if (isa<FPMathOperator>(instruction)) {
    std::string printed;
    raw_string_ostream(printed) << instruction.getFastMathFlags();
    add(!printed.empty(), StringRef(printed).trim());
  }
  return flags;
}

class FactWalker {
public:
  FactWalker(const Module &module, FactVisitor visit)
      : module(module), visit(visit) {
    module.getMDKindNames(metadataKinds);
  }

  void walk() {
    for (const NamedMDNode &node : module.named_metadata())
      if (&node != module.getModuleFlagsMetadata())
        add("the named metadata '!" + node.getName() + "'");
    SmallVector<Module::ModuleFlagEntry> flags;
    module.getModuleFlagsMetadata(flags);
    for (const Module::ModuleFlagEntry &flag : flags)
      add("the module flag '" + flag.Key->getString() + "'");
    for (const GlobalVariable &variable : module.globals())
      walkVariable(variable);
    // An intrinsic's attributes come from LLVM, not from the text.
    for (const Function &function : module)
      if (!function.isIntrinsic())
        walkFunction(function);
  }

private:
  void add(const Twine &fact) { visit(owner, fact.str(), place); }

  void enter(const GlobalObject &global, StringRef noun) {
    // The importer gives names to the nameless.
    owner = global.getName().starts_with("mlir.llvm.nameless_global")
                ? ""
                : global.getName();
    place = &global;
    SmallVector<std::pair<unsigned, MDNode *>> metadata;
    global.getAllMetadata(metadata);
    addMetadata(metadata, noun);
    if (global.hasSection())
      add("the section of " + noun);
    if (global.hasPartition())
      add("the partition of " + noun);
    if (global.hasDLLImportStorageClass() || global.hasDLLExportStorageClass())
      add("the DLL storage class of " + noun);
    if (global.hasSanitizerMetadata())
      add("the sanitizer flags of " + noun);
  }

  void walkVariable(const GlobalVariable &variable) {
    enter(variable, "a global");
    addAttributes(variable.getAttributes(), "a global");
    if (variable.getThreadLocalMode() > GlobalValue::GeneralDynamicTLSModel)
      add("the thread-local model of a global");
    if (variable.getCodeModel())
      add("the code model of a global");
  }

  void walkFunction(const Function &function) {
    enter(function, "a function");
    addAttributes(function.getAttributes(), "a function");
    if (function.hasPrefixData())
      add("the prefix data of a function");
    if (function.hasPrologueData())
      add("the prologue data of a function");
    if (function.isDeclaration())
      return;
    // Nothing is lost with a block that cannot run.
    df_iterator_default_set<const BasicBlock *> reachable;
    for ([[maybe_unused]] const BasicBlock *block :
         depth_first_ext(&function, reachable)) {
    }
    for (const BasicBlock &block : function)
      if (reachable.contains(&block))
        for (const Instruction &instruction : block)
          walkInstruction(instruction);
  }

  void walkInstruction(const Instruction &instruction) {
    // The translator folds these away, flags and all.
    if (!instruction.mayReadOrWriteMemory() &&
        !isa<CallBase, AllocaInst>(instruction) &&
        !instruction.isTerminator() &&
        all_of(instruction.operands(), IsaPred<Constant>))
      return;
    place = &instruction;
    const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    StringRef name = intrinsic && intrinsic->getIntrinsicID()
                         ? Intrinsic::getBaseName(intrinsic->getIntrinsicID())
                         : instruction.getOpcodeName();
    std::string noun = ("'" + name + "'").str();
    SmallVector<std::pair<unsigned, MDNode *>> metadata;
    instruction.getAllMetadataOtherThanDebugLoc(metadata);
    addMetadata(metadata, noun);
    for (const std::string &flag : flagsOf(instruction))
      add("'" + Twine(flag) + "' on " + noun);
    if (const auto *call = dyn_cast<CallBase>(&instruction))
      addAttributes(call->getAttributes(), noun);
  }

  void addMetadata(ArrayRef<std::pair<unsigned, MDNode *>> metadata,
                   StringRef noun) {
    for (unsigned kind : make_first_range(metadata))
      add("'!" + metadataKinds[kind] + "' metadata on " + noun);
  }

  void addAttributes(AttributeList attributes, StringRef noun) {
    for (unsigned index : attributes.indexes()) {
      StringRef part = index == AttributeList::FunctionIndex ? ""
                       : index == AttributeList::ReturnIndex
                           ? "the result of "
                           : "an argument of ";
      addAttributes(attributes.getAttributes(index), (part + noun).str());
    }
  }

  void addAttributes(AttributeSet attributes, StringRef noun) {
    // A struct may come back under another name, and byte ranges differ for
    // every argument.
    for (Attribute attribute : attributes)
      add("'" +
          (attribute.isTypeAttribute() ||
                   attribute.isConstantRangeListAttribute()
               ? Attribute::getNameFromAttrKind(attribute.getKindAsEnum()).str()
               : attribute.getAsString()) +
          "' on " + noun);
  }

  const Module &module;
  FactVisitor visit;
  SmallVector<StringRef> metadataKinds;
  StringRef owner;
  const Value *place = nullptr;
};

} // namespace

std::vector<Loss> findLosses(const Module &original, const Module &roundTrip) {
  StringMap<StringMap<size_t>> kept;
  FactWalker(roundTrip, [&](StringRef owner, const std::string &fact,
                            const Value *) {
    ++kept[owner][fact];
  }).walk();

  std::vector<Loss> losses;
  StringMap<size_t> indices;
  FactWalker(original, [&](StringRef owner, const std::string &fact,
                           const Value *place) {
    if (size_t &left = kept[owner][fact]; left > 0) {
      --left;
      return;
    }
    auto [index, isNew] = indices.try_emplace(fact, losses.size());
    if (isNew)
      losses.push_back({fact, place});
    ++losses[index->second].count;
  }).walk();
  return losses;
}

} // namespace llvmlsp
