#include "Import/MetadataContents.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

#include <set>

namespace llvmlsp {

using namespace llvm;

namespace {

struct MetadataLeaves {
  std::set<std::string> values;
  /// A kind of debug node, and the index of an operand that one of them has.
  DenseSet<std::pair<unsigned, unsigned>> fields;

  bool areAllIn(const MetadataLeaves &other) const {
    return std::ranges::includes(other.values, values) &&
           set_is_subset(fields, other.fields);
  }
};

std::string spellingOf(const Constant &constant) {
  // The width of a number may change on the way.
  if (const auto *number = dyn_cast<ConstantInt>(&constant))
    return toString(number->getValue(), 10, /*Signed=*/false);
  std::string text;
  raw_string_ostream out(text);
  constant.printAsOperand(out);
  return text;
}

MetadataLeaves leavesOf(ArrayRef<const MDNode *> roots,
                        function_ref<bool(const MDNode *)> isWanted) {
  MetadataLeaves leaves;
  SetVector<const MDNode *> nodes(roots.begin(), roots.end());
  for (size_t next = 0; next < nodes.size(); ++next) {
    const MDNode *node = nodes[next];
    if (!node || !isWanted(node))
      continue;
    for (auto [index, operand] : enumerate(node->operands())) {
      if (!operand)
        continue;
      if (!isa<MDTuple>(node))
        leaves.fields.insert({node->getMetadataID(), index});
      if (const auto *inner = dyn_cast<MDNode>(operand))
        nodes.insert(inner);
      else if (const auto *string = dyn_cast<MDString>(operand))
        leaves.values.insert(("!" + string->getString()).str());
      else if (const auto *constant = dyn_cast<ConstantAsMetadata>(operand))
        leaves.values.insert(spellingOf(*constant->getValue()));
    }
  }
  return leaves;
}

/// Returns the number of debug records too.
std::pair<MetadataLeaves, size_t> debugInfoOf(const Module &module) {
  std::vector<const MDNode *> roots;
  size_t records = 0;
  append_range(roots, module.debug_compile_units());
  for (const GlobalObject &global : module.global_objects()) {
    SmallVector<MDNode *> attached;
    global.getMetadata(LLVMContext::MD_dbg, attached);
    append_range(roots, attached);
  }
  for (const Function &function : module)
    for (const Instruction &instruction : instructions(function)) {
      roots.push_back(instruction.getDebugLoc().get());
      for (const DbgRecord &record : instruction.getDbgRecordRange()) {
        ++records;
        if (const auto *variable = dyn_cast<DbgVariableRecord>(&record))
          roots.push_back(variable->getRawVariable());
      }
    }
  return {leavesOf(roots, [](const MDNode *) { return true; }), records};
}

} // namespace

bool keepsContents(ArrayRef<const MDNode *> before,
                   ArrayRef<const MDNode *> after) {
  auto isPlain = [](const MDNode *node) { return isa<MDTuple>(node); };
  return leavesOf(before, isPlain).areAllIn(leavesOf(after, isPlain));
}

bool keepsDebugInfo(const Module &before, const Module &after) {
  auto [oldLeaves, oldRecords] = debugInfoOf(before);
  auto [newLeaves, newRecords] = debugInfoOf(after);
  return oldRecords <= newRecords && oldLeaves.areAllIn(newLeaves);
}

} // namespace llvmlsp
