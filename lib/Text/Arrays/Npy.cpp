#include "Arrays/Npy.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

namespace llvmlsp {

using llvm::APFloatBase;
using llvm::createStringError;

namespace {

constexpr StringRef kMagic = "\x93NUMPY";

constexpr std::array<std::pair<uint32_t, APFloatBase::Semantics>, 3> kFloats = {
    {{2, APFloatBase::S_IEEEhalf},
     {4, APFloatBase::S_IEEEsingle},
     {8, APFloatBase::S_IEEEdouble}}};

/// Returns the header, which is a dictionary in Python, from the key's value
/// on.
StringRef valueOf(StringRef key, StringRef header) {
  return header.split(key).second.split(':').second.ltrim();
}

std::optional<ElementType> elementTypeOf(char kind, uint32_t bytes) {
  uint32_t bits = bytes * 8;
  if (!StringRef("biufcV").contains(kind) || !llvm::isPowerOf2_32(bytes) ||
      bytes > 64)
    return std::nullopt;
  for (auto [size, format] : kFloats)
    if (size == bytes && (kind == 'f' || kind == 'c'))
      return ElementType{"f" + llvm::utostr(bits), bits, format};
  if (kind == 'b')
    return ElementType{"i1", 1};
  return ElementType{(kind == 'i' ? "i" : "ui") + llvm::utostr(bits), bits,
                     std::nullopt, kind != 'i'};
}

std::string inRowMajorOrder(StringRef columns, ArrayRef<uint64_t> shape,
                            uint64_t itemBytes) {
  std::string rows(columns.size(), '\0');
  for (uint64_t item : llvm::seq<uint64_t>(columns.size() / itemBytes)) {
    uint64_t rest = item, place = 0;
    for (uint64_t length : shape) {
      place = place * length + rest % length;
      rest /= length;
    }
    llvm::copy(columns.substr(item * itemBytes, itemBytes),
               &rows[place * itemBytes]);
  }
  return rows;
}

bool isNumpysFloat(const ElementType &type) {
  return llvm::is_contained(llvm::make_second_range(kFloats), type.format);
}

/// Returns the bytes, in which a narrow integer has its sign throughout.
std::string dataOf(const Array &array) {
  const ElementType &type = array.type;
  if (type.format || type.isUnsigned || type.bits == 1 ||
      type.bits == type.bytes() * 8)
    return array.bytes;
  Array whole = {{"", type.bytes() * 8}, array.shape, array.bytes};
  for (uint64_t element : llvm::seq(array.size()))
    whole.set(element, array.at(element).sext(whole.type.bits));
  return whole.bytes;
}

std::string numpyTypeOf(const ElementType &type) {
  char kind = type.bits == 1    ? 'b'
              : type.format     ? 'V'
              : type.isUnsigned ? 'u'
                                : 'i';
  if (isNumpysFloat(type))
    kind = 'f';
  else if (type.bytes() > 8)
    kind = 'V';
  return kind + llvm::utostr(type.bytes());
}

} // namespace

llvm::Expected<Array> readNpy(StringRef file) {
  if (!file.consume_front(kMagic) || file.size() < 6)
    return createStringError(
        file.starts_with("PK")
            ? "it is an archive; save the one array with numpy.save"
            : "it is no .npy file");
  bool isFirstVersion = file.front() == 1;
  size_t start = isFirstVersion ? 4 : 6,
         length = isFirstVersion
                      ? llvm::support::endian::read16le(file.data() + 2)
                      : llvm::support::endian::read32le(file.data() + 2);
  StringRef header = file.substr(start, length),
            data = file.substr(start + length);

  StringRef name = valueOf("'descr'", header).substr(1).split('\'').first;
  uint32_t itemBytes = 0;
  bool isComplex = name.substr(1).starts_with("c");
  std::optional<ElementType> type =
      name.substr(2).getAsInteger(10, itemBytes)
          ? std::nullopt
          : elementTypeOf(name[1], isComplex ? itemBytes / 2 : itemBytes);
  if (!type)
    return createStringError("its elements are not plain numbers");

  Array array = {.type = *type, .numpyType = name.drop_front().str()};
  uint64_t size = itemBytes;
  for (StringRef word : llvm::split(
           valueOf("'shape'", header).substr(1).split(')').first, ',')) {
    if (word.trim().empty())
      continue;
    if (word.trim().getAsInteger(10, array.shape.emplace_back()))
      return createStringError("its header has no shape");
    size = llvm::SaturatingMultiply(size, array.shape.back());
  }
  if (data.size() < size)
    return createStringError("it is cut short: it has " + Twine(data.size()) +
                             " of " + Twine(size) + " bytes of data");

  data = data.take_front(size);
  array.bytes = valueOf("'fortran_order'", header).starts_with("True")
                    ? inRowMajorOrder(data, array.shape, itemBytes)
                    : data.str();
  if (name.front() == '>')
    for (auto element = array.bytes.begin(); element != array.bytes.end();
         element += type->bytes())
      std::reverse(element, element + type->bytes());
  if (isComplex)
    array.shape.push_back(2);
  return array;
}

bool standsFor(const ElementType &inFile, const ElementType &wanted) {
  return inFile.bytes() == wanted.bytes() &&
         (inFile.format == wanted.format ||
          (!inFile.format && !isNumpysFloat(wanted)));
}

std::string writeNpy(const Array &array) {
  std::string name =
      array.numpyType.empty() ? numpyTypeOf(array.type) : array.numpyType;
  std::string header =
      "{'descr': '<" + name + "', 'fortran_order': False, 'shape': (";
  for (uint64_t length : ArrayRef(array.shape).drop_back(name.starts_with('c')))
    header += llvm::utostr(length) + ", ";
  header += "), }";

  constexpr size_t kPreambleBytes = 10, kAlignment = 64;
  header.resize(llvm::alignTo(kPreambleBytes + header.size() + 1, kAlignment) -
                    kPreambleBytes,
                ' ');
  header.back() = '\n';
  std::string versionAndLength = {1, 0, 0, 0};
  llvm::support::endian::write16le(&versionAndLength[2], header.size());
  return kMagic.str() + versionAndLength + header + dataOf(array);
}

} // namespace llvmlsp
