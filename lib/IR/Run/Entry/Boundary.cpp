#include "Run/Entry/Boundary.h"

#include "mlir/IR/TypeUtilities.h"

namespace llvmlsp::run {

using namespace llvm;
using mlir::ShapedType;

namespace {

/// This is the alignment of CUDA's allocator, so that no fault is due to our
/// choice.
constexpr Align kBufferAlignment = Align::Constant<256>();

void forEachScalar(Datum value, function_ref<void(Datum)> visit) {
  if (value.shape->isScalar())
    return visit(value);
  for (uint64_t index : seq(value.shape->count))
    forEachScalar(value.part(index), visit);
}

/// The offset and the strides of a memref, in its own elements.
struct Layout {
  int64_t offset = 0;
  SmallVector<int64_t> strides;

  /// What `type` leaves open is as in a dense array.
  Layout(ShapedType type, ArrayRef<uint64_t> shape) {
    if (auto memref = dyn_cast<mlir::MemRefType>(type);
        !memref || failed(memref.getStridesAndOffset(strides, offset)))
      strides.assign(shape.size(), ShapedType::kDynamic);
    if (ShapedType::isDynamic(offset))
      offset = 0;
    int64_t block = 1;
    for (auto [stride, length] : zip(strides, shape))
      if (ShapedType::isStatic(stride))
        block = std::max<int64_t>(block, stride * length);
    for (auto [stride, length] : reverse(zip(strides, shape)))
      if (ShapedType::isDynamic(stride))
        stride = std::exchange(block, block * length);
  }
};

/// Returns the type of a descriptor whose integers are `index`.
StructType *descriptorType(Type *pointer, Type *index, uint64_t rank) {
  return StructType::get(pointer, pointer, index, ArrayType::get(index, rank),
                         ArrayType::get(index, rank));
}

uint64_t bytesOf(const Packing &packing) {
  return View{{}, packing.type, packing.shape}.size() * packing.type.bytes();
}

/// Returns the type of the rank, or of the offset that follows two pointers.
const Type &firstInteger(const Parameter &buffer) {
  return *buffer.first[buffer.passing == Parameter::Unranked ? 0 : 2].getType();
}

/// In memory an `index` is as wide as the integers of a descriptor.
Packing withIndexOf(Packing packing, const Type &integer) {
  if (packing.isIndex())
    packing.type.bits = integer.getIntegerBitWidth();
  return packing;
}

/// To the user an `index` has 64 bits, however it was lowered.
Array withIndexBits(Array array,
                    uint32_t bits = mlir::IndexType::kInternalStorageBitWidth) {
  if (!Packing{array.type}.isIndex() || array.type.bits == bits)
    return array;
  Array resized = array;
  resized.type.bits = bits;
  resized.bytes.resize(array.size() * resized.type.bytes());
  for (uint64_t element : seq(array.size()))
    resized.set(element, array.at(element).sextOrTrunc(bits));
  return resized;
}

/// Returns the numbers of a `written` value as they are to be shown and saved.
Array forUser(Array array, mlir::Type written) {
  if (auto complex = dyn_cast_or_null<mlir::ComplexType>(
          written ? mlir::getElementTypeOrSelf(written) : nullptr);
      complex &&
      isa<mlir::Float32Type, mlir::Float64Type>(complex.getElementType()))
    array.numpyType = "c" + std::to_string(2 * array.type.bytes());
  return withIndexBits(std::move(array));
}

} // namespace

Boundary::Boundary(const Launch &launch, Machine &machine)
    : launch(launch), machine(machine) {
  for (const Input &input : launch.inputs) {
    const APInt *scalar = input.scalars.data();
    if (input.kind == Input::Value)
      forEachScalar(nextArgument(), [&](Datum each) { each.set(*scalar++); });
    else if (input.kind == Input::CommandLine)
      nextArgument().cell() = makeCommandLine(*input.parameter.first);
    else
      passBuffer(input);
  }
}

Datum Boundary::nextArgument() {
  return values
      .emplace_back(machine.shapes.of(
          launch.entry.function->getArg(values.size())->getType()))
      .get();
}

SmallVector<Datum> Boundary::arguments() {
  return map_to_vector(values, std::mem_fn(&HeldDatum::get));
}

/// `argv` has the program's name, and `envp` nothing.
Cell Boundary::makeCommandLine(const Argument &argument) {
  constexpr StringRef kName("main", sizeof "main");
  Memory &memory = machine.memory;
  const Shape &pointer = machine.pointerShape();
  Object &list = memory.allocate(Object::Given, 2 * pointer.strideBytes,
                                 kBufferAlignment, &argument);
  memory.fill({list, 0}, Cell{}, list.size);
  if (argument.getArgNo() == 1) {
    Object &name =
        memory.allocate(Object::Given, kName.size(), Align(), &argument);
    memory.write({name, 0}, kName);
    memory.write({list, 0}, HeldDatum(pointer, name.pointer()).get());
  }
  return list.pointer();
}

void Boundary::passBuffer(const Input &input) {
  const Parameter &parameter = input.parameter;
  View view = {{}, input.contents.type, input.contents.shape};
  std::optional<Layout> layout;
  uint64_t offsetBytes = 0;
  if (parameter.passing != Parameter::Plain) {
    auto type = cast<ShapedType>(parameter.type);
    Packing packing = *Packing::of(type.getElementType());
    if (parameter.passing != Parameter::BarePointer)
      packing = withIndexOf(packing, firstInteger(parameter));
    view.type = packing.type;
    layout.emplace(type, ArrayRef(view.shape).drop_back(packing.shape.size()));
    if (layout->offset < 0 ||
        any_of(layout->strides, [](int64_t stride) { return stride < 0; }))
      machine.unsupported("a run cannot make a memref with a negative stride");
    view.strides.assign(layout->strides.begin(), layout->strides.end());
    offsetBytes = layout->offset * bytesOf(packing);
  }
  view.completeStrides();

  Type *pointerType = parameter.first->getType()->isPointerTy()
                          ? parameter.first->getType()
                          : machine.pointerShape().type;
  Object &object = machine.memory.allocate(
      Object::Given,
      offsetBytes + (view.size() ? view.addressOf(view.size() - 1).bits +
                                       view.type.bytes()
                                 : 0),
      std::max(kBufferAlignment,
               pointerType == parameter.first->getType()
                   ? parameter.first->getParamAlign().valueOrOne()
                   : Align()),
      parameter.first, pointerType->getPointerAddressSpace());
  object.deallocator = "free";
  view.pointer = object.pointer(offsetBytes);
  view.write(withIndexBits(input.contents, view.type.bits), machine);
  if (input.kind != Input::Scratch)
    buffers.emplace_back(&input, view);
  if (!layout || parameter.passing == Parameter::BarePointer) {
    nextArgument().cell() = object.pointer();
    return;
  }

  SmallVector<Cell> fields = {object.pointer(),
                              object.pointer(),
                              {static_cast<uint64_t>(layout->offset)}};
  for (uint64_t length :
       ArrayRef(view.shape).take_front(layout->strides.size()))
    fields.push_back({length});
  for (uint64_t stride : layout->strides)
    fields.push_back({stride});
  if (parameter.passing == Parameter::Descriptor) {
    for (Cell field : fields)
      nextArgument().cell() = field;
    return;
  }
  nextArgument().set(layout->strides.size());
  const Shape &shape = machine.shapes.of(descriptorType(
      pointerType, parameter.first->getType(), layout->strides.size()));
  Object &descriptor = machine.memory.allocate(
      Object::Given, shape.strideBytes, kBufferAlignment, parameter.first);
  machine.memory.write({descriptor, 0}, Datum{&shape, fields.data()});
  nextArgument().cell() = descriptor.pointer();
}

std::optional<View> Boundary::viewOfResult(Datum value, ShapedType type) {
  std::optional<Packing> packing = Packing::of(type.getElementType());
  if (!packing)
    return std::nullopt;
  machine.requireDefined(value.taint(), "the memref that is returned");
  std::optional<HeldDatum> ranked;
  if (!type.hasRank() && value.shape->cells == 2) {
    ranked.emplace(machine.shapes.of(
        descriptorType(machine.pointerShape().type, value.part(0).shape->type,
                       value.part(0).zeroExtended())));
    machine.memory.load(value.part(1).cell(), ranked->get());
    value = ranked->get();
  }

  View view = {value.cell(), packing->type};
  int64_t offset = 0;
  if (ArrayRef<Cell> fields = value.cells();
      value.shape->kind == Shape::Pointer && type.hasStaticShape()) {
    view.shape.assign(type.getShape().begin(), type.getShape().end());
    Layout layout(type, view.shape);
    offset = layout.offset;
    view.strides.assign(layout.strides.begin(), layout.strides.end());
  } else if (value.shape->kind == Shape::Record && fields.size() >= 3 &&
             (ranked || (type.hasRank() &&
                         std::ssize(fields) == 3 + 2 * type.getRank()))) {
    packing = withIndexOf(*packing, *value.part(2).shape->type);
    view.type = packing->type;
    view.pointer = fields[1];
    offset = value.part(2).signExtended();
    for (size_t rank = (fields.size() - 3) / 2, dimension = 0; dimension < rank;
         ++dimension) {
      view.shape.push_back(value.part(3).part(dimension).zeroExtended());
      view.strides.push_back(value.part(4).part(dimension).signExtended());
    }
  } else {
    return std::nullopt;
  }
  view.pointer.bits += offset * bytesOf(*packing);
  append_range(view.shape, packing->shape);
  view.completeStrides();
  return view;
}

void Boundary::takeValue(Datum value, mlir::Type written,
                         const std::string &name,
                         SmallVector<unsigned, 2> indices) {
  Array array;
  const Shape *scalar = value.shape;
  for (; scalar->element; scalar = scalar->element)
    array.shape.push_back(scalar->count);
  if (isa_and_present<mlir::ComplexType>(written) && scalar->count == 2) {
    array.shape.push_back(2);
    scalar = scalar->part(0).shape;
  }
  if (!scalar->isScalar()) {
    for (unsigned index : seq<unsigned>(value.shape->count)) {
      indices.push_back(index);
      takeValue(value.part(index), nullptr, name + "." + std::to_string(index),
                indices);
      indices.pop_back();
    }
    return;
  }

  array.type = typeWithin(written, *scalar);
  array.bytes.resize(value.shape->cells / scalar->cells * array.type.bytes());
  std::vector<TaintId> taints;
  forEachScalar(value, [&](Datum each) {
    TaintId taint = each.taint();
    array.set(taints.size(), each.integer());
    if (taint)
      array.setState(taints.size(), machine.taints.isPoison(taint)
                                        ? Array::Poison
                                        : Array::Unset);
    else if (each.cell().provenance)
      array.setState(taints.size(), Array::Address);
    taints.push_back(taint);
  });
  outputs.push_back({{name, forUser(std::move(array), written)},
                     std::nullopt,
                     std::move(taints),
                     std::move(indices)});
}

std::vector<std::string> Boundary::takeResults(Datum result) {
  ArrayRef<mlir::Type> types = launch.entry.results;
  std::vector<std::string> texts;
  for (auto [index, type] : enumerate(types)) {
    Datum value = types.size() == 1 ? result : result.part(index);
    std::string name = "result " + std::to_string(index);
    bool isBuffer =
        isa_and_present<mlir::BaseMemRefType, mlir::TensorType>(type);
    if (std::optional<View> view =
            isBuffer ? viewOfResult(value, cast<ShapedType>(type))
                     : std::nullopt)
      outputs.push_back({{name, forUser(view->read(machine), type)}, view});
    else
      takeValue(value, type, name,
                SmallVector<unsigned, 2>(types.size() > 1, index));
    bool isOneArray = !outputs.empty() && outputs.back().output.name == name &&
                      value.shape->kind != Shape::Pointer;
    texts.push_back(isOneArray || (isBuffer && outputs.back().view)
                        ? outputs.back().output.contents.text()
                        : describe(value, machine.taints));
  }
  return texts;
}

void Boundary::takeBuffers() {
  for (const auto &[input, view] : buffers) {
    // A tensor is a value, whatever its bufferization does with the memory.
    if (isa<mlir::TensorType>(input->parameter.type))
      continue;
    // The function has freed it.
    if (const Object *object = machine.memory.objects.of(view.pointer);
        !object || object->state == Object::Dead)
      continue;
    auto index = static_cast<uint32_t>(input - launch.inputs.data());
    Array contents = forUser(view.read(machine), input->parameter.type);
    if (!input->contents.numpyType.empty())
      contents.numpyType = input->contents.numpyType;
    bool isChanged =
        !contents.states.empty() || contents.bytes != input->contents.bytes;
    outputs.push_back({{"argument " + std::to_string(index),
                        std::move(contents), index, isChanged},
                       view});
  }
}

} // namespace llvmlsp::run
