#include "Findings/CrossItem/BackendFindings.h"
#include "Syntax/AsmStrings.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

class ReadingReporter {
public:
  ReadingReporter(std::vector<Finding> &findings, const ProbedOp &op)
      : findings(findings), op(op), text(Lexer(op.constraints.text).next()),
        constraints(splitConstraints(text.value())) {}

  void add(const EarlyWrite &write) {
    report(earlyClobber(write, constraintOf(write.output),
                        constraintOf(write.input)))
        .offer(
            "Add '&'",
            {{sourceOf(Range::sized(constraints[write.output].range.begin, 1)),
              "=&"}});
  }

  void add(const AsmAccess &access) {
    report(undeclaredMemory(op.range, access, *op.toDeclareMemory));
  }

  void add(const WrittenInput &write) {
    report(inputWritten(write.input, rangeOf(write.place),
                        constraintOf(write.input)));
  }

  /// Swapped operands are one mistake, which tying an input does not correct.
  void addSwap(const UnsetOutput &read, const WrittenInput &write) {
    report({Code::AsmOutputUnset, rangeOf(read.place),
            llvm::formatv("this reads the output ${0} before anything has set "
                          "it, and changes the input ${1}; its operands may be "
                          "the wrong way round",
                          read.output, write.input)})
        .note(constraintOf(read.output), "the output")
        .note(constraintOf(write.input), "the input");
  }

  void add(const UnsetOutput &read) {
    Finding &finding = report(outputUnset(read.output, rangeOf(read.place),
                                          constraintOf(read.output)));
    if (read.unusedInput)
      finding.offer(
          llvm::formatv("Tie the unused input ${0} to ${1}", *read.unusedInput,
                        read.output),
          {{constraintOf(*read.unusedInput), std::to_string(read.output)}});
  }

  /// `written` are the registers in which the result may have been meant to be.
  void addUnnamed(uint32_t output, ArrayRef<UndeclaredWrite> written) {
    std::string example =
        written.empty()
            ? ""
            : ", such as '={" +
                  std::ranges::min(written, {}, &UndeclaredWrite::name).name +
                  "}'";
    report({Code::AsmOutputUnset, constraintOf(output),
            llvm::formatv("the template never names the output ${0}, so the "
                          "result is whatever its register held; write to "
                          "${0}, or give it the register that the asm sets{1}",
                          output, example)});
  }

  /// An output that is never written is a spare temporary, unless it is the
  /// only one.
  bool hasOneOutput() const {
    return std::ranges::count(text.value(), '=') == 1;
  }

  /// The registers of one statement get one finding, since one edit corrects
  /// them all.
  void add(std::vector<UndeclaredWrite> writes) {
    std::ranges::sort(writes, {}, [&](const UndeclaredWrite &each) {
      return std::pair(rangeOf(each.place).begin, each.name);
    });
    SmallVector<std::string> names, clobbers;
    for (const UndeclaredWrite &write : writes) {
      names.push_back("'" + write.name + "'");
      clobbers.push_back("~{" + write.name + "}");
    }
    std::string added = llvm::join(clobbers, ",");
    Range first = rangeOf(writes.front().place);
    Finding &finding =
        report({Code::AsmRegisterUndeclared, first,
                llvm::formatv(
                    "this asm changes {0} without declaring so, and LLVM may "
                    "keep a value there; add '{1}' to the constraints",
                    llvm::join(names, ", "), added)});
    for (const UndeclaredWrite &write : writes)
      if (Range range = rangeOf(write.place); range != first)
        finding.note(range, "this changes '" + write.name + "'");
    Offset quote = op.constraints.offset + op.constraints.text.size() - 1;
    finding.offer(
        "Add '" + added + "'",
        {TextEdit::insert(quote, (constraints.empty() ? "" : ",") + added)});
  }

  Range rangeOf(const AsmPlace &place) const {
    return placeError(op, {"", place.sourceLine, place.line, place.column});
  }

private:
  Range sourceOf(Range part) const {
    return text.sourceOf(part).shifted(op.constraints.offset);
  }
  Range constraintOf(uint32_t operand) const {
    return sourceOf(constraints[operand].range);
  }
  Finding &report(Finding finding) {
    finding.op = op.op;
    return findings.emplace_back(std::move(finding));
  }

  std::vector<Finding> &findings;
  const ProbedOp &op;
  QuotedString text;
  std::vector<WrittenConstraint> constraints;
};

} // namespace

void addReading(std::vector<Finding> &findings, const ProbedOp &op,
                const ProbeAnswer &answer) {
  const AsmReading &reading = answer.reading;
  if (reading.empty() || op.constraints.text.empty())
    return;
  ReadingReporter reporter(findings, op);
  for (const EarlyWrite &write : reading.earlyWrites)
    reporter.add(write);
  if (op.toDeclareMemory && !reading.accesses.empty())
    reporter.add(reading.accesses.front());
  std::vector<WrittenInput> writtenInputs = reading.writtenInputs;
  for (const UnsetOutput &read : reading.unsetOutputs) {
    auto write = llvm::find_if(writtenInputs, [&](const WrittenInput &each) {
      return reporter.rangeOf(each.place) == reporter.rangeOf(read.place);
    });
    if (write == writtenInputs.end()) {
      reporter.add(read);
    } else {
      reporter.addSwap(read, *write);
      writtenInputs.erase(write);
    }
  }
  // A misspelt clobber is the likely cause of a missing one.
  if (op.neverReturns || !answer.unknownClobbers.empty())
    return;
  for (const WrittenInput &write : writtenInputs)
    reporter.add(write);
  // Declaring the register that holds the result would only hide the fault.
  if (!reading.unnamedOutputs.empty() &&
      (reporter.hasOneOutput() || !reading.undeclaredWrites.empty()))
    reporter.addUnnamed(reading.unnamedOutputs.front(),
                        reading.undeclaredWrites);
  else if (!reading.undeclaredWrites.empty())
    reporter.add(reading.undeclaredWrites);
}

} // namespace llvmlsp
