// Each global and instruction is compared with its counterpart. Attributes and
// metadata can be enumerated. All else is found in what LLVM prints, so a
// property that a later LLVM gains needs no code here.
#include "Import/Losses.h"

#include "Import/Harmless.h"
#include "Import/MetadataContents.h"
#include "Import/PrintedModule.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvmlsp {

using namespace llvm;

namespace {

constexpr StringLiteral kDebugInfo = "some debug information";

std::string nounFor(const Value &value) {
  if (const auto *call = dyn_cast<CallBase>(&value)) {
    if (call->isInlineAsm())
      return "inline assembly";
    if (Intrinsic::ID intrinsic = call->getIntrinsicID())
      return ("'" + Intrinsic::getBaseName(intrinsic) + "'").str();
  }
  if (const auto *instruction = dyn_cast<Instruction>(&value))
    return "'" + std::string(instruction->getOpcodeName()) + "'";
  // A list such as that of the constructors.
  if (value.getName().starts_with("llvm."))
    return ("'@" + value.getName() + "'").str();
  return isa<Function>(value)      ? "a function"
         : isa<GlobalAlias>(value) ? "an alias"
         : isa<GlobalIFunc>(value) ? "an ifunc"
                                   : "a global";
}

AttributeList attributesOf(const Value &value) {
  if (const auto *call = dyn_cast<CallBase>(&value))
    return call->getAttributes();
  if (const auto *function = dyn_cast<Function>(&value))
    return function->getAttributes();
  const auto *variable = dyn_cast<GlobalVariable>(&value);
  return variable ? variable->getAttributesAsList(AttributeList::FunctionIndex)
                  : AttributeList();
}

StringRef nameOf(Attribute attribute) {
  return attribute.isStringAttribute()
             ? attribute.getKindAsString()
             : Attribute::getNameFromAttrKind(attribute.getKindAsEnum());
}

/// A struct that has no name is printed by its address.
std::string spellingOf(Attribute attribute) {
  return attribute.isTypeAttribute() ? nameOf(attribute).str()
                                     : attribute.getAsString();
}

using Attachments = MapVector<StringRef, SmallVector<const MDNode *, 1>>;

/// `kinds` are the names of the kinds of metadata in the value's context.
Attachments attachmentsOf(const Value &value, ArrayRef<StringRef> kinds) {
  SmallVector<std::pair<unsigned, MDNode *>> all;
  if (const auto *instruction = dyn_cast<Instruction>(&value))
    instruction->getAllMetadata(all);
  else if (const auto *global = dyn_cast<GlobalObject>(&value))
    global->getAllMetadata(all);
  Attachments attachments;
  for (auto [kind, node] : all)
    attachments[kinds[kind]].push_back(node);
  return attachments;
}

/// Returns `constant` in the form that the translator's folder gives it.
Constant *folded(Constant *constant, const DataLayout &layout) {
  if (!isa<ConstantStruct, ConstantArray>(constant))
    return ConstantFoldConstant(constant, layout);
  SmallVector<Constant *> elements;
  for (Value *element : constant->operands())
    elements.push_back(folded(cast<Constant>(element), layout));
  if (auto *type = dyn_cast<StructType>(constant->getType()))
    return ConstantStruct::get(type, elements);
  return ConstantArray::get(cast<ArrayType>(constant->getType()), elements);
}

/// Leaves what is to be compared as text.
void prepareToPrint(User &user, const DataLayout &layout) {
  if (auto *call = dyn_cast<CallBase>(&user))
    call->setAttributes({});
  else if (auto *function = dyn_cast<Function>(&user))
    function->setAttributes({});
  for (Use &operand : user.operands())
    if (auto *constant = dyn_cast_if_present<Constant>(operand.get()))
      operand.set(folded(constant, layout));
}

/// Whether the data layout of `module` says what `part` of a layout says,
/// perhaps in other words.
bool implies(const Module &module, StringRef part) {
  const DataLayout &layout = module.getDataLayout();
  StringRef text = module.getDataLayoutStr();
  if (is_contained(split(text, '-'), part))
    return true;
  std::optional<DataLayout> extended = expectedToOptional(
      DataLayout::parse((text + (text.empty() ? "" : "-") + part).str()));
  // Many targets spell out the alignment that a vector would have anyway.
  if (unsigned bits = 0;
      extended && part.consume_front("v") && !part.consumeInteger(10, bits)) {
    Type *vector =
        FixedVectorType::get(Type::getInt1Ty(module.getContext()), bits);
    return extended->getABITypeAlign(vector) ==
               layout.getABITypeAlign(vector) &&
           extended->getPrefTypeAlign(vector) ==
               layout.getPrefTypeAlign(vector);
  }
  return extended == layout;
}

class LossFinder {
public:
  LossFinder(Module &original, RoundTrip &roundTrip)
      : original(original), result(*roundTrip.module),
        counterparts(roundTrip.counterparts) {
    original.getMDKindNames(originalKinds);
    result.getMDKindNames(resultKinds);
  }

