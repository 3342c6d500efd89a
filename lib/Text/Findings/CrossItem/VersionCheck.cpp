#include "Findings/CrossItem/VersionCheck.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

void VersionCheck::add(const Result &result) {
  const std::optional<VersionSign> &sign = result.report.versionSign;
  if (!sign)
    return;
  byVersion[sign->version][result.node.get()] = &result;
  if (first && sign->version == firstVersion &&
      (!first->isLive || result.node->offset() < first->offset()))
    first = first->isLive ? result.node : nullptr;
}

void VersionCheck::remove(const Result &result) {
  const std::optional<VersionSign> &sign = result.report.versionSign;
  if (!sign)
    return;
  auto items = byVersion.find(sign->version);
  items->second.erase(result.node.get());
  if (items->second.empty())
    byVersion.erase(items);
}

void VersionCheck::collect(std::vector<Finding> &findings) {
  if (byVersion.empty())
    return;
  const auto &[version, items] = *byVersion.rbegin();
  if (version != firstVersion || !items.contains(first.get())) {
    firstVersion = version;
    first = llvm::min_element(items, [](const auto &a, const auto &b) {
              return a.first->offset() < b.first->offset();
            })->second->node;
  }
  const Result &result = *items.at(first.get());
  if (std::optional<Finding> remark =
          result.place({Code::NewerSyntax, result.report.versionSign->range,
                        llvm::formatv("this is the syntax of MLIR {0} or "
                                      "later, and the file is read as such; "
                                      "--mlir-version says which it is for",
                                      version)}))
    findings.push_back(std::move(*remark));
}

} // namespace llvmlsp
