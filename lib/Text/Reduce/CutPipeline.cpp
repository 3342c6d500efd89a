#include "Lit/PassPipeline.h"
#include "Lit/Reproducer.h"
#include "Reduce/Cuts.h"

namespace llvmlsp {

/// `cut` is given a pipeline, and a function that it calls once for each of the
/// parts, in order, to learn whether that part is to go.
using CutOfPipeline = void (*)(PassPipeline &, function_ref<bool()> isNextCut);

static Cuts cutPipeline(const Original &original, CutOfPipeline cut) {
  std::optional<Reproducer> reproducer = readReproducer(original.text);
  std::optional<PassPipeline> whole =
      reproducer ? PassPipeline::parse(reproducer->pipeline) : std::nullopt;
  if (!whole)
    return {};
  size_t count = 0;
  cut(*whole, [&] {
    ++count;
    return false;
  });
  return {count, [&original, reproducer, cut](const llvm::BitVector &isCut) {
            PassPipeline pipeline = *PassPipeline::parse(reproducer->pipeline);
            size_t part = 0;
            cut(pipeline, [&] { return isCut[part++]; });
            return applyEdits(original.text,
                              {reproducer->withPipeline(pipeline.print())});
          }};
}

Cuts cutPasses(const Original &original) {
  return cutPipeline(
      original, [](PassPipeline &pipeline, function_ref<bool()> isNextCut) {
        for (PassPipeline::Pass &pass : std::exchange(pipeline.passes, {}))
          if (!isNextCut())
            pipeline.passes.push_back(std::move(pass));
      });
}

Cuts cutNestedPipelines(const Original &original) {
  return cutPipeline(
      original, [](PassPipeline &pipeline, function_ref<bool()> isNextCut) {
        for (unsigned nest = 0; nest < pipeline.nests.size(); ++nest)
          if (isNextCut())
            for (PassPipeline::Pass &pass : pipeline.passes)
              llvm::erase(pass.path, nest);
      });
}

Cuts cutPassOptions(const Original &original) {
  return cutPipeline(
      original, [](PassPipeline &pipeline, function_ref<bool()> isNextCut) {
        for (PassPipeline::Pass &pass : pipeline.passes)
          for (StringRef option : std::exchange(pass.options, {}))
            if (!isNextCut())
              pass.options.push_back(option);
      });
}

} // namespace llvmlsp
