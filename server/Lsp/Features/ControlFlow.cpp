#include "Editing/Navigation/ControlFlow.h"

#include "Lsp/Features/Features.h"

namespace llvmlsp {

static void writeGraph(json::OStream &out, const Positions &positions,
                       const ControlFlow &graph) {
  out.attribute("name", jsonText(graph.name));
  out.attributeArray("blocks", [&] {
    for (const ControlFlow::Block &block : graph.blocks)
      out.object([&] {
        out.attribute("name", jsonText(block.name));
        writeRange(out, "range", positions.rangeOf(block.range));
        out.attribute("ops", block.ops);
        out.attribute("loopDepth", block.loopDepth);
        out.attribute("isLoopHeader", block.isLoopHeader);
      });
  });
  out.attributeArray("edges", [&] {
    for (const ControlFlow::Edge &edge : graph.edges)
      out.value(json::Object{{"from", edge.from},
                             {"to", edge.to},
                             {"label", jsonText(edge.label)},
                             {"isBack", edge.isBack}});
  });
}

void addControlFlow(Server &server) {
  server.onDocumentRequest<PositionParams>(
      "mlirLlvm/controlFlow",
      [&server](File &file, const PositionParams &params, Reply reply) {
        Positions positions = server.positions(file);
        const Node *node =
            file.document().nodeBeingTyped(positions.offsetOf(params.position));
        std::optional<ControlFlow> graph =
            node ? controlFlowOf(*node) : std::nullopt;
        if (!graph)
          return reply(nullptr);
        reply.stream([&](json::OStream &out) {
          out.object([&] {
            out.attribute("version", file.version);
            writeRange(
                out, "range",
                positions.rangeOf(node->item.code.shifted(node->offset())));
            writeGraph(out, positions, *graph);
          });
        });
      });
}

} // namespace llvmlsp
