#include "Run/Matrix/Forms.h"

#include "Run/Matrix/Matrix.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

Builtin findMatrixOperation(const Function &declaration) {
  StringRef name = declaration.getName();
  if (name.consume_front("llvm.amdgcn.mfma."))
    return findMfma(name, declaration);
  if (!name.consume_front("llvm.nvvm.") && !name.consume_front("llvm.run.ptx."))
    return nullptr;
  auto [instruction, modifiers] = name.split('.');
  auto *find = StringSwitch<decltype(&findMma)>(instruction)
                   .Case("ldmatrix", findLdmatrix)
                   .Case("stmatrix", findStmatrix)
                   .Case("movmatrix", findMovmatrix)
                   .Case("mma", findMma)
                   .Case("wgmma", findWgmma)
                   .Case("wmma", findWmma)
                   .Default(nullptr);
  if (!find)
    return nullptr;
  MatrixWords words(modifiers);
  Builtin builtin = find(words, declaration);
  return words.isEmpty() ? builtin : nullptr;
}

MatrixWords::MatrixWords(StringRef name) {
  name.split(words, '.');
  // A last `p3` or `1` only tells declarations apart.
  if (unsigned number = 0; !words.back().ltrim('p').getAsInteger(10, number))
    words.pop_back();
  take("sync");
  take("aligned");
}

StringRef MatrixWords::takeOneOf(ArrayRef<StringRef> choices) {
  auto *found = std::ranges::find_first_of(words, choices);
  if (found == words.end())
    return {};
  StringRef word = *found;
  words.erase(found);
  return word;
}

ProductSize MatrixWords::takeSize() {
  for (StringRef word : words) {
    ProductSize size;
    if (StringRef rest = word;
        rest.consume_front("m") && !rest.consumeInteger(10, size.m) &&
        rest.consume_front("n") && !rest.consumeInteger(10, size.n) &&
        rest.consume_front("k") && !rest.getAsInteger(10, size.k)) {
      take(word);
      return size;
    }
  }
  return {};
}

SmallVector<const MatrixFormat *, 4> MatrixWords::takeFormats() {
  SmallVector<const MatrixFormat *, 4> formats;
  for (StringRef word : to_vector(words))
    if (const MatrixFormat *format = MatrixFormat::named(word)) {
      formats.push_back(format);
      take(word);
    }
  return formats;
}

static const MatrixFormat *widestSumOf(const MatrixFormat &factor) {
  return MatrixFormat::named(factor.isInteger()                 ? "s32"
                             : factor.kind == MatrixFormat::F64 ? "f64"
                                                                : "f32");
}

std::optional<ProductForm> ProductForm::take(MatrixWords &words) {
  auto formats = words.takeFormats();
  if (formats.empty() || formats.size() > 4)
    return std::nullopt;
  const MatrixFormat *half = MatrixFormat::named("f16"), *first = formats[0],
                     *last = formats.back(), *sum = widestSumOf(*first);
  // A short name gives the sums if the factors are `f16`, and else the factors.
  ProductForm form =
      formats.size() == 4   ? ProductForm{first, formats[1], formats[2], last}
      : formats.size() == 3 ? ProductForm{first, formats[1], last, first}
      : first == half || first->kind == MatrixFormat::F32
          ? ProductForm{first, half, half, last}
          : ProductForm{sum, first, last, sum};
  const MatrixFormat &a = *form.a, &b = *form.b;
  auto isSum = [&](const MatrixFormat *format) {
    return format == widestSumOf(a) ||
           (format == half && (&a == half || a.kind == MatrixFormat::F8));
  };
  if (&a == widestSumOf(a) && a.bits == 32)
    return std::nullopt;
  if (!isSum(form.c) || !isSum(form.d) || a.bits != b.bits ||
      (a.isInteger() ? !b.isInteger() : a.kind != b.kind))
    return std::nullopt;

  if (a.bits == 1) {
    StringRef operation = words.takeOneOf({"and", "xor"});
    if (operation.empty() || !words.take("popc"))
      return std::nullopt;
    form.rules.isXor = operation == "xor";
  } else if (a.isInteger()) {
    form.rules.saturates = words.take("satfinite");
  } else if (a.kind == MatrixFormat::F64) {
    form.rules.isFused = true;
    words.take("rn");
  }
  return form;
}