  Losses find() && {
    compareHeaders();
    compareNamedMetadata();
    if (!keepsDebugInfo(original, result))
      losses.harmless.emplace(kDebugInfo);
    for (GlobalValue &global : original.global_values())
      pairGlobal(global);
    for (auto [before, after] : pairs) {
      compareAttributes(*before, *after);
      compareMetadata(*before, *after);
    }

    StripDebugInfo(original);
    StripDebugInfo(result);
    for (auto [before, after] : pairs)
      for (User *user : {before, after})
        prepareToPrint(*user, result.getDataLayout());
    PrintedModule printedBefore(original), printedAfter(result);
    for (auto [before, after] : pairs)
      compareWords(*before, printedBefore.wordsOf(*before),
                   printedAfter.wordsOf(*after));
    return std::move(losses);
  }

private:
  void addHarmful(const Twine &what, const Value *place = nullptr) {
    auto [index, isNew] =
        indices.try_emplace(what.str(), losses.harmful.size());
    if (isNew)
      losses.harmful.push_back({what.str(), place});
    ++losses.harmful[index->second].count;
  }

  void compareHeaders() {
    if (!original.getSourceFileName().empty() &&
        original.getSourceFileName() != result.getSourceFileName())
      losses.harmless.emplace("source_filename");
    if (original.getTargetTriple().str() != result.getTargetTriple().str())
      addHarmful("the target triple");
    if (original.getModuleInlineAsm() != result.getModuleInlineAsm())
      addHarmful("some of the module's assembly");

    SmallVector<StringRef> lost;
    for (StringRef part : split(original.getDataLayoutStr(), '-'))
      if (!part.empty() && !implies(result, part))
        lost.push_back(part);
    if (!lost.empty())
      addHarmful("'" + join(lost, "-") + "' in the data layout");
  }

  void compareNamedMetadata() {
    auto nodesOf = [](const NamedMDNode &named) {
      return to_vector_of<const MDNode *>(named.operands());
    };
    for (const NamedMDNode &before : original.named_metadata()) {
      StringRef name = before.getName();
      const NamedMDNode *after = result.getNamedMetadata(name);
      if (&before == original.getModuleFlagsMetadata() ||
          name == "llvm.dbg.cu" || before.getNumOperands() == 0 ||
          (after && keepsContents(nodesOf(before), nodesOf(*after))))
        continue;
      if (isHarmlessMetadata(name, nullptr))
        losses.harmless.insert(("!" + name).str());
      else
        addHarmful(Twine(after ? "a part of " : "") + "the named metadata '!" +
                   name + "'");
    }

    if (const NamedMDNode *flags = original.getModuleFlagsMetadata()) {
      auto keyOf = [](const MDNode *flag) {
        return cast<MDString>(flag->getOperand(1))->getString();
      };
      const NamedMDNode *kept = result.getOrInsertModuleFlagsMetadata();
      for (const MDNode *before : flags->operands())
        if (none_of(kept->operands(), [&](const MDNode *after) {
              return keyOf(after) == keyOf(before) &&
                     keepsContents(before, after);
            }))
          addHarmful("the module flag '" + keyOf(before) + "'");
    }
  }

  void pair(User &before) {
    auto found = counterparts.find(&before);
    if (found == counterparts.end())
      addHarmful(nounFor(before) + " altogether", &before);
    else if (found->second)
      pairs.emplace_back(&before, cast<User>(found->second));
  }

  void pairGlobal(GlobalValue &global) {
    auto *function = dyn_cast<Function>(&global);
    // The declaration of an intrinsic comes from LLVM, not from the text.
    if (function && function->getIntrinsicID())
      return;
    pair(global);
    if (!function || function->isDeclaration())
      return;
    // Nothing is lost with a block that cannot run.
    SmallPtrSet<BasicBlock *, 32> reachable(from_range,
                                            depth_first(&function->front()));
    for (BasicBlock &block : *function) {
      if (!reachable.contains(&block))
        continue;
      for (PHINode &phi : block.phis())
        phi.removeIncomingValueIf([&](unsigned index) {
          return !reachable.contains(phi.getIncomingBlock(index));
        });
      for (Instruction &instruction : block)
        pair(instruction);
    }
  }

