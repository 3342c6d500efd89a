#include "Syntax/Ptx.h"

#include "Syntax/AsmStrings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp {

namespace {

enum class Role : uint8_t { Unknown, Load, Store, Update, Copy };

Role roleOf(const PtxInstruction &instruction) {
  // The brackets of these hold a descriptor or a barrier, and data only in
  // part.
  if (instruction.has("tensor") || instruction.has("prefetch") ||
      instruction.has("mbarrier"))
    return instruction.mnemonic() == "mbarrier" ? Role::Update : Role::Unknown;
  return llvm::StringSwitch<Role>(instruction.mnemonic())
      .Cases({"ld", "ldu", "ldmatrix"}, Role::Load)
      .Cases({"st", "stmatrix"}, Role::Store)
      .Cases({"atom", "red"}, Role::Update)
      .Case("cp", Role::Copy)
      .Default(Role::Unknown);
}

/// In the order of the addresses that they apply to.
SmallVector<StringRef, 2> spacesOf(StringRef opcode) {
  SmallVector<StringRef, 2> spaces;
  for (StringRef modifier : llvm::split(opcode, '.'))
    if (llvm::is_contained({"global", "shared", "local", "const", "param"},
                           modifier.split("::").first))
      spaces.push_back(modifier);
  return spaces;
}

class Reader {
public:
  explicit Reader(StringRef text)
      : text(text), placeholders(parsePlaceholders(text)) {}

  std::vector<PtxInstruction> read() {
    std::vector<PtxInstruction> instructions;
    for (PtxInstruction next; skipBlanks("{};");) {
      if (text[at] == '@') {
        ++at;
        skipBlanks("!");
        next.guard = operandHere();
        takeWord();
        continue;
      }
      next.opcode = takeWord();
      if (next.opcode.ends_with(":"))
        continue;
      readOperands(next);
      instructions.push_back(std::exchange(next, {}));
    }
    return instructions;
  }

private:
  /// Comments too. False at the end.
  bool skipBlanks(StringRef others = "") {
    while (at < text.size()) {
      StringRef rest = text.substr(at);
      if (rest.starts_with("//"))
        at += rest.split('\n').first.size();
      else if (rest.starts_with("/*"))
        at = text.size() - rest.drop_front(2).split("*/").second.size();
      else if (llvm::isSpace(rest.front()) || others.contains(rest.front()))
        ++at;
      else
        return true;
    }
    return false;
  }

  StringRef takeWord() {
    StringRef word = text.slice(at, text.find_first_of(" \t\r\n;[,", at));
    at += word.size();
    return word;
  }

  std::optional<PtxOperand> operandHere() const {
    const auto *found = llvm::partition_point(
        ArrayRef(placeholders),
        [&](const Placeholder &each) { return each.range.begin < at; });
    if (found == ArrayRef(placeholders).end() || found->range.begin != at ||
        found->kind != Placeholder::Operand)
      return std::nullopt;
    return PtxOperand{found->index, found->range};
  }

  void readOperands(PtxInstruction &instruction) {
    Role role = roleOf(instruction);
    SmallVector<StringRef, 2> spaces = spacesOf(instruction.opcode);
    size_t known = role == Role::Unknown ? 0 : role == Role::Copy ? 2 : 1;
    for (size_t count = 0; skipBlanks() && text[at] != ';';) {
      if (text[at++] != '[' || count++ >= known)
        continue;
      skipBlanks();
      bool isSource = role == Role::Load || count == 2;
      if (std::optional<PtxOperand> operand = operandHere())
        instruction.addresses.push_back(
            {*operand, count <= spaces.size() ? spaces[count - 1] : "",
             isSource || role == Role::Update, !isSource});
    }
  }

  StringRef text;
  std::vector<Placeholder> placeholders;
  size_t at = 0;
};

} // namespace

bool PtxInstruction::has(StringRef modifier) const {
  return llvm::is_contained(llvm::split(opcode, '.'), modifier);
}

std::vector<PtxInstruction> readPtx(StringRef text) {
  return Reader(text).read();
}

} // namespace llvmlsp
