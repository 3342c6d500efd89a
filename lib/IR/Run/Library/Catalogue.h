// The closed list of functions that a run has without their definitions.
#pragma once

#include "Run/Machine/Machine.h"
#include "Target/CTypes.h"

namespace llvmlsp::run {

/// A call whose arguments are of the right kinds. Reading a tainted argument is
/// a fault.
struct LibraryCall : BuiltinCall {
  Memory &memory = machine.memory;

  Datum defined(size_t index) const {
    machine.requireDefined(arguments[index].taint(),
                           "argument " + Twine(index));
    return arguments[index];
  }
  Cell pointer(size_t index) const { return defined(index).cell(); }
  uint64_t size(size_t index) const { return defined(index).zeroExtended(); }
  int64_t integer(size_t index) const { return defined(index).signExtended(); }
  StringRef string(size_t index) const {
    return memory.stringAt(pointer(index));
  }

  /// A caller may have declared the function without its result.
  void give(double number) const {
    if (result.shape->cells)
      result.set(result.shape->elementType().nearest(number));
  }
  void give(std::integral auto number) const {
    if (result.shape->cells)
      result.set(number);
  }
  void give(Cell pointer) const {
    if (result.shape->cells)
      result.cell() = pointer;
  }
  CTypes cTypes() const {
    return {machine.module.getTargetTriple(),
            machine.layout.getPointerSizeInBits()};
  }
};

class Catalogue {
public:
  using Body = std::function<void(const LibraryCall &)>;

  /// `names` are divided by spaces. `kinds` has a letter for the result, a
  /// colon, and a letter for each parameter that is used: `i` for an integer,
  /// `f` for a float, `p` for a pointer, `v` for none and `?` for any.
  void add(StringRef names, StringRef kinds, const Body &body);
  Builtin find(const llvm::Function &declaration) const;

private:
  llvm::StringMap<std::pair<StringRef, Body>> functions;
};

void addCxxRuntime(Catalogue &catalogue);
void addGpuPrinting(Catalogue &catalogue);
void addGpuRuntime(Catalogue &catalogue);
void addHeap(Catalogue &catalogue);
void addNumbers(Catalogue &catalogue);
void addOpenMp(Catalogue &catalogue);
void addProcess(Catalogue &catalogue);
void addRunnerUtilities(Catalogue &catalogue);
void addStdio(Catalogue &catalogue);
void addStrings(Catalogue &catalogue);

/// Returns the library's own memory of that name, which starts as zeros.
/// `initialise` is called when it is first made.
Object &libraryObject(StringRef name, uint64_t size, Machine &machine,
                      function_ref<void(Object &)> initialise = nullptr);
/// Returns the address of a string of the library's.
Cell libraryString(StringRef text, Machine &machine);
void setErrno(int number, Machine &machine);

/// Returns a new block, as `malloc` does, which `deallocator` must free.
Object &allocateBlock(const LibraryCall &call, uint64_t size,
                      const char *deallocator = "free",
                      llvm::Align alignment = {});

} // namespace llvmlsp::run
