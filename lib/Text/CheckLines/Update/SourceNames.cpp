#include "CheckLines/Update/SourceNames.h"

#include "Base/UpstreamMessages.h"
#include "Lit/RunLine.h"
#include "Syntax/Locals.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace llvmlsp {
namespace {

/// An op that has results or regions, or an argument of a function or of a
/// later block. Both the custom and the generic form spell these out.
struct Definer {
  /// The last word of the op's name, or nothing for an argument.
  std::string op;
  /// Where MLIR's parser locates it, and where its `loc(...)` leads in the
  /// test.
  Offset offset;
  std::optional<Offset> origin;
  SmallVector<Range, 1> results = {};
  /// Those of the first blocks of its regions.
  SmallVector<Range, 0> arguments = {};
  /// It has regions, or a name such as `%pair:2`.
  bool isCompound = false;
};

struct FunctionValues {
  std::vector<Definer> arguments, others;
};

/// Returns the offset in `test` of the `loc("file":line:column)` at `token`.
std::optional<Offset> readOrigin(const SyntaxTree &tree,
                                 SyntaxTree::Index token,
                                 const Document &test) {
  unsigned line = 0, column = 0;
  if (!tree[token].is("loc") || !tree[token + 2].is(Token::String) ||
      tree[token + 4].text.getAsInteger(10, line) ||
      tree[token + 6].text.getAsInteger(10, column) || column == 0)
    return std::nullopt;
  std::string name = unquotedName(tree[token + 2].text);
  auto [file, firstLine] = upstream::fileOfChunk(name);
  if (!namesTest(file))
    return std::nullopt;
  return test.visibleLineRange(firstLine + line - 2).begin + column - 1;
}

Definer argumentAt(const SyntaxTree &tree, SyntaxTree::Index token,
                   const Document &test) {
  SyntaxTree::Index location = token;
  while (location < tree.size() && !tree[location].is("loc") &&
         !tree[location].is(',') && !tree[location].is(')'))
    location = tree.skip(location);
  return {"",
          tree[token].offset,
          readOrigin(tree, location, test),
          {tree[token].range()}};
}

FunctionValues valuesOf(const SyntaxTree &tree, const Locals &locals,
                        SyntaxTree::Index function, const Document &test) {
  using Index = SyntaxTree::Index;
  FunctionValues values;
  llvm::DenseMap<Index, size_t> definerOfOp;
  for (Index token = tree.ops[function].first + 1;
       token < tree.ops[function].last; ++token) {
    const SyntaxTree::Place &place = tree.places[token];
    if (const SyntaxTree::Op *op =
            place.op == SyntaxTree::kNone ? nullptr : &tree.ops[place.op];
        op && op->first == token &&
        (op->name != token || !op->regions.empty())) {
      StringRef name = tree.nameOf(place.op);
      definerOfOp[place.op] = values.others.size();
      values.others.push_back(
          {name.substr(name.rfind('.') + 1).str(), tree[op->name].offset,
           readOrigin(tree, tree.places[op->last].bracket - 1, test)});
      values.others.back().isCompound =
          !op->regions.empty() || tree[token + 1].is(':');
    }
    const Locals::Definition *definition =
        tree[token].is(Token::Value) ? locals.resolve(token) : nullptr;
    if (!definition || definition->token != token)
      continue;

    Index op = place.op;
    if (const SyntaxTree::Region &region = tree.regions[place.region];
        op == SyntaxTree::kNone &&
        tree[place.bracket - 2].offset == region.range.begin)
      op = region.op;
    if (auto definer =
            op == SyntaxTree::kNone ? definerOfOp.end() : definerOfOp.find(op);
        definer != definerOfOp.end()) {
      Definer &own = values.others[definer->second];
      if (place.role == TokenRole::Result)
        own.results.push_back(tree[token].range());
      else
        own.arguments.push_back(tree[token].range());
    } else {
      (op == function ? values.arguments : values.others)
          .push_back(argumentAt(tree, token, test));
    }
  }
  return values;
}

/// Returns the values of each subject of `text`, in order.
std::vector<FunctionValues> valuesOfSubjects(StringRef text,
                                             const Document &test) {
  Document document;
  document.replaceAll(text);
  std::vector<FunctionValues> all;
  forEachChunkTree(document, [&](const SyntaxTree &tree) {
    Locals locals(tree);
    for (SyntaxTree::Index op : findSubjectOps(tree))
      all.push_back(valuesOf(tree, locals, op, test));
  });
  return all;
}

class SourceNamer {
public:
  SourceNamer(Printout &printout, StringRef text)
      : printout(printout), text(text) {
    test.replaceAll(text);
    forEachChunkTree(test, [&](const SyntaxTree &tree) {
      Locals locals(tree);
      for (SyntaxTree::Index op : findSubjectOps(tree))
        written[tree.rangeOf(tree.ops[op]).begin] =
            valuesOf(tree, locals, op, test);
    });
    for (const auto &[offset, values] : written)
      for (const Definer &definer :
           llvm::concat<const Definer>(values.arguments, values.others))
        definerAt[definer.offset] = &definer;
  }

