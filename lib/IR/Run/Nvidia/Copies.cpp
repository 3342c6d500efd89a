// Asynchronous copies. Each is done at once, and is in flight until awaited.

#include "Run/Nvidia/Mbarrier.h"
#include "Run/Nvidia/Nvidia.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Copies `sourceSize` bytes, and fills the rest of `size` with zeros.
void copyAndPad(Memory &memory, Cell to, Cell from, uint64_t size,
                uint64_t sourceSize, Align alignment) {
  std::optional<Spot> source;
  if (sourceSize)
    source.emplace(memory.check(from, sourceSize, alignment, Use::Read));
  memory.change(to, size, alignment, [&](Spot target) {
    if (source)
      memory.copy(target, *source, sourceSize);
    if (sourceSize < size)
      memory.fill(target.after(sourceSize), Cell{}, size - sourceSize);
  });
}

/// An intrinsic has its size in its name, and PTX in an argument. After that
/// may come the size of the source, or a predicate that makes it 0.
void startCopy(std::optional<uint64_t> namedSize, bool hasSourceSize,
               const BuiltinCall &call) {
  Machine &machine = call.machine;
  Grid &grid = Grid::of(machine);
  uint64_t size = namedSize ? *namedSize : definedNumber(call, 2, "the size"),
           sourceSize = size;
  if (size != 4 && size != 8 && size != 16)
    machine.unsupported("'cp.async' copies 4, 8 or 16 bytes, and not " +
                        Twine(size));
  if (hasSourceSize) {
    size_t index = namedSize ? 2 : 3;
    sourceSize = definedNumber(call, index, "the size of the source");
    if (call.arguments[index].width() == 1)
      sourceSize = sourceSize ? 0 : size;
  }
  if (sourceSize > size)
    machine.fault(Code::AccessOutOfBounds,
                  formatv("the source of this copy has {0} bytes, but its "
                          "destination only {1}",
                          sourceSize, size));
  requireShared(grid, call.arguments[0].cell(), "the destination");
  grid.inBackground(Queue::Copies, [&] {
    copyAndPad(machine.memory, call.arguments[0].cell(),
               call.arguments[1].cell(), size, sourceSize, Align(size));
  });
}

/// The indices of a bulk copy's arguments, after its destination.
struct BulkCopyForm {
  unsigned source = 1, size = 2;
  /// Without an mbarrier, the copy goes from shared to global memory.
  std::optional<unsigned> mbarrier = {};
  /// The flag that sends the copy to other blocks too.
  std::optional<unsigned> multicast = {};
};

void startBulkCopy(const BulkCopyForm &form, const BuiltinCall &call) {
  Machine &machine = call.machine;
  Grid &grid = Grid::of(machine);
  if (form.multicast && call.arguments[*form.multicast].zeroExtended())
    machine.unsupported("a copy to several blocks of a cluster cannot be run");
  Cell to = call.arguments[0].cell(), from = call.arguments[form.source].cell();
  uint64_t size = definedNumber(call, form.size, "the size");
  if (size % 16)
    machine.fault(Code::AccessMisaligned,
                  "a bulk copy takes a multiple of 16 bytes, and not " +
                      Twine(size));
  requireShared(grid, form.mbarrier ? to : from,
                form.mbarrier ? "the destination" : "the source");
  grid.inBackground(Queue::BulkCopies, [&] {
    copyAndPad(machine.memory, to, from, size, size, Align(16));
    if (!form.mbarrier)
      return;
    Mbarrier &barrier =
        Mbarrier::at(grid, call.arguments[*form.mbarrier].cell());
    grid.order.release(grid.thread().index, Queue::BulkCopies,
                       barrier.current->signal);
    barrier.expectBytes(grid, -static_cast<int64_t>(size));
  });
}

std::optional<BulkCopyForm> takeBulkCopyForm(Opcode &opcode) {
  if (opcode.isIntrinsic) {
    if (opcode.take("global.to.shared.cluster"))
      return {{.source = 2, .size = 3, .mbarrier = 1, .multicast = 6}};
    if (opcode.take("global.to.shared.cta"))
      return {{.source = 2, .size = 3, .mbarrier = 1}};
    if (opcode.take("shared.cta.to.global"))
      return BulkCopyForm();
    return std::nullopt;
  }
  opcode.take("L2.cache.hint");
  if (opcode.parameters.starts_with("ppi") &&
      opcode.take("global.shared.cta.bulk.group"))
    return BulkCopyForm();
  if (opcode.parameters.starts_with("ppip") &&
      (opcode.take("shared.cluster.global") ||
       opcode.take("shared.cta.global")) &&
      opcode.take("mbarrier.complete.tx.bytes"))
    return {{.mbarrier = 3}};
  return std::nullopt;
}

Builtin findSmallCopy(Opcode &opcode) {
  if ((!opcode.takeFront("ca") && !opcode.takeFront("cg")) ||
      (!opcode.take("shared.global") && !opcode.take("shared.cta.global")))
    return nullptr;
  if (opcode.isIntrinsic) {
    uint64_t size = opcode.take("4") ? 4 : opcode.take("8") ? 8 : 16;
    return std::bind_front(startCopy, size, opcode.take("s"));
  }
  StringRef parameters = opcode.parameters;
  if (opcode.take("L2.cache.hint"))
    parameters = parameters.drop_back(parameters.empty() ? 0 : 1);
  opcode.ignore({"L2.64B", "L2.128B", "L2.256B"});
  if (parameters != "ppi" && parameters != "ppii" && parameters != "ppib")
    return nullptr;
  return std::bind_front(startCopy, std::nullopt, parameters.size() == 4);
}

} // namespace

Builtin findNvidiaCopy(Opcode &opcode) {
  if (!opcode.takeFront("cp.async") || opcode.result != 'v')
    return nullptr;
  Queue queue = opcode.takeFront("bulk") ? Queue::BulkCopies : Queue::Copies;
  if (bool waits = opcode.takeFront("wait.all");
      waits || opcode.takeFront("commit.group"))
    return [queue, waits](const BuiltinCall &call) {
      Grid &grid = Grid::of(call.machine);
      grid.order.commit(grid.thread().index, queue);
      if (waits)
        grid.await(queue, 0);
    };
  if (opcode.parameters == "i" && opcode.takeFront("wait.group")) {
    // A wait for only the reads is taken to end the writes too.
    opcode.take("read");
    return [queue](const BuiltinCall &call) {
      Grid::of(call.machine).await(queue, definedNumber(call, 0, "the count"));
    };
  }
  if (queue == Queue::Copies)
    return findSmallCopy(opcode);
  std::optional<BulkCopyForm> form = takeBulkCopyForm(opcode);
  return form ? Builtin(std::bind_front(startBulkCopy, *form)) : nullptr;
}

} // namespace llvmlsp::run
