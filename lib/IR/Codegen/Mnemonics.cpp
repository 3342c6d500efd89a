#include "Codegen/Mnemonics.h"

#include "Asm/AsmShape.h"
#include "Asm/Assembler.h"
#include "Base/Spelling.h"
#include "Base/UpstreamMessages.h"
#include "Codegen/Trial.h"
#include "Syntax/AsmStrings.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

#include <map>
#include <set>

namespace llvmlsp {
namespace {

/// Each is tried with the assembler.
constexpr size_t kMostCandidates = 8;

struct Respelling {
  BackendError *error;
  std::string mnemonic;
  std::string ir;
  const Target *target;
};

std::set<std::string> oneSlipAway(StringRef word, ArrayRef<StringRef> names) {
  // One slip leaves one end of all but the shortest words as it was.
  auto sharesAnEnd = [&](StringRef name) {
    return word.size() <= 2 || name.size() <= 2 ||
           llvm::toLower(name.front()) == llvm::toLower(word.front()) ||
           llvm::toLower(name.back()) == llvm::toLower(word.back());
  };
  std::set<std::string> found;
  for (StringRef name : names)
    if (llvm::AbsoluteDifference(name.size(), word.size()) <= 1 &&
        sharesAnEnd(name) && nearestName(word, name, 1))
      found.insert(name.str());
  return found;
}

std::string respell(StringRef ir, StringRef word, StringRef replacement) {
  AsmShape shape = *AsmShape::of(ir);
  std::vector<TextEdit> edits;
  for (StringRef each : wordsOfAsm(shape.text))
    if (each == word)
      edits.push_back(
          {Range::sized(each.data() - shape.text.data(), each.size()),
           replacement.str()});
  return shape.with(applyEdits(shape.text, edits));
}

class Respeller {
public:
  void add(const ProbeQuery &query, BackendError &error) {
    std::optional<upstream::UnknownMnemonic> unknown =
        upstream::unknownMnemonicIn(error.message);
    if (error.line == 0 || !unknown)
      return;
    auto [quoted, guesses] = *unknown;
    StringRef line = error.sourceLine;
    // After a prefix, the assembler points at the start of the statement.
    if (line.substr(error.column).contains(quoted))
      error.column = line.find(quoted, error.column);
    StringRef word = line.substr(error.column).take_while(isAsmWordChar);

    std::set<std::string> candidates;
    for (StringRef guess : wordsOfAsm(guesses))
      candidates.insert(guess.str());
    if (candidates.empty())
      candidates = mnemonicsNear(word, query.target.triple);
    if (candidates.size() <= kMostCandidates)
      for (const std::string &candidate : candidates)
        respellings.push_back({&error, candidate,
                               respell(query.ir, word, candidate),
                               &query.target});
  }

  void keepThoseAccepted() {
    std::vector<TrialResult> results =
        runTrials(llvm::map_to_vector(respellings, [](const Respelling &each) {
          return Trial{each.ir, each.target};
        }));
    for (auto [each, result] : llvm::zip(respellings, results))
      if (llvm::none_of(result.errors, [&](const BackendError &left) {
            return left.line == each.error->line || left.line == 0;
          }))
        each.error->mnemonics.push_back(each.mnemonic);
  }

private:
  const std::set<std::string> &mnemonicsNear(StringRef word, StringRef triple) {
    auto [all, isNewTriple] = mnemonics.try_emplace(triple);
    if (isNewTriple)
      all->second = mnemonicsOf(llvm::Triple(llvm::Triple::normalize(triple)));
    auto [near, isNewWord] = neighbours.try_emplace({triple, word});
    if (isNewWord)
      near->second = oneSlipAway(word, all->second);
    return near->second;
  }

  std::vector<Respelling> respellings;
  std::map<StringRef, std::vector<StringRef>> mnemonics;
  std::map<std::pair<StringRef, StringRef>, std::set<std::string>> neighbours;
};

} // namespace

void suggestMnemonics(ArrayRef<ProbeQuery> queries,
                      llvm::MutableArrayRef<ProbeAnswer> answers) {
  Respeller respeller;
  for (auto [query, answer] : llvm::zip(queries, answers))
    if (query.kind == ProbeQuery::Asm && answer.verdict == ProbeAnswer::Refused)
      respeller.add(query, answer.errors.front());
  respeller.keepThoseAccepted();
}

} // namespace llvmlsp
