#include "Codegen/PtxProbes.h"

#include "Asm/AsmShape.h"
#include "Asm/Ptxas.h"
#include "Base/UpstreamMessages.h"
#include "Codegen/BackendDriver.h"
#include "Codegen/Child.h"
#include "Codegen/JointModule.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace llvmlsp {
namespace {

constexpr StringRef kBegin = "/*mlir-llvm-lsp ";
constexpr StringRef kEnd = "/*mlir-llvm-lsp*/";

struct PtxStatement {
  const ProbeQuery *query;
  ProbeAnswer *answer;
  AsmShape shape;
};

/// Returns one module's PTX, in which each statement is marked with its
/// position.
std::optional<std::string> ptxOf(ArrayRef<PtxStatement> statements) {
  std::vector<std::string> probes;
  for (auto [index, each] : llvm::enumerate(statements)) {
    std::string text =
        (kBegin + Twine(index) + "*/" + each.shape.text + kEnd).str();
    // Braces keep its declarations from the others.
    probes.push_back(
        each.shape.with(statements.size() == 1 ? text : "{\n" + text + "\n}"));
  }
  auto print = [&](function_ref<void(const std::string &)> send) {
    JointModule joint(llvm::to_vector_of<StringRef>(probes));
    auto addStatements = [&](llvm::MachineFunction &function) {
      joint.addStatements(function);
    };
    send(llvm::cantFail(BackendDriver::create(statements.front().query->target))
             .printAssembly(joint.module(), {.beforeFunction = addStatements}));
  };
  ChildOutcome<std::string> child = runInChild<std::string>(print);
  return child.messages.empty() ? std::nullopt
                                : std::optional(child.messages.front());
}

/// Returns those of `complaints` that are on the lines of `text`, which starts
/// on line `first`.
std::vector<BackendError> errorsIn(StringRef text, size_t first,
                                   ArrayRef<PtxasError> complaints) {
  SmallVector<StringRef> lines;
  text.split(lines, '\n');
  std::vector<BackendError> errors;
  for (const PtxasError &complaint : complaints) {
    if (complaint.line - first >= lines.size())
      continue;
    StringRef source = lines[complaint.line - first];
    // `ptxas` names no column, but often quotes the culprit.
    size_t column = source.find(
        StringRef(complaint.message).split('\'').second.split('\'').first);
    errors.push_back({"ptxas: " + complaint.message, source.str(),
                      static_cast<uint32_t>(complaint.line - first + 1),
                      static_cast<uint32_t>(
                          std::max(column == StringRef::npos ? 0 : column,
                                   source.size() - source.ltrim().size()))});
    if (std::optional<StringRef> name =
            upstream::undefinedSymbolIn(complaint.message))
      errors.back().undefinedSymbol = name->str();
  }
  return errors;
}

void refuse(ProbeAnswer &answer, std::vector<BackendError> errors) {
  // A line's other errors follow from an unknown symbol.
  std::ranges::stable_sort(errors, {}, [](const BackendError &error) {
    return std::pair(error.line, !error.undefinedSymbol);
  });
  errors.erase(std::ranges::unique(errors, {}, &BackendError::line).begin(),
               errors.end());
  answer = {ProbeAnswer::Refused, std::move(errors)};
}

/// Answers the statements that the complaints name, and returns the others.
std::vector<PtxStatement> blame(ArrayRef<PtxStatement> statements,
                                StringRef ptx,
                                ArrayRef<PtxasError> complaints) {
  std::vector<bool> isBlamed(statements.size());
  size_t line = 1 + ptx.split(kBegin).first.count('\n');
  // The statements before a syntax error may have errors that `ptxas` has not
  // reported.
  const PtxasError *stop =
      llvm::find_if(complaints, [](const PtxasError &each) {
        return upstream::isAboutPtxSyntax(each.message);
      });
  for (StringRef piece : llvm::drop_begin(llvm::split(ptx, kBegin))) {
    auto [number, rest] = piece.split("*/");
    std::vector<BackendError> errors =
        errorsIn(rest.rsplit(kEnd).first, line, complaints);
    line += piece.count('\n');
    if (statements.size() > 1 && stop != complaints.end() && line <= stop->line)
      continue;
    if (size_t index = 0; !errors.empty() && llvm::to_integer(number, index) &&
                          index < statements.size()) {
      isBlamed[index] = true;
      refuse(*statements[index].answer, std::move(errors));
    }
  }
  std::vector<PtxStatement> others;
  for (auto [statement, hasAnswer] : llvm::zip(statements, isBlamed))
    if (!hasAnswer)
      others.push_back(statement);
  return others;
}

/// Whether ptxas accepts the statement's probe with no text in it.
bool isAcceptedWhenEmpty(PtxStatement statement) {
  statement.shape.text.clear();
  std::optional<std::string> ptx = ptxOf(statement);
  std::optional<PtxasVerdict> verdict =
      ptx ? llvm::expectedToOptional(
                checkWithPtxas(statement.query->ptxas, *ptx))
          : std::nullopt;
  return verdict && verdict->failure.empty();
}

void judge(ArrayRef<PtxStatement> statements) {
  if (statements.empty())
    return;
  const std::string &ptxas = statements.front().query->ptxas;
  auto failAll = [&](const std::string &why) {
    for (const PtxStatement &each : statements)
      *each.answer = {ProbeAnswer::ToolFailed, {{why}}};
  };
  std::vector<PtxStatement> rest = statements;
  if (std::optional<std::string> ptx = ptxOf(statements)) {
    llvm::Expected<PtxasVerdict> verdict = checkWithPtxas(ptxas, *ptx);
    if (!verdict)
      return failAll(llvm::toString(verdict.takeError()));
    if (verdict->failure.empty())
      return;
    rest = blame(statements, *ptx, verdict->errors);
    // An error need not be on one of the statement's lines, or on any line.
    if (statements.size() == 1 && !rest.empty()) {
      std::string reason = verdict->errors.empty()
                               ? verdict->fatalError
                               : verdict->errors.front().message;
      if (reason.empty() || !isAcceptedWhenEmpty(rest.front()))
        return failAll(verdict->failure);
      return refuse(*rest.front().answer, {{"ptxas: " + reason}});
    }
  }
  // `ptxas` stops at a syntax error, so it may not have seen the others.
  if (statements.size() > 1) {
    judge(ArrayRef(rest).take_front(rest.size() / 2));
    judge(ArrayRef(rest).drop_front(rest.size() / 2));
  }
}

} // namespace

void judgeWithPtxas(ArrayRef<ProbeQuery> queries,
                    llvm::MutableArrayRef<ProbeAnswer> answers) {
  std::map<std::tuple<Target, StringRef, StringRef, size_t>,
           std::vector<PtxStatement>>
      groups;
  for (auto [index, query, answer] : llvm::enumerate(queries, answers))
    if (!query.ptxas.empty() && answer.verdict == ProbeAnswer::Accepted) {
      AsmShape shape = *AsmShape::of(query.ir);
      groups[{query.target, query.ptxas, shape.moduleAsm(),
              isSelfContainedPtx(shape.text) ? 0 : index + 1}]
          .push_back({&query, &answer, shape});
    }
  for (auto &group : llvm::make_second_range(groups))
    judge(group);
}

} // namespace llvmlsp
