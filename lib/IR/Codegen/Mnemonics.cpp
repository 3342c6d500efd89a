#include "Codegen/Mnemonics.h"

#include "Asm/AsmShape.h"
#include "Asm/Assembler.h"
#include "Base/Spelling.h"
#include "Base/UpstreamMessages.h"
#include "Codegen/BackendDriver.h"
#include "Codegen/Child.h"
#include "Syntax/AsmStrings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

#include <map>
#include <set>

namespace llvmlsp {
namespace {

/// Returns the word with each letter dropped, and with each pair swapped.
std::vector<std::string> dropsAndSwapsOf(StringRef word) {
  std::vector<std::string> variants;
  for (size_t at = 0; at < word.size(); ++at) {
    variants.push_back(word.str().erase(at, 1));
    if (at > 0) {
      std::string &swapped = variants.emplace_back(word);
      std::swap(swapped[at - 1], swapped[at]);
    }
  }
  return variants;
}

/// Finds the mnemonics for the errors of one target and dialect.
class Respeller {
public:
  Respeller(const Target &target, bool isIntel)
      : target(target), triple(llvm::Triple::normalize(target.triple)),
        isIntel(isIntel) {}

  void add(BackendError &error, upstream::UnknownMnemonic unknown) {
    StringRef line = error.sourceLine;
    // After a prefix, the assembler points at the start of the statement.
    if (line.substr(error.column).contains(unknown.mnemonic))
      error.column = line.find(unknown.mnemonic, error.column);
    StringRef statement = line.substr(error.column).split(';').first;
    StringRef word = statement.take_while(isAsmWordChar);

    // The assembler looks for an earlier label before it reads the mnemonic.
    std::string labels;
    for (StringRef each : wordsOfAsm(statement))
      if (isNumberedLabelUse(each))
        labels += (each.drop_back() + ": ").str();

    auto [near, isNew] = neighbours.try_emplace(word);
    if (isNew)
      near->second = mnemonicsNear(word.lower(), unknown.guesses);
    for (StringRef candidate : near->second) {
      respellings.emplace_back(&error, word == word.upper() ? candidate.upper()
                                                            : candidate.str());
      lines.push_back(labels + respellings.back().second +
                      statement.drop_front(word.size()).str());
    }
  }

  /// Gives each error the nearest of those that the assembler accepts with the
  /// statement's operands.
  void keepThoseThatFit() {
    if (lines.empty())
      return;
    using Messages = std::vector<std::string>;
    auto work = [&](function_ref<void(const Messages &)> send) {
      BackendDriver driver = llvm::cantFail(BackendDriver::create(target));
      send(errorsOnLines(driver.machine(), target,
                         llvm::to_vector_of<StringRef>(lines), isIntel));
    };
    for (const Messages &messages : runInChild<Messages>(work).messages)
      for (auto [respelling, message] : llvm::zip(respellings, messages))
        if (auto &[error, mnemonic] = respelling;
            error->mnemonics.size() < kMostGuesses && message.empty())
          error->mnemonics.push_back(mnemonic);
  }

private:
  /// Returns all that are near, nearest first.
  std::vector<std::string> mnemonicsNear(StringRef word, StringRef guesses) {
    SmallVector<StringRef> candidates = wordsOfAsm(guesses);
    if (candidates.empty())
      llvm::copy_if(printedMnemonics(), std::back_inserter(candidates),
                    [&](StringRef name) {
                      // One typo leaves one end of a word as it was.
                      return !name.empty() && !word.empty() &&
                             (name.front() == word.front() ||
                              name.back() == word.back());
                    });
    // The assembler of x86 makes no guesses, and its printer knows no aliases,
    // such as `jnz`.
    std::vector<std::string> variants =
        triple.isX86() ? dropsAndSwapsOf(word) : std::vector<std::string>();
    llvm::append_range(candidates, variants);
    llvm::sort(candidates);
    candidates.erase(llvm::unique(candidates), candidates.end());
    llvm::erase(candidates, word);

    std::vector<std::string> near;
    nearestNames(word, candidates, [&](StringRef name) {
      near.push_back(name.str());
      return false;
    });
    return near;
  }

  ArrayRef<StringRef> printedMnemonics() {
    if (allMnemonics.empty())
      allMnemonics = mnemonicsOf(triple);
    return allMnemonics;
  }

  const Target &target;
  llvm::Triple triple;
  bool isIntel;
  std::vector<StringRef> allMnemonics;
  std::map<StringRef, std::vector<std::string>> neighbours;
  /// Each has a line, which is the statement with that mnemonic.
  std::vector<std::pair<BackendError *, std::string>> respellings;
  std::vector<std::string> lines;
};

} // namespace

void suggestMnemonics(ArrayRef<ProbeQuery> queries,
                      llvm::MutableArrayRef<ProbeAnswer> answers) {
  std::map<std::pair<Target, bool>, Respeller> respellers;
  for (auto [query, answer] : llvm::zip(queries, answers)) {
    if (query.kind != ProbeQuery::Asm || answer.verdict != ProbeAnswer::Refused)
      continue;
    bool isIntel = AsmShape::of(query.ir)->isIntel();
    for (BackendError &error : answer.errors)
      if (std::optional<upstream::UnknownMnemonic> unknown =
              upstream::unknownMnemonicIn(error.message);
          unknown && error.line != 0)
        respellers.try_emplace({query.target, isIntel}, query.target, isIntel)
            .first->second.add(error, *unknown);
  }
  for (Respeller &respeller : llvm::make_second_range(respellers))
    respeller.keepThoseThatFit();
}

} // namespace llvmlsp
