#include "Parse/Errors.h"
#include "Parse/SliceParser.h"
#include "Queries/Answers.h"

namespace llvmlsp {

using namespace mlir;

ValueTypes answer(const ValueTypesQuery &query, Toolchain &toolchain) {
  SliceParser parser(query.slice, toolchain);
  ParsedSlice::Outcome outcome = parser.parse();
  while (std::holds_alternative<ParseError>(outcome)) {
    if (!parser.leaveOut(std::get<ParseError>(outcome)))
      return {};
    outcome = parser.parse();
  }
  const ParsedSlice &parsed = *std::get<std::unique_ptr<ParsedSlice>>(outcome);

  ValueTypes result;
  DenseMap<Type, uint32_t> indices;
  auto add = [&](SMRange name, Type type) {
    if (!name.isValid() || isa<NoneType>(type))
      return;
    auto [entry, isNew] = indices.try_emplace(type, result.types.size());
    if (isNew)
      result.types.push_back(printed(type));
    result.entries.push_back({parsed.toRange(name).begin, entry->second});
  };
  for (const auto &block : parsed.state().getBlockDefs())
    for (auto [index, argument] : llvm::enumerate(block.arguments))
      if (argument.loc.isValid())
        add(argument.loc, block.block->getArgument(index).getType());
  for (const auto &op : parsed.state().getOpDefs()) {
    unsigned end = op.op->getNumResults();
    for (const auto &group : llvm::reverse(op.resultGroups)) {
      ResultRange results =
          op.op->getResults().slice(group.startIndex, end - group.startIndex);
      end = group.startIndex;
      // What a stand-in defines is written only where it is used.
      if (parsed.isWritten(op.op))
        for (Type type : results.getTypes())
          add(group.definition.loc, type);
      else if (results.size() == 1)
        for (SMRange use : group.definition.uses)
          add(use, results.front().getType());
    }
  }
  return result;
}

} // namespace llvmlsp
