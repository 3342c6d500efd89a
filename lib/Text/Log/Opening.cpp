#include "Log/Opening.h"

#include "Log/Member.h"

namespace llvmlsp {

namespace {

/// What a module defines, at any depth.
struct ModuleOutline {
  explicit ModuleOutline(StringRef ir) {
    Member::cut(ir)->walk([&](Member &each) {
      if (each.symbol.empty() || !each.children.empty())
        return;
      symbols.insert(each.symbol);
      definers.insert(each.opName);
      names.insert(each.name());
    });
  }

  llvm::StringSet<> symbols, definers, names;
};

} // namespace

static size_t countShared(const llvm::StringSet<> &one,
                          const llvm::StringSet<> &other) {
  return llvm::count_if(one.keys(),
                        [&](StringRef key) { return other.contains(key); });
}

Opening::Opening(DumpHeader header, StringRef ir)
    : header(std::move(header)), hash(llvm::hash_value(ir.rtrim())),
      definers(ModuleOutline(ir).definers) {}

bool Opening::isRepeatedBy(const DumpHeader &other) const {
  return other.when == header.when && other.pass == header.pass;
}

bool Opening::holds(StringRef ir) const {
  return llvm::hash_value(ir.rtrim()) == hash;
}

bool Opening::isNewInput(StringRef earlier, StringRef later) const {
  ModuleOutline before(earlier), after(later);
  if (before.names.empty() || after.names.empty() ||
      countShared(before.names, after.names) > 0)
    return false;
  // A pass may lower each function, but none raises them all again.
  bool isRaised =
      countShared(before.definers, definers) < before.definers.size() &&
      countShared(after.definers, definers) > 0 &&
      countShared(before.definers, after.definers) == 0;
  return isRaised || countShared(before.symbols, after.symbols) == 0;
}

} // namespace llvmlsp
