#include "Run/Library/Catalogue.h"

#include "Run/Intrinsics/Lanes.h"
#include "Run/Library/Process.h"

#include "llvm/ADT/StringExtras.h"

#include <cerrno>

namespace llvmlsp::run {

using namespace llvm;

namespace {

bool isOfKind(const Type &type, char kind) {
  return kind == '?' || (kind == 'i' && type.isIntegerTy()) ||
         (kind == 'f' && type.isFloatingPointTy()) ||
         (kind == 'p' && type.isPointerTy()) ||
         (kind == 'v' && type.isVoidTy());
}

void requireKinds(const BuiltinCall &call, StringRef kinds) {
  auto [result, parameters] = kinds.split(':');
  bool fits = (call.result.shape->kind == Shape::Void ||
               isOfKind(*call.result.shape->type, result.front())) &&
              call.arguments.size() >= parameters.size();
  for (auto [kind, argument] : zip(parameters, call.arguments))
    fits &= isOfKind(*argument.shape->type, kind);
  if (!fits)
    call.machine.unsupported(nameOf(call.callee) +
                             " is declared with other types than the library's "
                             "function of that name");
}

/// Returns the name of the function on `double`, for one such as `sinf`,
/// `__nv_fast_sinf` or `__ocml_sin_f32`.
StringRef mathsNameOf(StringRef name) {
  if (name.consume_front("__ocml_"))
    return name.rsplit('_').first;
  if (name.consume_front("__nv_"))
    name.consume_front("fast_");
  return findMathsLanes(name) || !(name.ends_with('f') || name.ends_with('l'))
             ? name
             : name.drop_back();
}

/// These give their further results through pointers.
void callWithPointers(const LaneFunction &function, StringRef name,
                      const BuiltinCall &call) {
  const Shape &real = *call.arguments[0].shape;
  HeldDatum first(real),
      second(name == "frexp" ? call.machine.integerShape(32) : real);
  applyToLane(function,
              {call.machine, call.arguments[0], {first.get(), second.get()}});
  call.machine.memory.store(call.arguments.back().cell(), second.get());
  if (name == "sincos")
    call.machine.memory.store(call.arguments[1].cell(), first.get());
  else
    call.result.copyFrom(first.get());
}

Builtin findMaths(const Function &declaration) {
  StringRef name = mathsNameOf(declaration.getName());
  LaneFunction function = findMathsLanes(name);
  if (!function)
    return nullptr;
  StringRef kinds = mathsKindsOf(name);
  Builtin body = laneWise(function);
  if (kinds.ends_with('p'))
    body = [=](const BuiltinCall &call) {
      callWithPointers(function, name, call);
    };
  // All its floats are of one type, and its result is not left out.
  SmallVector<Type *> reals =
      filter_to_vector(declaration.getFunctionType()->subtypes(),
                       std::mem_fn(&Type::isFloatingPointTy));
  if (!all_equal(reals) ||
      (declaration.getReturnType()->isVoidTy() && !kinds.starts_with('v')))
    return nullptr;
  bool hasErrno = !declaration.getName().starts_with("__") &&
                  !declaration.doesNotAccessMemory();
  return [=](const BuiltinCall &call) {
    requireKinds(call, kinds);
    errno = 0;
    body(call);
    if (hasErrno && (errno == EDOM || errno == ERANGE))
      setErrno(errno, call.machine);
  };
}

struct LibraryMemory {
  StringMap<Object *> byName;
};

} // namespace

void Catalogue::add(StringRef names, StringRef kinds, const Body &body) {
  for (StringRef name : split(names, ' '))
    functions[name] = {kinds, body};
}

Builtin Catalogue::find(const Function &declaration) const {
  auto found = functions.find(
      GlobalValue::dropLLVMManglingEscape(declaration.getName()));
  if (found == functions.end())
    return nullptr;
  return [&function = found->second](const BuiltinCall &call) {
    requireKinds(call, function.first);
    call.result.spoil(0);
    function.second({call});
  };
}

Builtin findInLibrary(const Function &declaration) {
  static const Catalogue catalogue = [] {
    Catalogue all;
    for (auto add : {addCxxRuntime, addHeap, addNumbers, addOpenMp, addProcess,
                     addRunnerUtilities, addStdio, addStrings, addGpuPrinting,
                     addGpuRuntime})
      add(all);
    return all;
  }();
  Builtin builtin = catalogue.find(declaration);
  return builtin ? builtin : findMaths(declaration);
}

Object *defineInLibrary(const GlobalVariable &declaration, Machine &machine) {
  StringRef name = declaration.getName();
  if (name == "__libc_single_threaded")
    return &libraryObject(name, 1, machine, [&](Object &flag) {
      machine.memory.storeInteger(flag.pointer(), 8, 1);
    });
  for (auto [number, names] : enumerate(kStreamNames))
    if (is_contained(names, name))
      return &libraryObject(name, machine.layout.getPointerSize(), machine,
                            [&](Object &variable) {
                              machine.memory.storePointer(
                                  variable.pointer(),
                                  streamHandle(number, machine));
                            });
  return nullptr;
}

Object &libraryObject(StringRef name, uint64_t size, Machine &machine,
                      function_ref<void(Object &)> initialise) {
  Object *&known = machine.state<LibraryMemory>().byName[name];
  if (known)
    return *known;
  Object &object = *(known = &machine.memory.allocate(Object::Internal, size,
                                                      Align(16), nullptr));
  machine.memory.fill({object, 0}, Cell{}, size);
  if (initialise)
    initialise(object);
  return object;
}

Cell libraryString(StringRef text, Machine &machine) {
  return libraryObject(
             ("\"" + text).str(), text.size() + 1, machine,
             [&](Object &string) { machine.memory.write({string, 0}, text); })
      .pointer();
}

} // namespace llvmlsp::run
