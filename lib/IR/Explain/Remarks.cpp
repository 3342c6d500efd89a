#include "Explain/Remarks.h"

#include "Base/UpstreamMessages.h"
#include "Explain/Outlined.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Function.h"

namespace llvmlsp {

namespace {

using Info = llvm::DiagnosticInfoOptimizationBase;

constexpr StringRef kVectoriser = "loop-vectorize";
constexpr StringRef kKernelUsage = "kernel-resource-usage";
constexpr StringRef kTellingPasses[] = {kVectoriser,   "slp-vectorizer",
                                        "loop-unroll", "inline",
                                        "licm",        "transform-warning"};

/// Returns the remark's message, without the lines that were made up to carry
/// sources.
std::string messageOf(const Info &info) {
  std::string message;
  for (const Info::Argument &argument : info.getArgs())
    message += StringRef(argument.Val).starts_with("source:") ? "another op"
                                                              : argument.Val;
  return upstream::withoutCallSite(message).str();
}

bool holdsVectorCode(const llvm::BasicBlock &block) {
  return llvm::any_of(block, [](const llvm::Instruction &each) {
    return each.getType()->isVectorTy() ||
           llvm::any_of(each.operands(), [](const llvm::Value *operand) {
             return operand->getType()->isVectorTy();
           });
  });
}

/// Whether the loop that a remark is about works on vectors already.
bool isAboutVectorCode(const Info &info) {
  const auto *remark =
      llvm::dyn_cast<llvm::DiagnosticInfoIROptimization>(&info);
  const llvm::BasicBlock *block = remark ? remark->getCodeRegion() : nullptr;
  if (!block || llvm::none_of(*block->getParent(), holdsVectorCode))
    return false;
  if (holdsVectorCode(*block))
    return true;
  llvm::DominatorTree dominators(
      const_cast<llvm::Function &>(*block->getParent()));
  llvm::LoopInfo loops(dominators);
  const llvm::Loop *loop = loops.getLoopFor(block);
  return loop && llvm::any_of(llvm::make_pointee_range(loop->blocks()),
                              holdsVectorCode);
}

/// Whether a remark would tell the reader of a digest nothing to act on.
bool isNoise(const Info &info, const Remark &remark) {
  StringRef name = info.getRemarkName();
  if (remark.kind == Remark::Passed)
    return remark.pass == "licm" && (name == "Hoisted" || name == "InstSunk");
  if (remark.pass == kVectoriser)
    return isAboutVectorCode(info);
  return remark.pass == "slp-vectorizer" || name == "NoDefinition";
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
  if (std::optional<Range> op = lines.sourceAt(info.getLocation().getLine(), 0))
    return op;
  // An instruction that a pass has made has no location, but others in its
  // block may.
  if (const auto *remark =
          llvm::dyn_cast<llvm::DiagnosticInfoIROptimization>(&info);
      remark && remark->getCodeRegion())
    for (const llvm::Instruction &each : *remark->getCodeRegion())
      if (std::optional<Range> op = lines.sourceAt(each.getDebugLoc()))
        return op;
  return llvmlsp::sourceOf(info.getFunction(), sources);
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
  if (isNoise(info, remark)) {
    if (remark.pass == kVectoriser && remark.kind == Remark::Missed)
      reasons.clear();
    return;
  }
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
  heard.push_back(std::move(remark));
}

void RemarkListener::addToDigest(std::vector<Remark> own) {
  if (!pattern)
    llvm::move(own, std::back_inserter(heard));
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
    // Each function that an op ends up in has spills of its own.
    isCopy = isCopy && (remark.pass != "regalloc" ||
                        merged.back().function == remark.function);
    if (!isCopy || (pattern && merged.back().message != remark.message))
      merged.push_back(std::move(remark));
    else if (remark.pass == kVectoriser || remark.pass == "codegen")
      join(merged.back().message, remark.message);
  }
  return merged;
}

} // namespace llvmlsp
