#include "Lsp/Features/ModulePreview.h"

#include "Document/Cutter.h"
#include "Log/Splice.h"
#include "Syntax/Lexer.h"

namespace llvmlsp {

std::shared_ptr<ModulePreview>
ModulePreview::toKeep(const File &file, Range range, const Output &output) {
  constexpr size_t kLeastBytes = 64 << 10;
  const Settings &settings = file.configuration().settings;
  // Files and tools can change without an edit.
  if (range.size() < kLeastBytes || output.isAssembly || output.optLevel ||
      !settings.link.empty() || !settings.tool.empty() || file.isLog())
    return nullptr;
  auto kept = std::make_shared<ModulePreview>();
  kept->settings = settings;
  kept->hidesDebugInfo = output.hidesDebugInfo;
  for (Node *node : file.document().nodesIn(range)) {
    if (node->item.text.size() > range.size() / 2)
      return nullptr;
    kept->parts.push_back(
        {node, node->revision, node->item.body.empty() ? "" : node->item.text});
  }
  return kept;
}

std::optional<ModulePreview::Edit>
ModulePreview::editSince(const File &file, Range range,
                         const Output &output) const {
  const Document &document = file.document();
  std::vector<Node *> nodes = document.nodesIn(range);
  if (output.isAssembly || output.optLevel ||
      output.hidesDebugInfo != hidesDebugInfo ||
      settings != file.configuration().settings ||
      !llvm::equal(nodes, parts,
                   [](const Node *node, const Part &part) {
                     return node == part.node.get();
                   }) ||
      std::cmp_not_equal(document.lineAt(range.begin),
                         preview.extent->start.line))
    return std::nullopt;
  auto hasChanged = [](const Part &part) {
    return part.node->revision != part.revision;
  };
  auto part = llvm::find_if(parts, hasChanged);
  if (llvm::count_if(parts, hasChanged) != 1 || part->text.empty() ||
      part->node->item.opName() != "llvm.func")
    return std::nullopt;

  Node &node = *part->node;
  uint32_t line = document.lineAt(node.offset());
  std::optional<TranslationScope> now = functionScope(file, node);
  if (!now || document.lineStart(line) != node.offset() ||
      !part->text.ends_with('\n') || !node.item.text.ends_with('\n'))
    return std::nullopt;
  TranslateQuery before = now->completeWithSources(file, output);

  // The same context, around the old text.
  Slice &slice = before.slice;
  size_t subject = slice.segmentIndexAt(now->start);
  Offset growth = part->text.size() - node.item.text.size();
  slice.text.replace(now->start, node.item.text.size(), part->text);
  slice.segments[subject].range.end += growth;
  slice.segments[subject].code = slice.segments[subject].range;
  for (Segment &segment : llvm::drop_begin(slice.segments, subject + 1)) {
    segment.range = segment.range.shifted(growth);
    segment.code = segment.code.shifted(growth);
  }
  before.focus = now->start + cutItem(part->text).head.begin;
  SmallVector<Offset> oldLines;
  appendLineStarts(part->text, oldLines);
  Preview::Span lines = {static_cast<int>(line),
                         static_cast<int>(oldLines.size()),
                         static_cast<int>(node.item.lineStarts.size())};
  return Edit{static_cast<size_t>(part - parts.begin()), node.revision,
              std::move(*now), std::move(before), lines};
}

bool ModulePreview::apply(const Edit &edit, StringRef before, Preview &alone) {
  Range place = definitionIn(preview.text, edit.now.name);
  std::optional<std::string> text =
      place.empty() ? std::nullopt
                    : renumbered(place.in(preview.text), before, alone.text,
                                 edit.now.name);
  if (!text)
    return false;

  auto linesIn = [](StringRef some) {
    return static_cast<int>(some.count('\n'));
  };
  Preview::Span source = edit.lines;
  Preview::Span target = {
      linesIn(StringRef(preview.text).take_front(place.begin)),
      linesIn(place.in(preview.text)), linesIn(*text)};
  int firstAlone =
      linesIn(StringRef(alone.text)
                  .take_front(definitionIn(alone.text, edit.now.name).begin));
  SmallVector<StringRef> lines;
  StringRef(*text).split(lines, '\n');
  for (Preview::Link &link : alone.links) {
    // LLVM IR is ASCII, and numbers have changed the lengths of its lines.
    link.target.end.character = lines[link.target.end.line - firstAlone].size();
    link.target.start.line += target.start - firstAlone;
    link.target.end.line += target.start - firstAlone;
  }

  auto isAbove = [&](const Preview::Link &link) {
    return link.target.start.line < target.start;
  };
  auto first = llvm::partition_point(preview.links, isAbove);
  auto last =
      std::find_if(first, preview.links.end(), [&](const Preview::Link &link) {
        return link.target.start.line >= target.start + target.removed;
      });
  for (Preview::Link &link : preview.links) {
    source.move(link.source);
    target.move(link.target);
  }
  preview.links.insert(preview.links.erase(first, last), alone.links.begin(),
                       alone.links.end());
  preview.text.replace(place.begin, place.size(), *text);

  parts[edit.index].revision = edit.revision;
  parts[edit.index].text = Range::sized(edit.now.start, edit.now.range.size())
                               .in(edit.now.query.slice.text);
  alone.text = std::move(*text);
  alone.patch = {source, target};
  return true;
}

} // namespace llvmlsp
