#include "CheckLines/Update/Printout.h"

#include "Syntax/Locals.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

Printout::Printout(StringRef text) : text(text) {
  for (size_t begin = 0; begin < text.size() || lines.empty();) {
    StringRef line = text.slice(begin, text.find('\n', begin));
    lines.push_back({Range::sized(begin, line.rtrim('\r').size())});
    begin += line.size() + 1;
  }
  isLlvmIr = text.starts_with("; ModuleID");
  for (PrintedLine &line : lines) {
    line.code = {line.range.end, line.range.end};
    for (const Token &token : tokenize(text, line.range)) {
      if (isLlvmIr && token.is(';'))
        break;
      line.code = {std::min(line.code.begin, token.offset), token.end()};
      if (token.isName() && line.endOfHead == 0)
        line.endOfHead = token.end();
    }
    if (line.endOfHead == 0)
      line.endOfHead = line.code.end;
    line.isBoilerplate = line.code.empty();
  }
  if (isLlvmIr)
    readLlvmIr();
  else
    readMlir();
  for (CheckSubject &subject : subjects) {
    PrintedLine &header = lines[lineAt(subject.symbol.begin)];
    header.endOfHead = subject.symbol.end;
    header.startsFunction = subject.hasBody;
    subject.chunk = header.chunk;
  }
}

uint32_t Printout::lineAt(Offset offset) const {
  auto after = llvm::partition_point(lines, [&](const PrintedLine &line) {
    return line.range.begin <= offset;
  });
  return after - lines.begin() - 1;
}

const PrintedName *Printout::nameEndingWith(StringRef part) const {
  if (part.empty() || part.begin() < text.begin() || part.end() > text.end())
    return nullptr;
  Range range = Range::sized(part.begin() - text.begin(), part.size());
  for (const PrintedName &name : lines[lineAt(range.begin)].names)
    if (name.range.end == range.end && name.range.contains(range))
      return &name;
  return nullptr;
}

void Printout::readMlir() {
  std::vector<Offset> markers = findSplitMarkers(text);
  for (PrintedLine &line : lines)
    line.chunk = llvm::upper_bound(markers, line.range.end) - markers.begin();
  Document document;
  document.replaceAll(text);
  forEachChunkTree(document, [&](const SyntaxTree &tree) {
    for (SyntaxTree::Index op : findSubjectOps(tree))
      subjects.push_back(subjectOf(tree, op));
    readMlirNames(tree);
    markMlirBoilerplate(tree);
  });
}

void Printout::readMlirNames(const SyntaxTree &tree) {
  using Index = SyntaxTree::Index;
  llvm::StringMap<Index> aliases;
  for (const SyntaxTree::Op &op : tree.ops)
    if (tree[op.first].isAliasName() && tree[op.first + 1].is('='))
      aliases.try_emplace(tree[op.first].text, op.first);

  Locals locals(tree);
  auto definitionOf = [&](Index token) {
    if (tree.isAlias(token))
      return aliases.contains(tree[token].text) ? aliases.at(tree[token].text)
                                                : SyntaxTree::kNone;
    const Locals::Definition *local =
        tree[token].is(Token::Value) || tree[token].is(Token::Block)
            ? locals.resolve(token)
            : nullptr;
    return local ? local->token : SyntaxTree::kNone;
  };
  llvm::DenseMap<Index, uint32_t> known;
  for (Index token = 0; token < tree.size(); ++token) {
    Index definition = definitionOf(token);
    if (definition == SyntaxTree::kNone)
      continue;
    auto [entry, isNew] = known.try_emplace(definition, entities.size());
    if (isNew) {
      StringRef stem = tree[definition].text.drop_front();
      if (llvm::all_of(stem, llvm::isDigit)) {
        stem = tree.nameOf(tree.places[definition].op);
        stem = stem.substr(stem.rfind('.') + 1);
      }
      entities.push_back({lineAt(tree[definition].offset), stem.str(),
                          tree[definition].isAliasName()});
    }
    lines[lineAt(tree[token].offset)].names.push_back(
        {tree[token].range(), entry->second, token == definition});
  }
}

void Printout::markMlirBoilerplate(const SyntaxTree &tree) {
  for (auto [index, op] : llvm::enumerate(tree.ops)) {
    bool isScript = isTransformScript(tree, index);
    if (!isScript && !isSymbolTableOp(tree.nameOf(index)))
      continue;
    Range range = tree.rangeOf(op);
    uint32_t first = lineAt(range.begin), last = lineAt(range.end - 1);
    // A script is worth checking if the output has nothing else.
    if (isScript && !subjects.empty() &&
        tree.regions.front().range.contains(subjects.back().range))
      for (uint32_t line = first; line <= last; ++line)
        lines[line].isBoilerplate = true;
    if (isScript)
      continue;
    lines[first].isBoilerplate |= lines[first].code.in(text) == "module {";
    lines[last].isBoilerplate |= lines[last].code.in(text) == "}";
  }
}

} // namespace llvmlsp
