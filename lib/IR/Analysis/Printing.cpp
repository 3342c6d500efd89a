// The part of `Library` that knows how much formatted output and input write.
#include "Analysis/MemoryModel.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// What a call of `sprintf` prints, without the NUL.
struct PrintedLength {
  int64_t least = 0;
  /// The call prints a string whose length is not known.
  bool isOpenEnded = false;
};

/// It counts up to the first conversion that it does not know.
PrintedLength lengthPrintedBy(MemoryModel &model, const Call &call,
                              unsigned formatIndex) {
  std::optional<Place> place =
      model.places.accessed(call.arguments[formatIndex].get());
  StringRef format = (place ? textAt(*place) : std::nullopt).value_or("");
  format = format.split('\0').first;
  ArrayRef<OpOperand> rest = call.arguments.drop_front(formatIndex + 1);
  PrintedLength length;
  while (!format.empty()) {
    if (!format.starts_with("%") || format.starts_with("%%")) {
      format = format.drop_front(format.starts_with("%") ? 2 : 1);
      ++length.least;
      continue;
    }
    format = format.drop_front().ltrim("-+ #0");
    uint32_t width = 0;
    (void)format.consumeInteger(10, width);
    bool isPlain = !format.starts_with("l") && !format.starts_with("h");
    format = format.ltrim("lhzjt");
    if (format.empty() || rest.empty() ||
        !StringRef("sdiuoxXcpfeg").contains(format.front()))
      break;
    Value value = rest.consume_front().get();
    int64_t least = 1;
    if (format.front() == 's') {
      StringLength string = isPlain && isPointer(value.getType())
                                ? model.contents.lengthOfString(value, call.op)
                                : StringLength();
      least = string.least;
      length.isOpenEnded |= !string.isExact;
    } else if (format.front() == 'd' && isPlain) {
      least = std::ssize(std::to_string(model.constants.of(value).value_or(0)));
    }
    length.least += std::max<int64_t>(least, width);
    format = format.drop_front();
  }
  return length;
}

} // namespace

std::optional<Access> Library::writeOfBuffer(const Call &call) {
  LLVM::LLVMFuncOp callee = call.callee;
  StringRef name = callee.getName();
  MutableArrayRef<OpOperand> arguments = call.arguments;
  size_t count = arguments.size();
  auto numberAt = [&](size_t index) {
    return std::max<int64_t>(
        model.constants.of(arguments[index].get()).value_or(0), 0);
  };
  auto write = [&](size_t index, int64_t size, int64_t limit) {
    return isPointer(arguments[index].get().getType()) && (size || limit)
               ? std::optional(Access{&arguments[index],
                                      {.effects = effect::kWrites,
                                       .size = size,
                                       .limit = limit}})
               : std::nullopt;
  };
  if (name == "fgets" && count == 3)
    return write(0, 0, numberAt(1));
  if (name == "read" && count == 3)
    return write(1, 0, numberAt(2));
  if (name == "fread" && count == 4)
    return write(0, 0, llvm::checkedMul(numberAt(1), numberAt(2)).value_or(0));
  unsigned formatIndex = name == "sprintf" ? 1 : 2;
  if ((name != "sprintf" && name != "snprintf") || count <= formatIndex ||
      !isPointer(arguments[formatIndex].get().getType()))
    return std::nullopt;
  PrintedLength length = lengthPrintedBy(model, call, formatIndex);
  if (name == "sprintf")
    return write(0, length.least + 1, 0);
  return write(0, std::min(length.least + 1, numberAt(1)),
               length.isOpenEnded ? numberAt(1) : 0);
}

} // namespace llvmlsp
