#include "Run/Library/TypeInfo.h"

#include "llvm/Demangle/Demangle.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

const GlobalVariable &globalAt(Cell typeInfo, Machine &machine) {
  const Object *object = machine.memory.objects.of(typeInfo);
  const auto *global =
      object ? dyn_cast_or_null<GlobalVariable>(object->birth) : nullptr;
  if (!global)
    machine.unsupported("the type of this exception is not a global");
  return *global;
}

/// Its mangled type follows `_ZTI`.
StringRef manglingOf(const GlobalVariable &typeInfo) {
  return typeInfo.getName().substr(4);
}

/// Adds each subobject of the type `wanted`, and whether it is a public one.
void findBases(const GlobalVariable &type, Cell object, bool isPublic,
               const GlobalVariable &wanted, Machine &machine,
               SmallVectorImpl<std::pair<Cell, bool>> &found) {
  if (&type == &wanted) {
    found.emplace_back(object, isPublic);
    return;
  }
  if (!type.hasInitializer()) {
    // The library's own classes derive from nothing but each other.
    if (manglingOf(type).size() > 2 && manglingOf(type) != "St9exception" &&
        !wanted.hasInitializer() && manglingOf(wanted).size() > 2)
      machine.unsupported("the bases of " + demangle(type.getName()) +
                          " are only in the C++ library");
    return;
  }
  // After a vtable and a name come one base, or flags, a count, and each base
  // with its offset.
  const Constant &fields = *type.getInitializer();
  auto baseIn = [&](unsigned field) -> const GlobalVariable & {
    return *cast<GlobalVariable>(
        fields.getOperand(field)->stripPointerCastsAndAliases());
  };
  StringRef kind = fields.getNumOperands()
                       ? fields.getOperand(0)->stripInBoundsOffsets()->getName()
                       : "";
  if (kind.contains("__si_class_type_info"))
    findBases(baseIn(2), object, isPublic, wanted, machine, found);
  if (!kind.contains("__vmi_class_type_info"))
    return;
  constexpr int64_t kVirtual = 1, kPublic = 2;
  for (unsigned field = 4; field + 1 < fields.getNumOperands(); field += 2) {
    int64_t flags =
                cast<ConstantInt>(fields.getOperand(field + 1))->getSExtValue(),
            offset = flags >> 8;
    if (flags & kVirtual && object.bits)
      offset = machine.memory.loadInteger(
          offsetBy(machine.memory.loadPointer(object), offset),
          machine.layout.getPointerSizeInBits());
    findBases(baseIn(field), object.bits ? offsetBy(object, offset) : object,
              isPublic && flags & kPublic, wanted, machine, found);
  }
}

bool isUnique(ArrayRef<std::pair<Cell, bool>> subobjects) {
  return all_of(subobjects, [&](const auto &each) {
    return each.first.bits == subobjects.front().first.bits;
  });
}

} // namespace

std::optional<Cell> adjustForHandler(Cell object, Cell thrown, Cell caught,
                                     Machine &machine) {
  const GlobalVariable &type = globalAt(thrown, machine),
                       &wanted = globalAt(caught, machine);
  if (manglingOf(wanted).starts_with('P') &&
      (manglingOf(type).starts_with('P') || manglingOf(type) == "Dn")) {
    if (&type != &wanted)
      machine.unsupported(
          "a pointer that is thrown can only be caught as exactly its type");
    return machine.memory.loadPointer(object);
  }
  SmallVector<std::pair<Cell, bool>> found;
  findBases(type, object, /*isPublic=*/true, wanted, machine, found);
  return isUnique(found) && is_contained(make_second_range(found), true)
             ? std::optional(found.front().first)
             : std::nullopt;
}

Cell castDynamically(Cell object, Cell from, Cell to, Machine &machine) {
  Memory &memory = machine.memory;
  int64_t word = machine.layout.getPointerSize();
  Cell table = memory.loadPointer(object),
       whole = offsetBy(
           object, memory.loadInteger(offsetBy(table, -2 * word), word * 8));
  auto basesOf = [&](Cell type, Cell start, Cell wanted) {
    SmallVector<std::pair<Cell, bool>> found;
    findBases(globalAt(type, machine), start, /*isPublic=*/true,
              globalAt(wanted, machine), machine, found);
    return found;
  };
  auto hasItInPublic = [&](Cell type, Cell start) {
    return any_of(basesOf(type, start, from), [&](const auto &base) {
      return base.second && base.first.bits == object.bits;
    });
  };
  Cell type = memory.loadPointer(offsetBy(table, -word));
  SmallVector<std::pair<Cell, bool>> all = basesOf(type, whole, to);
  auto derived = filter_to_vector(
      all, [&](const auto &each) { return hasItInPublic(to, each.first); });
  if (!derived.empty())
    return isUnique(derived) ? derived.front().first : Cell{};
  return hasItInPublic(type, whole) && isUnique(all) &&
                 is_contained(make_second_range(all), true)
             ? all.front().first
             : Cell{};
}

std::string nameOfType(Cell typeInfo, Machine &machine) {
  std::string name = demangle(globalAt(typeInfo, machine).getName());
  StringRef rest = name;
  rest.consume_front("typeinfo for ");
  return rest.str();
}

} // namespace llvmlsp::run
