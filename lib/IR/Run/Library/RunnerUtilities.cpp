// What programs for `mlir-runner` call in its shared libraries.

#include "Run/Library/Formatting.h"
#include "Run/Library/Process.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// A ranked memref, read from its descriptor.
struct Descriptor {
  Descriptor(int64_t rank, Cell address, Machine &machine) {
    int64_t pointer = machine.layout.getPointerSize();
    auto field = [&](int64_t index) {
      return machine.memory.loadInteger(
          offsetBy(address, 2 * pointer + index * 8), 64);
    };
    data = machine.memory.loadPointer(offsetBy(address, pointer));
    offset = field(0);
    for (int64_t dimension = 0; dimension < rank; ++dimension) {
      sizes.push_back(field(1 + dimension));
      strides.push_back(field(1 + rank + dimension));
    }
  }
  /// Takes the address of a rank and a pointer.
  static Descriptor ofUnranked(Cell address, Machine &machine) {
    return {machine.memory.loadInteger(address, 64),
            machine.memory.loadPointer(offsetBy(address, 8)), machine};
  }

  Cell data;
  int64_t offset = 0;
  SmallVector<int64_t> sizes, strides;
};

void copyFrom(size_t dimension, const Descriptor &from, int64_t source,
              const Descriptor &to, int64_t target, const LibraryCall &call) {
  int64_t bytes = call.integer(0);
  call.machine.spend(1);
  if (dimension == from.sizes.size())
    return call.memory.copy(offsetBy(to.data, target * bytes),
                            offsetBy(from.data, source * bytes), bytes);
  for (int64_t index = 0; index < from.sizes[dimension]; ++index)
    copyFrom(dimension + 1, from, source + index * from.strides[dimension], to,
             target + index * to.strides[dimension], call);
}

void copyMemref(const LibraryCall &call) {
  Descriptor from = Descriptor::ofUnranked(call.pointer(1), call.machine),
             to = Descriptor::ofUnranked(call.pointer(2), call.machine);
  if (from.sizes != to.sizes)
    call.machine.fault(
        Code::PromiseBroken,
        formatv("this copies a memref of {0:$[x]} to one of {1:$[x]}",
                iterator_range(from.sizes), iterator_range(to.sizes)));
  copyFrom(0, from, from.offset, to, to.offset, call);
}

/// Prints the scalar as C++'s streams do.
void addScalar(Datum scalar, Printed &printed, Machine &machine,
               bool isUnsigned = false) {
  machine.requireDefined(scalar.taint(), "the value that this prints");
  if (scalar.shape->kind == Shape::Record) {
    // That is a complex number.
    for (unsigned index : {0, 1}) {
      printed.text += index ? ',' : '(';
      addScalar(scalar.part(index), printed, machine);
    }
    printed.text += ')';
  } else if (scalar.shape->kind == Shape::Float) {
    double value = scalar.real().convertToDouble();
    printed.addFloat(hostFormat("%g", value), value,
                     scalar.shape->type->getFltSemantics());
  } else if (scalar.width() == 8) {
    printed.text += static_cast<char>(scalar.zeroExtended());
  } else {
    printed.text += isUnsigned ? utostr(scalar.zeroExtended())
                               : itostr(scalar.signExtended());
  }
}

void addElementsFrom(size_t dimension, const Descriptor &memref, int64_t start,
                     Printed &printed, function_ref<void(int64_t)> addElement) {
  size_t rank = memref.sizes.size();
  if (dimension == rank)
    return addElement(start);
  printed.text += '[';
  for (int64_t index = 0; index < memref.sizes[dimension]; ++index) {
    if (index > 0)
      printed.text += (dimension + 1 < rank ? ", \n" : ", ") +
                      std::string(dimension + 1, ' ');
    addElementsFrom(dimension + 1, memref,
                    start + index * memref.strides[dimension], printed,
                    addElement);
  }
  printed.text += ']';
}

/// `kind` is how the library names it.
Printed shapeOf(StringRef kind, const Descriptor &memref) {
  Printed printed = {kind.str() + " base@ = "};
  printed.addPlace(formatv("{0:x} rank = {1} offset = {2}", memref.data.bits,
                           memref.sizes.size(), memref.offset)
                       .str());
  printed.text +=
      formatv(" sizes = [{0}] strides = ", iterator_range(memref.sizes));
  printed.addPlace(formatv("[{0}]", iterator_range(memref.strides)).str());
  return printed;
}

template <auto partIn>
Type *complexOf(LLVMContext &context) {
  return StructType::get(partIn(context), partIn(context));
}

