#include "Codegen/Clobbers.h"

#include "Asm/Assembler.h"
#include "Asm/Constraints.h"
#include "Base/Spelling.h"
#include "Codegen/BackendDriver.h"
#include "Codegen/Child.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#include <map>
#include <set>

namespace llvmlsp {
namespace {

/// These are not registers, but LLVM acts on them or clang passes them on.
constexpr StringRef kOtherClobbers[] = {"memory", "cc",    "redzone",
                                        "argp",   "frame", "fpcr"};
/// These are worth a guess beside the names of the target's registers.
constexpr StringRef kClobbersToGuess[] = {"memory", "cc", "flags", "dirflag",
                                          "fpsr"};

/// What is known of the names that have not been found to be registers.
using UnknownNames = std::map<std::string, UnknownClobber>;

std::string digitsOf(StringRef name) {
  std::string digits = name.str();
  std::erase_if(digits, std::not_fn(llvm::isDigit));
  return digits;
}

/// A register with another number is another register, and not a typo.
std::vector<std::string> guessesFor(StringRef name, ArrayRef<StringRef> known,
                                    function_ref<bool(StringRef)> isAccepted) {
  if (name.size() >= 3 && StringRef("memory").starts_with_insensitive(name))
    return {"memory"};
  auto guesses = nearestNames(name, known, [&](StringRef each) {
    return digitsOf(each) == digitsOf(name) && isAccepted(each);
  });
  return {guesses.begin(), guesses.end()};
}

/// Takes the target's registers out of `unknown`, and says of the other names
/// what they may stand for.
void dropRegisters(const Target &target, UnknownNames &unknown) {
  BackendDriver driver = llvm::cantFail(BackendDriver::create(target));
  const llvm::TargetSubtargetInfo &subtarget = driver.subtarget();
  const llvm::TargetRegisterInfo *registers = subtarget.getRegisterInfo();

  auto resolves = [&](StringRef name) {
    return subtarget.getTargetLowering()
               ->getRegForInlineAsmConstraint(
                   registers, ("{" + name + "}").str(), llvm::MVT::Other)
               .first != 0;
  };
  std::erase_if(unknown,
                [&](const auto &each) { return resolves(each.first); });
  if (unknown.empty())
    return;
  std::set<std::string> known(std::begin(kClobbersToGuess),
                              std::end(kClobbersToGuess));
  for (unsigned number = 1; number < registers->getNumRegs(); ++number) {
    StringRef name = registers->getRegAsmName(number);
    std::erase_if(unknown, [&](const auto &each) {
      return name.equals_insensitive(each.first);
    });
    known.insert(name.lower());
  }

  for (auto &[name, clobber] : unknown)
    if (llvm::MCRegister meant =
            registerNamed(driver.machine(), name, /*isIntel=*/false);
        meant && resolves(registers->getRegAsmName(meant).lower()))
      clobber.synonym = registers->getRegAsmName(meant).lower();
    else
      clobber.guesses = guessesFor(
          name, llvm::to_vector_of<StringRef>(known), [&](StringRef each) {
            return llvm::is_contained(kOtherClobbers, each) || resolves(each);
          });
}

/// Some names resolve only with a feature. Without it, there is nothing to
/// clobber.
Target withRichestCpu(const Target &target, const Subtarget &subtarget) {
  const Subtarget::Feature *wide = subtarget.feature("64bit");
  const Subtarget::Cpu *richest = nullptr;
  for (const Subtarget::Cpu &cpu : subtarget.cpus())
    if ((!wide ||
         cpu.features[wide->bit] == subtarget.triple().isArch64Bit()) &&
        (!richest || cpu.features.count() > richest->features.count()))
      richest = &cpu;
  return {target.origin, target.triple,
          richest ? richest->name.str() : target.cpu, ""};
}

std::vector<Constraint> registerClobbersOf(const ProbeQuery &query) {
  std::vector<Constraint> clobbers = parseConstraints(query.constraints);
  std::erase_if(clobbers, [](const Constraint &each) {
    return each.kind != Constraint::Clobber ||
           llvm::is_contained(kOtherClobbers, each.clobberName());
  });
  return clobbers;
}

/// Returns those of the names that are not registers.
UnknownNames unknownAmong(UnknownNames names, const Target &target,
                          const Subtarget &backend) {
  auto work = [&](function_ref<void(const UnknownClobber &)> send) {
    dropRegisters(target, names);
    if (!names.empty())
      dropRegisters(withRichestCpu(target, backend), names);
    llvm::for_each(llvm::make_second_range(names), send);
  };
  UnknownNames unknown;
  for (const UnknownClobber &each : runInChild<UnknownClobber>(work).messages)
    unknown[each.name] = each;
  return unknown;
}

} // namespace

void findUnknownClobbers(ArrayRef<ProbeQuery> queries,
                         llvm::MutableArrayRef<ProbeAnswer> answers,
                         Backends &backends) {
  std::map<Target, UnknownNames> unknown;
  for (const ProbeQuery &query : queries)
    for (const Constraint &clobber : registerClobbersOf(query)) {
      std::string name = clobber.clobberName().str();
      unknown[query.target][name].name = name;
    }
  for (auto &[target, names] : unknown)
    names = unknownAmong(names, target, *backends.find(target.triple));

  for (auto [query, answer] : llvm::zip(queries, answers))
    for (const Constraint &clobber : registerClobbersOf(query)) {
      StringRef name = clobber.clobberName();
      auto found = unknown[query.target].find(name.str());
      if (found == unknown[query.target].end())
        continue;
      size_t brace = query.constraints.find('{', clobber.range.begin);
      answer.unknownClobbers.emplace_back(found->second).range =
          name.empty() ? clobber.range : Range::sized(brace + 1, name.size());
    }
}

} // namespace llvmlsp
