// `stdio.h`, as far as it prints. A run has no files and no input.

#include "Run/Library/Formatting.h"
#include "Run/Library/Process.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

StreamNumber streamIn(const LibraryCall &call, size_t index) {
  for (StreamNumber number : {kStandardOutput, kStandardError, kStandardInput})
    if (call.pointer(index).bits == streamHandle(number, call.machine).bits)
      return number;
  call.machine.fault(call.pointer(index).bits ? Code::AccessOutOfBounds
                                              : Code::NullAccess,
                     "argument " + Twine(index) + " is not an open stream");
}

void printTo(const LibraryCall &call, StreamNumber stream,
             const Printed &printed) {
  if (stream == kStandardInput)
    call.machine.unsupported("this writes to the standard input");
  print(printed, call.machine, stream);
  call.give(printed.text.size());
}

void printTo(const LibraryCall &call, StreamNumber stream, StringRef text) {
  printTo(call, stream, Printed{text.str()});
}

void printCharacter(const LibraryCall &call, StreamNumber stream) {
  printTo(call, stream, std::string(1, static_cast<char>(call.size(0))));
  call.give(static_cast<uint8_t>(call.size(0)));
}

void storeText(const LibraryCall &call, StringRef text, uint64_t room) {
  if (room)
    call.memory.setBytes(call.pointer(0),
                         text.take_front(room - 1).str() + '\0');
  call.give(text.size());
}

/// Adds the plain function, the one with a `va_list`, and glibc's checked
/// forms, which have `checkedExtras` more arguments before the format.
void addFormatted(Catalogue &all, StringRef name, StringRef kinds,
                  size_t checkedExtras,
                  void (*use)(const LibraryCall &, const Printed &)) {
  for (bool isList : {false, true})
    for (bool isChecked : {false, true}) {
      size_t index = kinds.size() - 2 + (isChecked ? checkedExtras : 0);
      all.add((Twine(isChecked ? "__" : "") + (isList ? "v" : "") + name +
               (isChecked ? "_chk" : ""))
                  .str(),
              kinds, [=](const LibraryCall &call) {
                if (call.arguments.size() <= index + isList ||
                    call.arguments[index].shape->kind != Shape::Pointer)
                  call.machine.fault(
                      Code::LibcPrototype,
                      nameOf(call.callee) +
                          " has no format here, or no list of values");
                use(call, formatArguments(call, index, isList));
              });
    }
}

} // namespace

void addStdio(Catalogue &all) {
  addFormatted(all, "printf", "i:", 1,
               [](const LibraryCall &call, const Printed &result) {
                 printTo(call, kStandardOutput, result);
               });
  addFormatted(all, "fprintf", "i:p", 1,
               [](const LibraryCall &call, const Printed &result) {
                 printTo(call, streamIn(call, 0), result);
               });
  addFormatted(all, "sprintf", "i:p", 2,
               [](const LibraryCall &call, const Printed &result) {
                 storeText(call, result.text, ~uint64_t{0});
               });
  addFormatted(all, "snprintf", "i:pi", 2,
               [](const LibraryCall &call, const Printed &result) {
                 storeText(call, result.text, call.size(1));
               });
  all.add("puts", "i:p", [](const LibraryCall &call) {
    printTo(call, kStandardOutput, call.string(0).str() + '\n');
  });
  all.add("fputs fputs_unlocked", "i:pp", [](const LibraryCall &call) {
    printTo(call, streamIn(call, 1), call.string(0));
    call.give(1);
  });
  all.add("putchar putchar_unlocked", "i:i", [](const LibraryCall &call) {
    printCharacter(call, kStandardOutput);
  });
  all.add(
      "putc fputc putc_unlocked fputc_unlocked", "i:ip",
      [](const LibraryCall &call) { printCharacter(call, streamIn(call, 1)); });
  all.add("fwrite fwrite_unlocked", "i:piip", [](const LibraryCall &call) {
    printTo(
        call, streamIn(call, 3),
        call.memory.bytesAt(call.pointer(0),
                            SaturatingMultiply(call.size(1), call.size(2))));
    call.give(call.size(1) ? call.size(2) : 0);
  });
  all.add("write", "i:ipi", [](const LibraryCall &call) {
    if (call.size(0) > kStandardError)
      call.machine.unsupported("a run has no files");
    printTo(call, static_cast<StreamNumber>(call.size(0)),
            call.memory.bytesAt(call.pointer(1), call.size(2)));
  });
  all.add("fflush ferror setvbuf", "i:p", [](const LibraryCall &) {});
  all.add("setbuf clearerr flockfile funlockfile", "v:p",
          [](const LibraryCall &) {});
  all.add("isatty", "i:i", [](const LibraryCall &) {});
  all.add("fileno", "i:p", [](const LibraryCall &call) {
    call.give(unsigned{streamIn(call, 0)});
  });
  all.add("__acrt_iob_func", "p:i", [](const LibraryCall &call) {
    call.give(streamHandle(std::min<uint64_t>(call.size(0), kStandardError),
                           call.machine));
  });
}

} // namespace llvmlsp::run
