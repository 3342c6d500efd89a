// What a host calls to use a GPU: launches, and MLIR's wrappers of CUDA and
// HIP. The work on a stream is done at once, so there is never anything to wait
// for.

#include "Run/Gpu/Grid.h"
#include "Run/Library/Catalogue.h"
#include "Translate/Launches.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr const char *kDeviceFree = "mgpuMemFree";

uint32_t launchSizeAt(const LibraryCall &call, size_t index) {
  call.machine.requireDefined(call.arguments[index].taint(),
                              "a size of the launch");
  if (!isUInt<32>(call.size(index)))
    call.machine.fault(Code::CallMismatch, "a launch cannot have a size of " +
                                               Twine(call.integer(index)));
  return call.size(index);
}

Coordinates launchSizesAt(const LibraryCall &call, size_t index) {
  return {launchSizeAt(call, index), launchSizeAt(call, index + 1),
          launchSizeAt(call, index + 2)};
}

/// The driver copies as many bytes of an argument as the kernel takes. So a
/// kernel with a narrower `index` than its host's gets the right numbers.
HeldDatum passToKernel(Datum given, const Argument &parameter,
                       Machine &machine) {
  const Shape &shape = machine.shapes.of(parameter.getType());
  bool isCopied =
      parameter.hasByValAttr() && given.shape->kind != Shape::Pointer;
  if (given.shape == &shape)
    return HeldDatum(given);
  uint64_t taken =
      isCopied ? machine.shapes.of(parameter.getParamByValType()).storeBytes
               : shape.storeBytes;
  if (taken > given.shape->storeBytes)
    machine.fault(Code::CallMismatch,
                  formatv("{0} has {1} bytes, but the launch passes {2}",
                          nameOf(parameter), taken, given.shape->storeBytes));
  Object &bytes = machine.memory.allocate(
      Object::Stack, given.shape->strideBytes,
      parameter.getParamAlign().value_or(Align(16)), machine.place());
  machine.memory.write({bytes, 0}, given);
  if (isCopied)
    return {shape, bytes.pointer()};
  HeldDatum passed(shape);
  machine.memory.read({bytes, 0}, passed.get());
  return passed;
}

void launchKernel(const LibraryCall &call) {
  constexpr size_t kGrid = 1, kBlock = 4, kCluster = 7, kShared = 10;
  Machine &machine = call.machine;
  const Function &kernel = machine.functionAt(call.pointer(0));
  if (kernel.isDeclaration())
    machine.unsupported("the kernel " + nameOf(kernel) + " is only declared");
  if (volumeOf(launchSizesAt(call, kCluster)) > 1)
    machine.unsupported("a launch with clusters cannot be run");
  ArrayRef<Datum> given = call.arguments.drop_front(kShared + 1);
  if (given.size() < kernel.arg_size())
    machine.fault(Code::CallMismatch,
                  formatv("{0} takes {1} arguments, but the launch passes {2}",
                          nameOf(kernel), kernel.arg_size(), given.size()));

  size_t stackDepth = call.memory.objects.stackDepth();
  SmallVector<HeldDatum> passed;
  for (auto [argument, parameter] : zip(given, kernel.args()))
    passed.push_back(passToKernel(argument, parameter, machine));
  HeldDatum result(machine.shapes.of(kernel.getReturnType()));
  Grid::launch(
      machine, kernel,
      {launchSizesAt(call, kGrid), launchSizesAt(call, kBlock),
       launchSizeAt(call, kShared), machine.state<Launches>().device.warpSize},
      map_to_vector(passed, std::mem_fn(&HeldDatum::get)), result.get());
  call.memory.objects.popStack(stackDepth, machine.place());
}

void setDeviceMemory(const LibraryCall &call) {
  uint64_t width = call.arguments[1].shape->storeBytes, count = call.size(2);
  for (uint64_t index : seq(count))
    call.memory.store(offsetBy(call.pointer(0), index * width),
                      call.arguments[1], Align(width));
  call.machine.spend(count);
}

/// The host and the device see memory at the same addresses.
void mapMemRefToDevice(const LibraryCall &call) {
  if (call.result.shape->cells != call.arguments.size())
    call.machine.unsupported(nameOf(call.callee) + " must return a memref");
  for (auto [field, argument] : zip(call.result.cells(), call.arguments))
    field = argument.cell();
  call.result.cell() = call.arguments[1].cell();
}

} // namespace

void addGpuRuntime(Catalogue &all) {
  all.add(kLaunchName, "v:piiiiiiiiii", launchKernel);
  for (StringRef names :
       {kBinaryLaunchName,
        StringRef("mgpuModuleLoad mgpuModuleLoadJIT mgpuLaunchKernel")})
    all.add(names, "?:", [](const LibraryCall &call) {
      call.machine.unsupported(
          "the kernel is compiled to a 'gpu.binary' already; run the module as "
          "it is before 'gpu-module-to-binary'");
    });

  all.add("mgpuStreamCreate mgpuEventCreate",
          "p:", [](const LibraryCall &call) {
            call.give(libraryObject("stream", 1, call.machine).pointer());
          });
  all.add("mgpuStreamDestroy mgpuStreamSynchronize mgpuStreamWaitEvent "
          "mgpuEventDestroy mgpuEventSynchronize mgpuEventRecord "
          "mgpuMemHostRegister mgpuMemHostUnregister",
          "v:p", [](const LibraryCall &call) { call.defined(0); });
  all.add("mgpuMemHostRegisterMemRef mgpuMemHostUnregisterMemRef "
          "mgpuSetDefaultDevice",
          "v:i", [](const LibraryCall &call) { call.defined(0); });
  all.add("mgpuMemGetDeviceMemRef1dFloat mgpuMemGetDeviceMemRef1dInt32",
          "?:ppiii", mapMemRefToDevice);

  all.add("mgpuMemAlloc", "p:i", [](const LibraryCall &call) {
    // Both drivers promise this alignment.
    call.give(
        allocateBlock(call, call.size(0), kDeviceFree, Align(256)).pointer());
  });
  all.add(kDeviceFree, "v:p", [](const LibraryCall &call) {
    if (call.pointer(0).bits)
      call.memory.free(call.pointer(0), kDeviceFree);
  });
  all.add("mgpuMemcpy", "v:ppi", [](const LibraryCall &call) {
    call.memory.copyApart(call.pointer(0), call.pointer(1), call.size(2));
  });
  all.add("mgpuMemset16 mgpuMemset32", "v:pii", setDeviceMemory);
}

} // namespace llvmlsp::run