  /// A function that has kept the number of its arguments has kept their order.
  void nameArguments(const CheckSubject &subject, const PrintedLine &header) {
    auto values = written.find(subject.range.begin);
    SmallVector<uint32_t> printed;
    for (const PrintedName &name : header.names)
      if (name.isDefinition)
        printed.push_back(name.entity);
    if (values != written.end() &&
        values->second.arguments.size() == printed.size())
      for (auto [argument, entity] :
           llvm::zip(values->second.arguments, printed))
        rename(entity, argument.results[0]);
  }

  void nameByOrigins(StringRef origins, ArrayRef<CheckSubject> subjects,
                     const SubjectPairing &pairing) {
    std::vector<FunctionValues> printed = valuesOfSubjects(printout.text, test),
                                located = valuesOfSubjects(origins, test);
    if (printed.size() != located.size())
      return;
    for (auto [own, plain, traced] :
         llvm::zip(printout.subjects, printed, located)) {
      Range source =
          subjects[pairing.ownerOf[printout.lineAt(own.range.begin)]].range;
      nameByOrigins(plain.arguments, traced.arguments, source);
      nameByOrigins(plain.others, traced.others, source);
    }
  }

private:
  /// Of the ops that one op has become, the last gives its value. That is not
  /// so for a compound op, whose name stays only with the op itself. All of the
  /// arguments that one has become are named after it.
  void nameByOrigins(ArrayRef<Definer> printed, ArrayRef<Definer> located,
                     Range source) {
    if (!std::ranges::equal(printed, located, {}, &Definer::op, &Definer::op))
      return;
    llvm::DenseSet<const Definer *> used;
    for (auto [own, traced] : llvm::reverse(llvm::zip(printed, located))) {
      const Definer *origin = traced.origin && source.contains(*traced.origin)
                                  ? definerAt.lookup(*traced.origin)
                                  : nullptr;
      if (!origin || origin->op.empty() != own.op.empty())
        continue;
      auto isCopy = [&, offset = traced.origin](const Definer &other) {
        return other.origin == offset && other.op == origin->op;
      };
      if (origin->isCompound &&
          (own.op != origin->op || llvm::count_if(located, isCopy) > 1))
        continue;
      if (own.op.empty() ||
          (!own.results.empty() && used.insert(origin).second))
        renameAll(own.results, origin->results);
      if (own.op == origin->op)
        renameAll(own.arguments, origin->arguments);
    }
  }

  void renameAll(ArrayRef<Range> printed, ArrayRef<Range> names) {
    if (printed.size() != names.size())
      return;
    for (auto [value, name] : llvm::zip(printed, names))
      if (const PrintedName *found =
              printout.nameEndingWith(value.in(printout.text)))
        rename(found->entity, name);
  }

  void rename(uint32_t entity, Range name) {
    StringRef stem = name.in(text).drop_front();
    if (!llvm::all_of(stem, llvm::isDigit))
      printout.entities[entity].stem = stem;
  }

  Printout &printout;
  StringRef text;
  Document test;
  /// By the offset of each subject.
  std::map<Offset, FunctionValues> written;
  llvm::DenseMap<Offset, const Definer *> definerAt;
};

} // namespace

void nameAfterSource(Printout &printout, StringRef test,
                     ArrayRef<CheckSubject> subjects,
                     const SubjectPairing &pairing, StringRef origins) {
  SourceNamer namer(printout, test);
  for (auto [subject, lines] : llvm::zip(subjects, pairing.linesOf))
    if (!lines.empty())
      namer.nameArguments(subject, printout.lines[lines.begin]);
  if (!origins.empty() && !printout.isLlvmIr)
    namer.nameByOrigins(origins, subjects, pairing);
}

} // namespace llvmlsp
