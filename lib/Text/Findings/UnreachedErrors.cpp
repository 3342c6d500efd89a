#include "Findings/UnreachedErrors.h"

#include "Findings/Directives.h"
#include "Lit/RunLine.h"

namespace llvmlsp {

static bool isFromMlir(const Diagnostic &diagnostic) {
  return diagnostic.severity == Severity::Error &&
         (diagnostic.finding.code == Code::Syntax ||
          diagnostic.finding.code == Code::Verifier);
}

/// Whether the test verifies its diagnostics with a tool that is not
/// upstream's. For upstream's tools, we give all the same parser and verifier
/// errors.
static bool isVerifiedByOwnTool(const Document &document) {
  std::string head = document.text({0, std::min(document.size(), kHeadOfTest)});
  return anyInvocation(readRunLines(head), [](const Invocation &call) {
    return call.hasOption("verify-diagnostics") &&
           !call.program.starts_with("mlir-");
  });
}

/// The parser notices an unclosed bracket only at the end of the chunk.
static bool isAboutUnclosedBracket(const Node &node, const Finding &finding) {
  return node.item.unclosed &&
         node.offset() + *node.item.unclosed == finding.range.begin;
}

void demoteUnreachedErrors(const Document &document,
                           std::vector<Diagnostic> &diagnostics) {
  if (llvm::none_of(diagnostics, isFromMlir) || !isVerifiedByOwnTool(document))
    return;
  std::vector<uint32_t> expected =
      Directives(document).linesOfUnmetErrors(diagnostics);
  for (Diagnostic &each : llvm::make_filter_range(diagnostics, isFromMlir)) {
    const Finding &error = each.finding;
    const Node &node = *document.nodeAt(error.range.begin);
    Range chunk = document.rangeOf(*node.scope->chunk);
    // The verifier runs once all of the chunk is parsed.
    Offset reachedAt =
        error.code == Code::Verifier || isAboutUnclosedBracket(node, error)
            ? chunk.end - 1
            : error.range.begin;
    auto first = llvm::lower_bound(expected, document.lineAt(chunk.begin));
    if (first != expected.end() && *first <= document.lineAt(reachedAt))
      each.severity = Severity::Hint;
  }
}

} // namespace llvmlsp
