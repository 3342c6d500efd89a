#include "Test/ReproducerRun.h"

#include "Base/UpstreamMessages.h"
#include "Lit/PassPipeline.h"
#include "Syntax/QuotedString.h"
#include "Test/Script.h"

#include "llvm/Support/Path.h"

namespace llvmlsp {
namespace {

/// MLIR 15 names no op around a pipeline. It and MLIR 16 run a reproducer
/// unasked, and lack the option that asks for that.
constexpr unsigned kLastWithoutAnchor = 15, kLastWithoutOption = 16;

/// How a run has failed, without the tool's name.
struct PipelineFailure {
  /// Its message starts with "fails" or "crashes".
  Finding finding;
  bool isCrash = false;

  bool isSameAs(const PipelineFailure &other) const {
    return isCrash == other.isCrash &&
           (isCrash || (finding.range == other.finding.range &&
                        finding.message == other.finding.message));
  }
};

class ReproducerRunner {
public:
  ReproducerRunner(const TestQuery &query, const Reproducer &reproducer,
                   Toolchain &toolchain)
      : query(query), reproducer(reproducer), toolchain(toolchain),
        pipeline(PassPipeline::parse(reproducer.pipeline)) {}

  RunLineResult run() const {
    RunLineResult line = runOn(query.text, reproducer, reproducer.pipeline);
    if (line.verdict != RunLineResult::Failed)
      return line;
    if (upstream::isAboutUnknownPass(line.output) ||
        upstream::isAboutPassOptions(line.output)) {
      if (query.tool.empty())
        line.skip("the built-in mlir-opt refuses the pipeline: " +
                  upstream::faultOfPipeline(line.output).str());
    } else if (pipeline && query.purpose == TestQuery::Verdict) {
      explainFailure(line);
    }
    return line;
  }

private:
  bool hasToolUpTo(unsigned version) const {
    return !query.tool.empty() && query.version.isOlder() &&
           query.version.stated <= version;
  }

  /// Runs `text`, which holds `stored`, with other passes in the place of its
  /// own.
  RunLineResult runOn(StringRef text, const Reproducer &stored,
                      std::string passes) const {
    if (pipeline && !hasToolUpTo(kLastWithoutAnchor) &&
        (pipeline->anchor.empty() ||
         query.version.stated == kLastWithoutAnchor))
      passes = "builtin.module(" + passes + ")";
    TestQuery changed = query;
    changed.text = applyEdits(text, {stored.withPipeline(passes)});

    StringRef above = StringRef(query.text).take_front(reproducer.string.begin);
    RunLine implied = {reproducer.string,
                       static_cast<unsigned>(above.count('\n') + 1),
                       "mlir-opt %s"};
    if (!hasToolUpTo(kLastWithoutOption))
      implied.command += " --run-reproducer";
    // To name the functions of a large tool's stack takes seconds.
    if (!query.tool.empty())
      implied.command += " --disable-symbolication";
    implied.pipelines = llvm::cantFail(parseShellLine(implied.command));
    RunLineResult line = TestScript(changed, toolchain).follow(implied);
    for (Finding &failure : line.failures) {
      if (failure.range == line.range)
        continue;
      // The last note would point to the RUN line.
      failure.notes.pop_back();
      // The other passes have moved the text below them.
      auto moveBack = [&](Range &range) {
        if (range.begin > stored.string.begin)
          range = range.shifted(text.size() - changed.text.size());
      };
      moveBack(failure.range);
      for (Note &note : failure.notes)
        moveBack(note.range);
    }
    return line;
  }

  std::optional<PipelineFailure> failureOf(const RunLineResult &line) const {
    if (line.failures.empty())
      return std::nullopt;
    size_t nameSize = query.tool.empty()
                          ? StringRef("mlir-opt").size()
                          : llvm::sys::path::filename(query.tool).size();
    auto verbOf = [&](const Finding &finding) {
      return StringRef(finding.message).substr(nameSize + 1);
    };
    bool isCrash = verbOf(line.failures.back()).starts_with("crashes");
    Finding finding = isCrash ? line.failures.back() : line.failures.front();
    finding.message = verbOf(finding).str();
    return PipelineFailure{std::move(finding), isCrash};
  }

  /// A tool need not say which pass has failed, and cannot once it has crashed.
  /// So this finds the fewest first passes that fail in the same way.
  void explainFailure(RunLineResult &line) const {
    PipelineFailure failure = *failureOf(line);
    auto showsFailure = [&](size_t count) {
      std::optional<PipelineFailure> other =
          failureOf(runOn(query.text, reproducer, pipeline->print(0, count)));
      return other && other->isSameAs(failure);
    };
    if (pipeline->passes.empty() || showsFailure(0))
      return excuseBuiltInTool(line, failure);
    size_t tooFew = 0, enough = pipeline->passes.size();
    while (enough - tooFew > 1) {
      size_t middle = tooFew + (enough - tooFew) / 2;
      (showsFailure(middle) ? enough : tooFew) = middle;
    }
    line.failures.erase(failure.isCrash ? line.failures.end() - 1
                                        : line.failures.begin());
    line.failures.insert(line.failures.begin(),
                         blame(pipeline->passes[enough - 1].name, failure));
  }

  Finding blame(StringRef pass, const PipelineFailure &failure) const {
    QuotedString string(Lexer(query.text, reproducer.string.begin).next());
    Range name = string.sourceOf(
        Range::sized(pass.data() - reproducer.pipeline.data(), pass.size()));
    const Finding &found = failure.finding;
    StringRef said = StringRef(found.message).split(": ").second;
    Finding blamed = {Code::FileCheck, name,
                      "the pass '" + pass.str() + "' " +
                          (failure.isCrash ? "crashes" : found.message)};
    if (failure.isCrash && !said.empty())
      blamed.note(name, "the tool says: " + said);
    if (found.range != reproducer.string) {
      blamed.note(found.range, "it reports the error here");
      llvm::append_range(blamed.notes, found.notes);
    }
    return blamed;
  }

  /// The tool has refused the IR before it has read the pipeline. That proves
  /// nothing if the reproducer is for a tool with other passes or dialects.
  void excuseBuiltInTool(RunLineResult &line,
                         const PipelineFailure &failure) const {
    if (!query.tool.empty())
      return;
    std::string block = reproducer.blockWith(query.text, "");
    RunLineResult withoutIr =
        runOn(block, *readReproducer(block), reproducer.pipeline);
    StringRef error = StringRef(failure.finding.message).split(": ").second;
    if (withoutIr.verdict == RunLineResult::Skipped)
      line.skip(withoutIr.reason);
    else if (upstream::isAboutUnknownOp(error))
      line.skip("the built-in mlir-opt lacks an op: " + error.str());
  }

  const TestQuery &query;
  const Reproducer &reproducer;
  Toolchain &toolchain;
  /// It is absent if the pipeline's brackets do not match.
  std::optional<PassPipeline> pipeline;
};

} // namespace

RunLineResult runReproducer(const TestQuery &query,
                            const Reproducer &reproducer,
                            Toolchain &toolchain) {
  return ReproducerRunner(query, reproducer, toolchain).run();
}

} // namespace llvmlsp
