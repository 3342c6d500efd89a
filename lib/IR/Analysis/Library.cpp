#include "Analysis/Library.h"

#include "Analysis/MemoryModel.h"

namespace llvmlsp {

using namespace mlir;
using namespace effect;

/// LLVM knows whether these read or write, but only C's standard says how much.
struct Library::StringFunction {
  enum Shape : uint8_t {
    /// The last argument counts the bytes.
    Copy,
    Fill,
    /// The second argument is a string, which a third may cut short.
    CopyString,
    AppendString,
    /// Each pointer is read up to its NUL, or perhaps only in its first byte.
    ReadString,
    ReadPrefix,
  };

  StringRef name;
  Shape shape;
  unsigned arguments;
};

bool Library::isBuiltin(const Call &call) {
  LLVM::LLVMFuncOp callee = call.callee;
  if (!call.callsDeclaration() ||
      !model.facts.library.prototypeOf(callee.getName()))
    return false;
  auto caller = dyn_cast<LLVM::LLVMFuncOp>(*model.function);
  // C++'s `new` and `delete` have `nobuiltin` because a program may replace
  // them, but only by functions that do the same. LLVM's backends call the
  // other three even in freestanding code.
  return callee.getName().starts_with("_Z") ||
         llvm::is_contained({"memcpy", "memmove", "memset"},
                            callee.getName()) ||
         (!passesThrough(callee, "nobuiltin") &&
          !(caller &&
            (passesThrough(caller, "no-builtins") ||
             passesThrough(caller, "no-builtin-" + callee.getName().str()))));
}

const Library::StringFunction *Library::stringFunctionOf(const Call &call) {
  using enum StringFunction::Shape;
  static constexpr StringFunction kFunctions[] = {{"memcpy", Copy, 3},
                                                  {"memmove", Copy, 3},
                                                  {"mempcpy", Copy, 3},
                                                  {"memset", Fill, 3},
                                                  {"bzero", Fill, 2},
                                                  {"strcpy", CopyString, 2},
                                                  {"stpcpy", CopyString, 2},
                                                  {"strncpy", CopyString, 3},
                                                  {"stpncpy", CopyString, 3},
                                                  {"strcat", AppendString, 2},
                                                  {"strncat", AppendString, 3},
                                                  {"strlen", ReadString, 1},
                                                  {"strdup", ReadString, 1},
                                                  {"strrchr", ReadString, 2},
                                                  {"puts", ReadString, 1},
                                                  {"strcmp", ReadPrefix, 2},
                                                  {"strcasecmp", ReadPrefix, 2},
                                                  {"strchr", ReadPrefix, 2},
                                                  {"atoi", ReadPrefix, 1},
                                                  {"atol", ReadPrefix, 1},
                                                  {"atof", ReadPrefix, 1}};
  if (!isBuiltin(call))
    return nullptr;
  const StringFunction *found =
      std::ranges::find(kFunctions, LLVM::LLVMFuncOp(call.callee).getName(),
                        &StringFunction::name);
  if (found == std::end(kFunctions) ||
      found->arguments != call.arguments.size())
    return nullptr;
  size_t pointers = found->shape == Fill || found->shape >= ReadString ? 1 : 2;
  return llvm::all_of(call.arguments.take_front(pointers),
                      [](OpOperand &argument) {
                        return isPointer(argument.get().getType());
                      })
             ? found
             : nullptr;
}

const HeapFunction *Library::heapFunctionOf(const Call &call) {
  if (!isBuiltin(call))
    return nullptr;
  LLVM::LLVMFuncOp callee = call.callee;
  ModuleFacts &facts = model.facts;
  auto [entry, isNew] = facts.heapFunctions.try_emplace(
      {callee.getSymNameAttr().getAsOpaquePointer(),
       callee.getFunctionType().getAsOpaquePointer()});
  if (isNew)
    entry->second = HeapFunction::of(callee, facts.triple, facts.layout.data);
  return entry->second ? &*entry->second : nullptr;
}

uint64_t Library::allocatorOf(const Call &call, const HeapFunction &heap) {
  StringRef name = LLVM::LLVMFuncOp(call.callee).getName();
  auto caller = dyn_cast<LLVM::LLVMFuncOp>(*model.function);
  return (heap.family & ~(kIsOperator | kIsUnoptimised)) |
         (name.starts_with("_Z") || name.starts_with("??") ? kIsOperator : 0) |
         (caller && caller.getOptimizeNone() ? kIsUnoptimised : 0);
}

bool Library::isUnderstood(const Call &call) {
  if (const HeapFunction *heap = heapFunctionOf(call); heap && !heap->allocates)
    return true;
  // The result may be one of the pointers.
  return stringFunctionOf(call) &&
         llvm::none_of(call.op->getResults(), [](Value result) {
           return isPointer(result.getType()) && !result.use_empty();
         });
}

std::optional<int64_t> Library::lengthReturnedBy(const Call &call) {
  const StringFunction *function = stringFunctionOf(call);
  if (!function || function->name != "strlen")
    return std::nullopt;
  StringLength length =
      model.contents.lengthOfString(call.arguments[0].get(), call.op);
  return length.isExact ? std::optional(length.least) : std::nullopt;
}

Access Library::readOfString(OpOperand &argument) {
  StringLength length =
      model.contents.lengthOfString(argument.get(), argument.getOwner());
  return {&argument,
          {.effects = kReads, .size = length.least + 1, .needsValue = true},
          length.isExact};
}

Accesses Library::accessesOf(const Call &call, const StringFunction &function) {
  using enum StringFunction::Shape;
  MutableArrayRef<OpOperand> arguments = call.arguments;
  if (function.shape == ReadString)
    return {readOfString(arguments[0])};
  Accesses accesses;
  if (function.shape == ReadPrefix) {
    for (OpOperand &argument : arguments)
      if (isPointer(argument.get().getType()))
        accesses.push_back(
            {&argument, {.effects = kReads, .size = 1, .needsValue = true}});
    return accesses;
  }

  bool isCounted = function.shape == Fill || arguments.size() == 3;
  std::optional<int64_t> count =
      isCounted ? model.constants.of(arguments.back().get()) : std::nullopt;
  Access write = bulkAccess(arguments[0], kWrites, count);
  write.source = arguments[1].get();
  if (function.shape == Fill) {
    write.content = arguments.size() == 3 ? Access::Filled : Access::Opaque;
    return {write};
  }
  if (function.shape == Copy) {
    write.content = Access::Copied;
    return {write, bulkAccess(arguments[1], kReads, count)};
  }

  Access read = readOfString(arguments[1]);
  int64_t characters = read.touch.size - 1;
  if (isCounted) {
    read.isExact = false;
    read.touch.size = std::min(read.touch.size, write.touch.size);
    read.touch.needsValue = read.touch.size > 0;
    characters = std::min(characters, write.touch.size);
  }
  if (function.shape == AppendString) {
    Access end = readOfString(arguments[0]);
    return {
        end, {&arguments[0], {kWrites, {}, end.touch.size + characters}}, read};
  }
  if (!isCounted)
    write = {&arguments[0],
             {kWrites, {}, read.touch.size},
             read.isExact,
             Access::Copied,
             write.source};
  return {write, read};
}

Accesses Library::accessesOf(const Call &call) {
  if (!isBuiltin(call))
    return {};
  if (const StringFunction *function = stringFunctionOf(call))
    return accessesOf(call, *function);
  if (const HeapFunction *heap = heapFunctionOf(call); heap && heap->freed)
    return {{&call.arguments[*heap->freed],
             {.effects = kFrees, .allocator = allocatorOf(call, *heap)}}};
  Accesses accesses;
  const CPrototype *prototype = model.facts.library.prototypeOf(call.callee);
  if (!prototype)
    return accesses;
  std::optional<Access> write = writeOfBuffer(call);
  if (write)
    accesses.push_back(*write);
  for (auto [parameter, argument] :
       llvm::zip(prototype->parameters, call.arguments))
    if (parameter.effects && isPointer(argument.get().getType()) &&
        (!write || write->operand != &argument))
      accesses.push_back({&argument, {parameter.effects}});
  return accesses;
}

} // namespace llvmlsp