size_t registerBytesOf(const Type *type) {
  if (type->isStructTy()) {
    size_t bytes = 0;
    for (const Type *field : type->subtypes()) {
      if (!registerBytesOf(field))
        return 0;
      bytes += registerBytesOf(field);
    }
    return bytes;
  }
  unsigned width = type->getScalarSizeInBits();
  return width % 8 || width > 64 || type->isScalableTy()
             ? 0
             : type->getPrimitiveSizeInBits().getFixedValue() / 8;
}

std::optional<RegisterRange> registersAt(const Function &declaration,
                                         unsigned first, size_t bytes) {
  RegisterRange range = {first, first};
  for (; bytes && range.end < declaration.arg_size(); ++range.end) {
    const Type *type = declaration.getArg(range.end)->getType();
    size_t own = registerBytesOf(type);
    if (!own || own > bytes || type->isStructTy())
      break;
    bytes -= own;
  }
  return bytes ? std::nullopt : std::optional(range);
}

PackedBytes packRegisters(const WarpCall &call, RegisterRange range,
                          size_t bytes) {
  PackedBytes packed(call.machine, bytes);
  for (unsigned lane : seq(call.warp.size()))
    packed.appendRegisters(range.of(call, lane));
  return packed;
}

void giveResults(const WarpCall &call, PackedBytes packed) {
  for (unsigned lane : seq(call.warp.size()))
    packed.moveToRegisters(call.result(lane));
}

Cell uniformArgument(const WarpCall &call, unsigned index, StringRef subject) {
  Cell first = call.arguments(0)[index].cell();
  for (unsigned lane : seq(call.warp.size())) {
    Cell own = call.arguments(lane)[index].cell();
    if (!own.taint && own.bits == first.bits)
      continue;
    call.actAs(lane);
    call.machine.requireDefined(own.taint, subject);
    call.machine.fault(
        Code::ThreadsDiverge,
        formatv("{0} must be the same in a whole warp, but {1} has {2:x} and "
                "{3} has {4:x}",
                subject, call.grid.nameOf(call.warp[0]), first.bits,
                call.grid.nameOfThread(), own.bits));
  }
  return first;
}

Builtin wholeWarp(unsigned lanes, std::function<void(const WarpCall &)> work) {
  return warpWide({Participation::All,
                   [lanes, work = std::move(work)](const WarpCall &call) {
                     if (call.warp.size() != lanes)
                       call.machine.unsupported(formatv(
                           "this is for a warp of {0} lanes, not of {1}", lanes,
                           call.warp.size()));
                     work(call);
                   }});
}

MatrixPacking packingByQuads(const MatrixFormat &format, unsigned rows,
                             unsigned columns, unsigned run) {
  auto placeOf = [&](unsigned lane, unsigned index) -> MatrixPacking::Place {
    unsigned runs = index / run, bands = rows / 8;
    return {runs % bands * 8 + lane / 4,
            (runs / bands * 4 + lane % 4) * run + index % run};
  };
  return {format, rows, columns, kNvidiaLanes, rows * columns / kNvidiaLanes,
          placeOf};
}

MatrixPacking packingOfFactor(const MatrixFormat &format, unsigned rows,
                              unsigned columns) {
  return packingByQuads(format, rows, columns, divideCeil(32, format.bits));
}

Builtin productOfRegisters(const Function &declaration, MatrixPacking a,
                           MatrixPacking b, MatrixPacking c, MatrixPacking d,
                           ProductRules rules) {
  std::array<RegisterRange, 3> ranges;
  unsigned next = 0;
  for (auto [range, packing] : zip(ranges, std::array{&a, &b, &c})) {
    auto found = registersAt(declaration, next, packing->laneBytes());
    if (!found)
      return nullptr;
    range = *found;
    next = range.end;
  }
  if (next != declaration.arg_size() ||
      registerBytesOf(declaration.getReturnType()) != d.laneBytes())
    return nullptr;
  return wholeWarp(kNvidiaLanes, [=](const WarpCall &call) {
    auto read = [&](const MatrixPacking &packing, RegisterRange range) {
      return packing.unpack(packRegisters(call, range, packing.bytes()));
    };
    MatrixTile sums = read(c, ranges[2]);
    addProduct(sums, read(a, ranges[0]), read(b, ranges[1]), rules,
               call.machine);
    giveResults(call, d.pack(sums, call.machine));
  });
}

} // namespace llvmlsp::run
