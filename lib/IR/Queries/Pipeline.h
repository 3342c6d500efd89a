#pragma once

#include "Messages/Translate.h"
#include "Parse/SliceParser.h"
#include "Rules/Registry.h"
#include "Rules/Toolchain/Toolchain.h"

namespace llvmlsp {

/// The only path from a slice's text to verified ops, and on to LLVM IR. The
/// stages are the parser, the rules on unverified ops, the verifier, the rules
/// on verified ops and the translator; the `Plan` says which of them run.
class Pipeline {
public:
  /// Runs the stages up to the verifier. `bufferName` ends up in the locations
  /// of ops. The rules divide a whole `slice` into segments.
  Pipeline(Slice &slice, const Settings &settings, Toolchain &toolchain,
           Plan plan = {}, StringRef bufferName = kUnseenBuffer);
  Pipeline(const Pipeline &) = delete;
  ~Pipeline();

  /// Returns null if the slice does not parse.
  SliceContext *rules() { return context.get(); }
  bool isVerified() const { return verified; }

  /// Runs the remaining stages, if the ops are verified. `translate` is the
  /// last of them, and tells the context's reporter if it fails.
  Report finish(function_ref<void(SliceContext &)> translate) &&;

private:
  void runToVerifier(const Settings &settings, MlirVersion version,
                     StringRef bufferName);
  bool isRefusedForItsVersion() const;
  void parse(bool hasTool);
  void reportWhatIsNotRead();
  /// Returns false if there is no point in parsing on.
  bool explain(const ParseError &error);
  void runRulesOnUnverified();
  void runRulesOnVerified();
  size_t forkCount() const;
  Report runRulesInFork(size_t share, size_t count);
  using Stage = decltype(&EnabledRules::checkVerified);
  void run(Stage stage, const ParsedSlice::ItemOp &item);

  Slice &slice;
  Toolchain &toolchain;
  const Plan plan;
  const EnabledRules enabled;
  Reporter reporter;
  std::optional<SliceParser> parser;
  std::unique_ptr<ParsedSlice> parsed;
  std::unique_ptr<SliceContext> context;
  bool verified = false;
  /// The rules have met an op, inside an item, that is not the LLVM dialect's.
  bool hasOtherDialects = false;
};

} // namespace llvmlsp