  void compareAttributes(const Value &before, const Value &after) {
    AttributeList attributes = attributesOf(before);
    // A call also has the attributes of its callee.
    const auto *call = dyn_cast<CallBase>(&after);
    const Function *callee = call ? call->getCalledFunction() : nullptr;
    std::array kept = {attributesOf(after),
                       callee ? callee->getAttributes() : AttributeList()};
    for (unsigned index : attributes.indexes())
      for (Attribute attribute : attributes.getAttributes(index)) {
        std::string spelling = spellingOf(attribute);
        if (any_of(kept, [&](AttributeList list) {
              Attribute other =
                  attribute.isStringAttribute()
                      ? list.getAttributeAtIndex(index, nameOf(attribute))
                      : list.getAttributeAtIndex(index,
                                                 attribute.getKindAsEnum());
              return other.isValid() && spellingOf(other) == spelling;
            }))
          continue;
        StringRef part = index == AttributeList::FunctionIndex ? ""
                         : index == AttributeList::ReturnIndex
                             ? "the result of "
                             : "an argument of ";
        if (isHarmlessToDrop(attribute))
          losses.harmless.emplace(nameOf(attribute));
        else
          addHarmful("'" + spelling + "' on " + part + nounFor(before),
                     &before);
      }
  }

  void compareMetadata(const Value &before, const Value &after) {
    Attachments kept = attachmentsOf(after, resultKinds);
    for (const auto &[kind, nodes] : attachmentsOf(before, originalKinds)) {
      std::string name = ("!" + kind).str();
      if (kind == "dbg" || kind == "DIAssignID") {
        if (!kept.contains(kind))
          losses.harmless.emplace(kDebugInfo);
        continue;
      }
      if (kept.contains(kind) && keepsContentsOnce(nodes, kept[kind]))
        continue;
      if (isHarmlessMetadata(kind, &before))
        losses.harmless.insert(name);
      else
        addHarmful(Twine(kept.contains(kind) ? "a part of '" : "'") + name +
                       "' metadata on " + nounFor(before),
                   &before);
    }
  }

  /// Thousands of instructions may share one deep tree, such as that of TBAA.
  bool keepsContentsOnce(ArrayRef<const MDNode *> before,
                         ArrayRef<const MDNode *> after) {
    if (before.size() != 1 || after.size() != 1)
      return keepsContents(before, after);
    auto [entry, isNew] = verdicts.try_emplace({before[0], after[0]});
    if (isNew)
      entry->second = keepsContents(before, after);
    return entry->second;
  }

  void compareWords(const Value &place, ArrayRef<IrWord> before,
                    ArrayRef<IrWord> after) {
    StringMap<size_t> kept;
    for (const IrWord &word : after)
      ++kept[word.text];
    auto takeIfKept = [&](const IrWord &word) {
      // The constant indices of a GEP come back as `i32`.
      if (word.kind == lltok::Type && isa<GetElementPtrInst>(place))
        return true;
      size_t &left = kept[word.text];
      // Several edges from one block to a phi may become one.
      if (left == 0 || isa<PHINode>(place))
        return left > 0;
      --left;
      return true;
    };

    // A keyword is named with a lost literal that follows it, as in `align 8`
    // or `prefix i32 1`.
    // A global may lose any number of other literals, so only one is named.
    SmallVector<std::string> phrases;
    bool followsLostKeyword = false, hasNamedLiteral = false;
    for (const IrWord &word : before) {
      bool isArgument = std::exchange(followsLostKeyword, false);
      if (takeIfKept(word))
        continue;
      if (StringRef name = StringRef(word.text).split('(').first;
          word.isKeyword() && isHarmlessKeyword(name)) {
        losses.harmless.emplace(name);
      } else if (word.isKeyword()) {
        phrases.push_back(word.text);
        followsLostKeyword = true;
      } else if (isArgument) {
        phrases.back() += " " + word.text;
        followsLostKeyword = word.kind == lltok::Type;
      } else if (!std::exchange(hasNamedLiteral, true)) {
        phrases.push_back(word.text);
      }
    }
    constexpr size_t kLongestPhrase = 80;
    for (StringRef phrase : phrases)
      addHarmful("'" + phrase.take_front(kLongestPhrase) +
                     (phrase.size() > kLongestPhrase ? "...' on " : "' on ") +
                     nounFor(place),
                 &place);
  }

  Module &original, &result;
  const DenseMap<const Value *, Value *> &counterparts;
  SmallVector<StringRef> originalKinds, resultKinds;
  std::vector<std::pair<User *, User *>> pairs;
  DenseMap<std::pair<const MDNode *, const MDNode *>, bool> verdicts;
  Losses losses;
  /// The index in `losses.harmful` of each kind of loss.
  StringMap<size_t> indices;
};

} // namespace

Losses findLosses(Module &original, RoundTrip &roundTrip) {
  return LossFinder(original, roundTrip).find();
}

} // namespace llvmlsp
