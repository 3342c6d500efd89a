#pragma once

#include "Messages/Explain.h"
#include "Translate/LineTable.h"

#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/Support/Regex.h"

namespace llvm {
class DiagnosticInfoOptimizationBase;
} // namespace llvm

namespace llvmlsp {

/// Listens to a context's optimisation remarks, and puts each on its op.
class RemarkListener : public llvm::DiagnosticHandler {
public:
  /// `passes` is as in `ExplainQuery`.
  RemarkListener(StringRef passes, const Sources &sources,
                 const LineTable &lines);

  /// Returns the remarks so far, in the order of the text. Copies of an op
  /// share one remark.
  std::vector<Remark> remarks() const;

  /// Adds the remarks that we have derived from the machine code, unless passes
  /// were chosen.
  void addToDigest(std::vector<Remark> own);

  /// What AMDGPU's backend has said of each kernel, by its own keys.
  llvm::StringMap<llvm::StringMap<std::string>> kernelUsage;

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override;
  bool isAnalysisRemarkEnabled(StringRef pass) const override;
  bool isMissedOptRemarkEnabled(StringRef pass) const override {
    return hears(pass);
  }
  bool isPassedOptRemarkEnabled(StringRef pass) const override {
    return hears(pass);
  }
  bool isAnyRemarkEnabled() const override { return true; }

private:
  using Info = llvm::DiagnosticInfoOptimizationBase;

  bool hears(StringRef pass) const;
  std::optional<Range> sourceOf(const Info &info) const;
  void digest(const Info &info, Remark remark);

  std::optional<llvm::Regex> pattern;
  const Sources &sources;
  const LineTable &lines;
  std::vector<Remark> heard;
  /// The vectoriser gives its reasons first, and then its verdict on the loop.
  std::vector<Remark> reasons;
};

} // namespace llvmlsp
