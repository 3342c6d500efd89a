// The instructions of a warp and of a block, and those that end a thread. Each
// becomes LLVM's intrinsic.

#include "Run/Gpu/Geometry.h"
#include "Run/Ptx/Lowering.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

Value *takeWord(PtxLowering &ptx) {
  return ptx.takeValue(ptx.builder.getInt32Ty());
}

/// The result may have a second part, which is the predicate of `d|p`.
void writeWithPredicate(PtxLowering &ptx, const PtxTerm &to, Value *result) {
  if (!result->getType()->isStructTy())
    return ptx.write(to, result);
  for (auto [index, part] :
       enumerate(to.kind == PtxTerm::Pair ? ArrayRef(to.parts) : ArrayRef(to)))
    ptx.write(part, ptx.builder.CreateExtractValue(result, index));
}

void lowerShuffle(PtxLowering &ptx) {
  ptx.requireOneOf({"b32"});
  const PtxTerm &to = ptx.takeOperand();
  SmallVector<Value *, 4> arguments = {takeWord(ptx), takeWord(ptx),
                                       takeWord(ptx)};
  std::string sync = ptx.takeSuffix("sync");
  if (!sync.empty())
    arguments.insert(arguments.begin(), takeWord(ptx));
  writeWithPredicate(
      ptx, to,
      ptx.callNvvm("shfl" + sync + "." +
                       ptx.requireOneOf({"up", "down", "bfly", "idx"}) +
                       (to.kind == PtxTerm::Pair ? ".i32p" : ".i32"),
                   arguments));
}

void lowerVote(PtxLowering &ptx) {
  ptx.takeType();
  const PtxTerm &to = ptx.takeOperand();
  SmallVector<Value *, 2> arguments = {ptx.takeValue(ptx.builder.getInt1Ty())};
  std::string sync = ptx.takeSuffix("sync");
  if (!sync.empty())
    arguments.insert(arguments.begin(), takeWord(ptx));
  ptx.write(to,
            ptx.callNvvm("vote." +
                             ptx.requireOneOf({"all", "any", "uni", "ballot"}) +
                             sync,
                         arguments));
}

void lowerMatch(PtxLowering &ptx) {
  ptx.requireOneOf({"sync"});
  PtxType type = ptx.takeIntegerType();
  StringRef mode = ptx.requireOneOf({"any", "all"});
  const PtxTerm &to = ptx.takeOperand();
  Value *value = ptx.takeValue(type.type);
  writeWithPredicate(ptx, to,
                     ptx.callNvvm("match." + mode + ".sync.i" +
                                      Twine(type.bits()) +
                                      (mode == "all" ? "p" : ""),
                                  {takeWord(ptx), value}));
}

void lowerReduction(PtxLowering &ptx) {
  ptx.requireOneOf({"sync"});
  PtxType type = ptx.takeType();
  StringRef operation =
      ptx.requireOneOf({"add", "min", "max", "and", "or", "xor"});
  std::string name = "redux.sync.";
  if (type.isFloat())
    name += "f";
  else if (operation.starts_with("m") && !type.isSigned())
    name += "u";
  name += operation;
  for (StringRef modifier : {"abs", "NaN"})
    name += ptx.takeSuffix(modifier);
  const PtxTerm &to = ptx.takeOperand();
  ptx.write(to, ptx.callNvvm(name, {ptx.takeValue(type.type), takeWord(ptx)}));
}

void lowerElection(PtxLowering &ptx) {
  ptx.requireOneOf({"sync"});
  const PtxTerm &to = ptx.takeOperand();
  writeWithPredicate(ptx, to, ptx.callNvvm("elect.sync", takeWord(ptx)));
}

void lowerActiveMask(PtxLowering &ptx) {
  ptx.requireOneOf({"b32"});
  ptx.write(ptx.takeOperand(), ptx.callNvvm("activemask", {}));
}

void lowerBarrier(PtxLowering &ptx) {
  if (ptx.take("warp")) {
    ptx.requireOneOf({"sync"});
    ptx.callNvvm("bar.warp.sync", takeWord(ptx));
    return;
  }
  ptx.take("cta");
  std::string name =
      ("barrier.cta." + ptx.requireOneOf({"sync", "arrive", "red"})).str();
  const PtxTerm *to = ptx.instruction.has("red") ? &ptx.takeOperand() : nullptr;
  if (to) {
    name += ("." + ptx.requireOneOf({"popc", "and", "or"})).str();
    ptx.takeType();
  }
  if (ptx.take("aligned") || ptx.mnemonic == "bar")
    name += ".aligned";
  SmallVector<Value *, 3> arguments;
  while (ptx.hasOperand())
    arguments.push_back(ptx.read(ptx.takeOperand()));
  Value *result = ptx.callNvvm(
      name + (arguments.size() == (to ? 2 : 1) ? ".all" : ".count"), arguments);
  if (to)
    ptx.write(*to, result);
}

void lowerSpaceTest(PtxLowering &ptx) {
  StringRef space =
      ptx.requireOneOf({"global", "shared", "shared::cta", "local", "const"});
  const PtxTerm &to = ptx.takeOperand();
  ptx.write(to, ptx.callNvvm("isspacep." + space.split("::").first,
                             ptx.read(ptx.takeOperand())));
}

void lowerExit(PtxLowering &ptx) {
  ptx.take("uni");
  if (ptx.mnemonic == "ret" && !isKernel(ptx.statement.shared.function))
    ptx.refuse("only a kernel can return from within asm");
  ptx.callNvvm("exit", {});
}

void lowerTrap(PtxLowering &ptx) {
  ptx.builder.CreateIntrinsic(Intrinsic::trap, {});
}

} // namespace

bool lowerPtxSynchronisation(PtxLowering &ptx) {
  auto lower = StringSwitch<void (*)(PtxLowering &)>(ptx.mnemonic)
                   .Case("shfl", lowerShuffle)
                   .Case("vote", lowerVote)
                   .Case("match", lowerMatch)
                   .Case("redux", lowerReduction)
                   .Case("elect", lowerElection)
                   .Case("activemask", lowerActiveMask)
                   .Cases({"bar", "barrier"}, lowerBarrier)
                   .Case("isspacep", lowerSpaceTest)
                   .Cases({"exit", "ret"}, lowerExit)
                   .Case("trap", lowerTrap)
                   .Default(nullptr);
  if (!lower || ptx.instruction.has("cluster"))
    return false;
  lower(ptx);
  return true;
}

} // namespace llvmlsp::run
