#include "Workspace/LinkCheck.h"

namespace llvmlsp {

LinkCheck::~LinkCheck() {
  for (const std::shared_ptr<LinkedLibrary> &library : libraries)
    library->listeners.erase(this);
}

void LinkCheck::setLibraries(
    std::vector<std::shared_ptr<LinkedLibrary>> linked) {
  if (linked == libraries)
    return;
  for (const std::shared_ptr<LinkedLibrary> &library : libraries)
    library->listeners.erase(this);
  libraries = std::move(linked);
  for (const std::shared_ptr<LinkedLibrary> &library : libraries)
    library->listeners[this] = [this] {
      compareAll();
      changed();
    };
  compareAll();
}

/// As in the linker, the first file that defines a name wins.
std::optional<LinkCheck::Definition> LinkCheck::find(StringRef name) const {
  for (const std::shared_ptr<LinkedLibrary> &library : libraries)
    if (const SymbolInterface *symbol = library->find(name))
      return Definition{library.get(), symbol};
  return std::nullopt;
}

std::optional<LinkCheck::Definition>
LinkCheck::definitionAt(const Node &node, Offset offset) const {
  const Result *result = declaring.lookup(&node);
  if (!result)
    return std::nullopt;
  for (const SymbolInterface &declared : result->report.declarations)
    if (std::optional<Range> name = result->map->toDocument(declared.range);
        node.item.isDefinition || (name && name->touches(offset)))
      return find(declared.name);
  return std::nullopt;
}

void LinkCheck::compare(const Result &result) {
  mismatches.erase(&result);
  for (const SymbolInterface &declared : result.report.declarations) {
    std::optional<Definition> defined = find(declared.name);
    if (!defined)
      continue;
    if (declared.forbidden ||
        llvm::any_of(declared.parameters, [](const PassedValue &parameter) {
          return !parameter.promises.empty();
        }))
      defined->library->followPointers();
    for (LinkFinding &finding : findLinkMismatches(declared, *defined->symbol,
                                                   defined->library->path()))
      mismatches[&result].emplace_back(declared.name, std::move(finding));
  }
}

void LinkCheck::compareAll() {
  for (const Result *result : llvm::make_second_range(declaring))
    compare(*result);
}

void LinkCheck::add(const Result &result) {
  for (const std::string &callee : result.report.calleesGivenAttributes)
    ++callsWithAttributes[callee];
  if (result.report.declarations.empty())
    return;
  declaring[result.node.get()] = &result;
  first = nullptr;
  compare(result);
}

void LinkCheck::remove(const Result &result) {
  for (const std::string &callee : result.report.calleesGivenAttributes)
    if (--callsWithAttributes[callee] == 0)
      callsWithAttributes.erase(callee);
  if (declaring.erase(result.node.get()))
    first = nullptr;
  mismatches.erase(&result);
}

bool LinkCheck::isComplete() const {
  return declaring.empty() ||
         llvm::none_of(libraries, std::mem_fn(&LinkedLibrary::isBeingRead));
}

/// A file that cannot be linked is reported on the first declaration.
void LinkCheck::collectFailures(std::vector<Finding> &findings) {
  for (const std::shared_ptr<LinkedLibrary> &library : libraries) {
    if (library->failure().empty() || declaring.empty())
      continue;
    if (!first)
      first = std::ranges::min(
          llvm::to_vector(llvm::make_second_range(declaring)), {},
          [](const Result *each) { return each->node->offset(); });
    if (std::optional<Finding> placed = first->place(
            {Code::LinkMismatch, first->report.declarations.front().op,
             "declarations are not checked against '" + library->path() +
                 "', which cannot be linked: " + library->failure()}))
      findings.push_back(std::move(*placed));
  }
}

void LinkCheck::collect(std::vector<Finding> &findings) {
  collectFailures(findings);
  for (const auto &[result, list] : mismatches)
    for (const auto &[name, link] : list)
      if (!link.isMendedByCalls || !callsWithAttributes.contains(name))
        if (std::optional<Finding> placed = result->place(link.finding))
          findings.push_back(std::move(*placed));
}

} // namespace llvmlsp
