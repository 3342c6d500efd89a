// The instructions that have no form in LLVM IR. Other folders implement them.

#include "Run/Ptx/Lowering.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace llvmlsp::run {

using namespace llvm;

static bool hasDestination(PtxLowering &ptx) {
  if (!ptx.hasOperand() || ptx.instruction.has("wait_group") ||
      ptx.instruction.has("dealloc") ||
      is_contained({"nanosleep", "stackrestore"}, ptx.mnemonic))
    return false;
  const PtxTerm &first = ptx.instruction.terms.front();
  return first.kind != PtxTerm::Address && !ptx.integerOf(first);
}

static void flatten(const PtxTerm &term,
                    SmallVectorImpl<const PtxTerm *> &flat) {
  if (term.kind != PtxTerm::List && term.kind != PtxTerm::Pair)
    return flat.push_back(&term);
  for (const PtxTerm &part : term.parts)
    flatten(part, flat);
}

void lowerPtxToCall(PtxLowering &ptx) {
  SmallVector<const PtxTerm *> destinations, sources;
  if (hasDestination(ptx))
    flatten(ptx.takeOperand(), destinations);
  erase_if(destinations,
           [](const PtxTerm *each) { return each->kind == PtxTerm::Sink; });
  if (ptx.mnemonic == "wgmma")
    sources = destinations;
  while (ptx.hasOperand())
    flatten(ptx.takeOperand(), sources);

  SmallVector<StringRef, 2> spaces = ptx.instruction.spaces();
  SmallVector<Value *> arguments;
  for (size_t addresses = 0; const PtxTerm *source : sources) {
    if (source->kind != PtxTerm::Address) {
      arguments.push_back(ptx.read(*source));
      continue;
    }
    arguments.push_back(ptx.pointerTo(
        *source, addresses < spaces.size() ? spaces[addresses] : ""));
    ++addresses;
    SmallVector<const PtxTerm *> coordinates;
    for (const PtxTerm &part : drop_begin(source->parts))
      flatten(part, coordinates);
    for (const PtxTerm *coordinate : coordinates)
      arguments.push_back(ptx.read(*coordinate));
  }

  SmallVector<Type *> types =
      map_to_vector(destinations, [&](const PtxTerm *each) -> Type * {
        // `write` refuses what is not a register.
        const PtxRegister *target = ptx.registerOf(*each);
        return target ? target->type : ptx.builder.getInt32Ty();
      });
  Value *result = ptx.callByOpcode(
      types.empty()       ? ptx.builder.getVoidTy()
      : types.size() == 1 ? types.front()
                          : StructType::get(ptx.builder.getContext(), types),
      arguments);
  for (auto [index, destination] : enumerate(destinations))
    ptx.write(*destination, types.size() == 1 ? result
                                              : ptx.builder.CreateExtractValue(
                                                    result, index));
}

} // namespace llvmlsp::run
