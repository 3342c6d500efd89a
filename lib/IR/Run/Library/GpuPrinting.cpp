// How a kernel prints. Each call prints at once, so lines come in the order in
// which the threads have their turns.

#include "Run/Gpu/Grid.h"
#include "Run/Library/Formatting.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// NVIDIA's `vprintf` takes no `va_list`, but a buffer in which each value is
/// aligned to its size. It returns their number.
void printFromBuffer(const LibraryCall &call) {
  uint64_t offset = 0, count = 0;
  print(formatValues(call, call.string(0),
                     [&](Datum value) {
                       uint64_t size = value.shape->storeBytes;
                       offset = alignTo(offset, size);
                       call.memory.load(offsetBy(call.pointer(1), offset),
                                        value);
                       offset += size;
                       ++count;
                     }),
        call.machine);
  call.give(count);
}

/// AMD's `printf` gathers a message over several calls.
struct HostcallMessage {
  StreamNumber stream = kStandardOutput;
  /// The first word is the address of the format.
  SmallVector<Cell> words = {};
};

struct HostcallMessages {
  DenseMap<uint64_t, HostcallMessage> open;
  uint64_t count = 0;
};

void beginMessage(const LibraryCall &call, StreamNumber stream) {
  HostcallMessages &messages = call.machine.state<HostcallMessages>();
  messages.open[++messages.count] = {stream};
  call.give(messages.count);
}

void printMessage(const LibraryCall &call, const HostcallMessage &message) {
  ArrayRef<Cell> words = message.words;
  auto take = [&](Datum value) {
    if (words.empty())
      call.machine.fault(Code::FormatMismatch,
                         "the format takes more values than it is given");
    value.cell() = words.consume_front();
    value.cell().bits &=
        maskTrailingOnes<uint64_t>(std::min(value.width(), 64U));
  };
  if (!words.empty())
    print(formatValues(call, call.memory.stringAt(words.consume_front()), take),
          call.machine, message.stream);
}

/// The last argument tells whether the message is complete.
void appendToMessage(const LibraryCall &call, ArrayRef<Datum> words) {
  HostcallMessages &messages = call.machine.state<HostcallMessages>();
  auto message = call.size(0) <= messages.count
                     ? messages.open.find(call.size(0))
                     : messages.open.end();
  if (message == messages.open.end())
    call.machine.fault(Code::PromiseBroken,
                       "argument 0 names no message that has been begun");
  for (Datum word : words)
    message->second.words.push_back(word.cell());
  if (call.size(call.arguments.size() - 1)) {
    printMessage(call, message->second);
    messages.open.erase(message);
  }
  call.give(call.size(0));
}

} // namespace

void addGpuPrinting(Catalogue &all) {
  // This takes the place of C's function of the same name.
  all.add("vprintf", "i:p?", [](const LibraryCall &call) {
    if (Grid::running(call.machine))
      return printFromBuffer(call);
    Printed printed = formatArguments(call, 0, /*isList=*/true);
    print(printed, call.machine);
    call.give(printed.text.size());
  });
  all.add("__ockl_printf_begin __ockl_fprintf_stdout_begin", "i:",
          [](const LibraryCall &call) { beginMessage(call, kStandardOutput); });
  all.add("__ockl_fprintf_stderr_begin", "i:", [](const LibraryCall &call) {
    beginMessage(call, kStandardError);
  });
  all.add(
      "__ockl_printf_append_string_n __ockl_fprintf_append_string_n", "i:ipii",
      [](const LibraryCall &call) { appendToMessage(call, call.defined(1)); });
  all.add("__ockl_printf_append_args __ockl_fprintf_append_args",
          "i:iiiiiiiiii", [](const LibraryCall &call) {
            appendToMessage(
                call, call.arguments.slice(2, 7).take_front(call.size(1)));
          });
}

} // namespace llvmlsp::run
