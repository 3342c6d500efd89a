#include "Explain/Remarks.h"

#include "Base/UpstreamMessages.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

namespace {

using Info = llvm::DiagnosticInfoOptimizationBase;

constexpr StringRef kVectoriser = "loop-vectorize";
constexpr StringRef kKernelUsage = "kernel-resource-usage";
constexpr StringRef kTellingPasses[] = {
    kVectoriser, "slp-vectorizer", "loop-unroll",      "inline",
    "licm",      "regalloc",       "transform-warning"};

/// Without the lines that were made up to carry sources.
std::string messageOf(const Info &info) {
  std::string message;
  for (const Info::Argument &argument : info.getArgs())
    message += StringRef(argument.Val).starts_with("source:") ? "another op"
                                                              : argument.Val;
  return upstream::withoutCallSite(message).str();
}

/// In the place of a list of estimated costs. Empty if it only counts copies.
std::string spillsIn(const Info &info) {
  unsigned spills = 0, reloads = 0;
  for (const Info::Argument &argument : info.getArgs())
    if (unsigned count = 0; argument.Key.starts_with("Num") &&
                            !StringRef(argument.Val).getAsInteger(10, count)) {
      spills += argument.Key.ends_with("Spills") ? count : 0;
      reloads += argument.Key.ends_with("Reloads") ? count : 0;
    }
  if (spills + reloads == 0)
    return "";
  return llvm::formatv("{0} spill{1} and {2} reload{3} in this {4}", spills,
                       spills == 1 ? "" : "s", reloads, reloads == 1 ? "" : "s",
                       info.getRemarkName().starts_with("Loop") ? "loop"
                                                                : "function");
}

void join(std::string &message, StringRef more) {
  if (!StringRef(message).contains(more))
    message += ("; " + more).str();
}

} // namespace

RemarkListener::RemarkListener(StringRef passes, const Sources &sources,
                               const LineTable &lines)
    : sources(sources), lines(lines) {
  if (!passes.empty())
    pattern.emplace(passes);
}

bool RemarkListener::hears(StringRef pass) const {
  return pattern ? pattern->match(pass)
                 : llvm::is_contained(kTellingPasses, pass);
}

bool RemarkListener::isAnalysisRemarkEnabled(StringRef pass) const {
  return pass == kKernelUsage || (pattern ? hears(pass) : pass == kVectoriser);
}

std::optional<Range> RemarkListener::sourceOf(const Info &info) const {
  auto function = sources.globals.find(info.getFunction().getName());
  if (std::optional<Range> op = lines.sourceAt(info.getLocation().getLine(), 0))
    return op;
  // What a pass has made itself has no place, but its block has.
  if (const auto *remark =
          llvm::dyn_cast<llvm::DiagnosticInfoIROptimization>(&info);
      remark && remark->getCodeRegion())
    for (const llvm::Instruction &each : *remark->getCodeRegion())
      if (std::optional<Range> op = lines.sourceAt(each.getDebugLoc()))
        return op;
  return function == sources.globals.end() ? std::nullopt
                                           : std::optional(function->second);
}

bool RemarkListener::handleDiagnostics(const llvm::DiagnosticInfo &any) {
  const auto *info = llvm::dyn_cast<Info>(&any);
  if (!info)
    return DiagnosticHandler::handleDiagnostics(any);
  // The vectoriser leaves out its name where a loop asks for it.
  StringRef pass =
      info->getPassName().empty() ? kVectoriser : info->getPassName();
  if (pass == kKernelUsage)
    for (const Info::Argument &argument : info->getArgs())
      kernelUsage[info->getFunction().getName()][argument.Key] = argument.Val;
  std::optional<Range> range =
      info->isEnabled() && hears(pass) ? sourceOf(*info) : std::nullopt;
  if (!range)
    return true;

  Remark remark = {*range,
                   info->isPassed() ? Remark::Passed
                   : info->isMissed() || any.getSeverity() == llvm::DS_Warning
                       ? Remark::Missed
                       : Remark::Analysis,
                   pass.str(), messageOf(*info),
                   info->getFunction().getName().str()};
  for (const Info::Argument &argument : info->getArgs())
    if (std::optional<Range> other = lines.sourceAt(argument.Loc.getLine(), 0);
        other && other != range)
      remark.related = other;
  if (pattern)
    heard.push_back(std::move(remark));
  else
    digest(*info, std::move(remark));
  return true;
}

void RemarkListener::digest(const Info &info, Remark remark) {
  if (remark.kind == Remark::Analysis)
    return reasons.push_back(std::move(remark));
  bool lacksReason = info.getRemarkName() == "MissedDetails";
  if (remark.pass == kVectoriser)
    for (const Remark &reason : std::exchange(reasons, {})) {
      StringRef words = upstream::reasonAgainstVectorising(reason.message);
      if (std::exchange(lacksReason, false))
        remark.message += (": " + words).str();
      else
        join(remark.message, words);
      if (!remark.related && reason.range != remark.range)
        remark.related = reason.range;
    }
  if (remark.pass == "regalloc")
    remark.message = spillsIn(info);
  bool isNoise =
      remark.kind == Remark::Missed && (remark.pass == "slp-vectorizer" ||
                                        info.getRemarkName() == "NoDefinition");
  if (!isNoise && !remark.message.empty())
    heard.push_back(std::move(remark));
}

std::vector<Remark> RemarkListener::remarks() const {
  std::vector<Remark> sorted = heard, merged;
  llvm::append_range(sorted, reasons);
  auto keyOf = [](const Remark &each) {
    return std::tie(each.range, each.pass, each.kind);
  };
  std::ranges::stable_sort(sorted, {}, keyOf);
  for (Remark &remark : sorted) {
    bool isCopy = !merged.empty() && keyOf(merged.back()) == keyOf(remark);
    if (!isCopy || (pattern && merged.back().message != remark.message))
      merged.push_back(std::move(remark));
    else if (remark.pass == kVectoriser)
      join(merged.back().message, remark.message);
  }
  return merged;
}

} // namespace llvmlsp