void addMemrefPrinters(Catalogue &all, const std::string &suffix,
                       const std::function<Type *(LLVMContext &)> &typeIn) {
  constexpr StringRef kUnranked = "Unranked Memref";
  constexpr int64_t kHighestRank = 4;
  auto printWhole = [=](StringRef kind, const Descriptor &memref,
                        const LibraryCall &call) {
    Machine &machine = call.machine;
    Printed printed = shapeOf(kind, memref);
    printed.text += memref.sizes.empty() ? " data = \n[" : " data = \n";
    HeldDatum held(machine.shapes.of(typeIn(call.callee.getContext())));
    addElementsFrom(0, memref, memref.offset, printed, [&](int64_t index) {
      Datum element = held.get();
      machine.spend(1);
      machine.memory.load(
          offsetBy(memref.data, index * element.shape->strideBytes), element);
      addScalar(element, printed, machine, /*isUnsigned=*/suffix == "Ind");
    });
    printed.text += memref.sizes.empty() ? "]\n" : "\n";
    print(printed, machine);
  };
  all.add("printMemref" + suffix, "v:ip", [=](const LibraryCall &call) {
    printWhole(kUnranked, {call.integer(0), call.pointer(1), call.machine},
               call);
  });
  all.add(
      "_mlir_ciface_printMemref" + suffix, "v:p", [=](const LibraryCall &call) {
        printWhole(kUnranked,
                   Descriptor::ofUnranked(call.pointer(0), call.machine), call);
      });
  all.add("_mlir_ciface_printMemrefShape" + suffix, "v:p",
          [=](const LibraryCall &call) {
            print(shapeOf(kUnranked, Descriptor::ofUnranked(call.pointer(0),
                                                            call.machine)),
                  call.machine);
            print("\n", call.machine);
          });
  for (int64_t rank = 0; rank <= kHighestRank; ++rank)
    all.add("_mlir_ciface_printMemref" + itostr(rank) + "d" + suffix, "v:p",
            [=](const LibraryCall &call) {
              printWhole("Memref", {rank, call.pointer(0), call.machine}, call);
            });
}

/// Prints the argument's bits as a value of this type.
Catalogue::Body printerOf(std::function<Type *(LLVMContext &)> typeIn) {
  return [=](const LibraryCall &call) {
    const Shape &shape =
        call.machine.shapes.of(typeIn(call.callee.getContext()));
    if (call.arguments[0].width() != shape.bits)
      call.machine.fault(Code::CallMismatch,
                         nameOf(call.callee) + " takes " + Twine(shape.bits) +
                             " bits, not " + Twine(call.arguments[0].width()));
    Printed printed;
    addScalar({&shape, call.arguments[0].first}, printed, call.machine);
    print(printed, call.machine);
  };
}

} // namespace

void addRunnerUtilities(Catalogue &all) {
  all.add("printI64", "v:i", printerOf(Type::getInt64Ty));
  all.add("printU64", "v:i", [](const LibraryCall &call) {
    print(utostr(call.size(0)), call.machine);
  });
  all.add("printF16", "v:i", printerOf(Type::getHalfTy));
  all.add("printBF16", "v:i", printerOf(Type::getBFloatTy));
  all.add("printF32", "v:f", printerOf(Type::getFloatTy));
  all.add("printF64", "v:f", printerOf(Type::getDoubleTy));
  all.add("printString", "v:p",
          [](const LibraryCall &call) { print(call.string(0), call.machine); });
  for (auto [name, text] : {std::pair("printOpen", "( "),
                            {"printClose", " )"},
                            {"printComma", ", "},
                            {"printNewline", "\n"}})
    all.add(name, "v:", [text](const LibraryCall &call) {
      print(text, call.machine);
    });
  all.add("printFlops", "v:f", [](const LibraryCall &call) {
    print(hostFormat("%lf GFLOPS\n",
                     call.defined(0).real().convertToDouble() / 1e9),
          call.machine, kStandardError);
  });
  all.add("memrefCopy", "v:ipp", copyMemref);
  addMemrefPrinters(all, "I8", Type::getInt8Ty);
  addMemrefPrinters(all, "I16", Type::getInt16Ty);
  addMemrefPrinters(all, "I32", Type::getInt32Ty);
  addMemrefPrinters(all, "I64", Type::getInt64Ty);
  addMemrefPrinters(all, "Ind", Type::getInt64Ty);
  addMemrefPrinters(all, "F16", Type::getHalfTy);
  addMemrefPrinters(all, "BF16", Type::getBFloatTy);
  addMemrefPrinters(all, "F32", Type::getFloatTy);
  addMemrefPrinters(all, "F64", Type::getDoubleTy);
  addMemrefPrinters(all, "C32", complexOf<Type::getFloatTy>);
  addMemrefPrinters(all, "C64", complexOf<Type::getDoubleTy>);
}

} // namespace llvmlsp::run
