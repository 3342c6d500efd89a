#include "Log/Difference.h"

#include "Lit/Reproducer.h"
#include "Log/CodeLines.h"
#include "Log/Divergence.h"
#include "Log/PlainLayout.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

namespace {

std::string placeOf(const Dump &dump) {
  StringRef symbol =
      dump.update.symbol.empty() ? dump.header.symbol : dump.update.symbol;
  return symbol.empty() ? "" : (" on @" + symbol).str();
}

/// Before a pass, a module's header names what the next pass runs on.
std::string placeOfChange(const Dump &dump) {
  bool isOfNextPass =
      dump.header.when == DumpHeader::Before && !dump.update.isFragment;
  return isOfNextPass ? "" : placeOf(dump);
}

/// Returns words such as "after cse on @f".
std::string momentOf(const Dump &dump) {
  return (dump.header.when == DumpHeader::Before ? "before " : "after ") +
         dump.header.pass + placeOf(dump);
}

std::string endAt(const Dump &last) {
  return llvm::formatv("{0} (dump {1}{2})", momentOf(last), last.number,
                       last.update.isCutShort ? ", cut short" : "");
}

/// Returns an empty name unless the dump shows the work of a known pass.
StringRef changerOf(const Dump *dump) {
  return dump && dump->update.isChanged ? StringRef(dump->changedBy) : "";
}

bool hasFailed(const Dump *dump) { return dump && dump->header.hasFailed; }

void describe(const Divergence &divergence, Difference &difference) {
  auto [left, right] = divergence.dumps;
  const Dump &shown = right ? *right : *left;
  StringRef leftPass = changerOf(left), rightPass = changerOf(right);
  std::string numbers =
      !left || !right ? llvm::formatv("dump {0} of the {1} log", shown.number,
                                      left ? "first" : "second")
                            .str()
      : left->number == right->number
          ? llvm::formatv("dump {0}", shown.number).str()
          : llvm::formatv("dumps {0} and {1}", left->number, right->number)
                .str();

  if (hasFailed(left) != hasFailed(right)) {
    const Dump &failed = hasFailed(left) ? *left : *right;
    difference.pass = failed.header.pass;
    difference.title = llvm::formatv(
        "The logs diverge at {0}{1} ({2}), which fails in the {3}",
        difference.pass, placeOf(failed), numbers,
        hasFailed(left) ? "first" : "second");
    return;
  }
  // A log may have ended in a crash, so no pass is blamed for what it lacks.
  if (auto [leftEnd, rightEnd] = divergence.ends; leftEnd || rightEnd) {
    difference.title =
        leftEnd && rightEnd
            ? llvm::formatv("The logs end with different code, {0} and {1}",
                            endAt(*leftEnd), endAt(*rightEnd))
                  .str()
            : llvm::formatv("The {0} log ends {1}, without {2}{3} ({4})",
                            leftEnd ? "first" : "second",
                            endAt(leftEnd ? *leftEnd : *rightEnd),
                            shown.changedBy, placeOfChange(shown), numbers)
                  .str();
    return;
  }
  if (!divergence.wasAlike || (leftPass.empty() && rightPass.empty())) {
    difference.title = llvm::formatv("The logs already differ {0} ({1})",
                                     momentOf(shown), numbers);
    return;
  }
  difference.pass =
      leftPass.empty() || rightPass.empty() || leftPass == rightPass
          ? (rightPass.empty() ? leftPass : rightPass).str()
          : (leftPass + " and " + rightPass).str();
  difference.title =
      llvm::formatv("The logs diverge at {0}{1} ({2})", difference.pass,
                    placeOfChange(shown), numbers);
}

} // namespace

llvm::Expected<Difference> Difference::of(std::array<ComparedInput, 2> inputs) {
  std::array<std::optional<History>, 2> histories;
  std::array<std::string, 2> modules;
  for (auto [input, history, module] : llvm::zip(inputs, histories, modules)) {
    Log *log = std::get_if<Log>(&input.contents);
    auto refuse = [&name = input.name](StringRef reason) {
      return llvm::createStringError("cannot compare '" + name +
                                     "': " + reason);
    };
    if (!log) {
      module = std::move(std::get<std::string>(input.contents));
      module = withoutConsole(module).in(module).str();
      if (StringRef(module).contains('\0'))
        return refuse("it is neither MLIR nor a pass log");
      continue;
    }
    llvm::Error error = History::of(std::move(*log)).moveInto(history);
    if (!error)
      error = moduleAfter(*history, history->dumps.size()).moveInto(module);
    if (error)
      return refuse(llvm::toString(std::move(error)));
  }

  if (!histories[0] || !histories[1]) {
    Comparison comparison(inPlainLayout(modules[0]), inPlainLayout(modules[1]));
    bool isSame = comparison.isSame();
    return Difference{std::move(comparison), std::move(modules), isSame};
  }
  std::optional<Divergence> divergence;
  if (llvm::Error error =
          findDivergence(*histories[0], *histories[1]).moveInto(divergence))
    return error;
  if (!divergence)
    return Difference{Comparison(modules[0], modules[0]), std::move(modules)};

  bool endsAlike =
      hasFailed(divergence->dumps[0]) == hasFailed(divergence->dumps[1]) &&
      isSameCode(modules[0], modules[1]);
  Difference difference = {
      Comparison(divergence->texts[0], divergence->texts[1]),
      std::move(modules), endsAlike};
  describe(*divergence, difference);
  for (size_t side : {0, 1}) {
    if (divergence->dumps[side])
      difference.dumps[side] = *divergence->dumps[side];
    difference.logs[side] = histories[side]->log;
  }
  return difference;
}

} // namespace llvmlsp
