#include "Syntax/Ptx.h"

#include "Syntax/AsmStrings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp {

namespace {

/// What an instruction does with the memory at one of its addresses.
enum class Role : uint8_t { Unknown, Read, Write, Update };
using Roles = SmallVector<Role, 2>;

Roles rolesOfBarrier(const PtxInstruction &instruction) {
  if (instruction.has("test_wait") || instruction.has("try_wait"))
    return {Role::Read};
  if (instruction.has("init") || instruction.has("inval"))
    return {Role::Write};
  return {Role::Update};
}

Roles rolesOfCopy(const PtxInstruction &instruction, bool startsInGlobal) {
  if (instruction.has("prefetch"))
    return {};
  if (instruction.has("arrive"))
    return {Role::Update};
  // A tensor in global memory is named by its descriptor.
  if (instruction.has("tensor"))
    return startsInGlobal ? Roles{Role::Unknown, Role::Read}
                          : Roles{Role::Write};
  return {instruction.has("reduce") ? Role::Update : Role::Write, Role::Read};
}

/// Returns a role for each of the first few addresses. `spaces` are theirs.
Roles rolesOf(const PtxInstruction &instruction, ArrayRef<StringRef> spaces) {
  StringRef mnemonic = instruction.mnemonic();
  if (mnemonic == "mbarrier")
    return rolesOfBarrier(instruction);
  if (mnemonic == "cp")
    return rolesOfCopy(instruction,
                       !spaces.empty() && spaces.front() == "global");
  // These two name their operation next.
  if (mnemonic == "multimem" || mnemonic == "wmma")
    mnemonic = instruction.opcode.split('.').second.split('.').first;
  return {llvm::StringSwitch<Role>(mnemonic)
              .Cases({"ld", "ldu", "ldmatrix", "ld_reduce", "load"}, Role::Read)
              .Cases({"st", "stmatrix", "store"}, Role::Write)
              .Cases({"atom", "red"}, Role::Update)
              .Default(Role::Unknown)};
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
    SmallVector<StringRef, 2> spaces = spacesOf(instruction.opcode);
    Roles roles = rolesOf(instruction, spaces);
    if (instruction.guard)
      instruction.others.push_back(*instruction.guard);
    bool isLeading = true;
    int braces = 0;
    for (size_t count = 0; skipBlanks() && text[at] != ';';) {
      if (std::optional<PtxOperand> operand = operandHere())
        (isLeading ? instruction.leading : instruction.others)
            .push_back(*operand);
      char next = text[at++];
      braces += (next == '{') - (next == '}');
      isLeading &= next != '[' && (next != ',' || braces > 0);
      if (next != '[' || count++ >= roles.size())
        continue;
      skipBlanks();
      Role role = roles[count - 1];
      if (std::optional<PtxOperand> operand = operandHere();
          operand && role != Role::Unknown)
        instruction.addresses.push_back(
            {*operand, count <= spaces.size() ? spaces[count - 1] : "",
             role != Role::Write, role != Role::Read});
    }
  }

  StringRef text;
  std::vector<Placeholder> placeholders;
  size_t at = 0;
};

} // namespace

bool PtxInstruction::has(StringRef modifier) const {
  return llvm::any_of(llvm::split(opcode, '.'), [&](StringRef each) {
    return each.split("::").first == modifier;
  });
}

bool PtxInstruction::isArithmetic() const {
  return llvm::is_contained({"add", "addc", "sub", "subc", "mul", "mad", "madc",
                             "fma", "mma", "div", "rem", "neg", "abs", "not",
                             "xor", "shl", "shr", "min", "max"},
                            mnemonic());
}

bool PtxInstruction::computesLeading() const {
  return isArithmetic() ||
         llvm::is_contained({"mov", "ld", "cvt", "and", "or"}, mnemonic());
}

bool PtxInstruction::mayJump() const {
  return llvm::is_contained({"bra", "brx", "ret", "exit", "trap"}, mnemonic());
}

std::vector<std::string> variablesLeftByPtx(StringRef text) {
  std::vector<std::string> names;
  SmallVector<size_t> scopes;
  for (StringRef statement : llvm::split(text, ';')) {
    for (char each : statement)
      if (each == '{')
        scopes.push_back(names.size());
      else if (each == '}' && !scopes.empty())
        names.resize(scopes.pop_back_val());
    SmallVector<StringRef> words = wordsOfAsm(statement);
    if (words.empty() || !words.front().starts_with("."))
      continue;
    for (StringRef word : words)
      if (!word.starts_with(".") && !llvm::isDigit(word.front()))
        names.push_back(
            word.str() +
            (word.end() != text.end() && *word.end() == '<' ? "<" : ""));
  }
  return names;
}

std::vector<PtxInstruction> readPtx(StringRef text) {
  return Reader(text).read();
}

} // namespace llvmlsp
