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

std::optional<PtxTerm> literalOf(StringRef word) {
  PtxTerm term = {PtxTerm::Integer};
  bool isWrong = false;
  if (word.consume_front_insensitive("0f")) {
    term.kind = PtxTerm::Single;
    isWrong = word.size() != 8 || word.getAsInteger(16, term.number);
  } else if (word.consume_front_insensitive("0d")) {
    term.kind = PtxTerm::Double;
    isWrong = word.size() != 16 || word.getAsInteger(16, term.number);
  } else if (!word.starts_with_insensitive("0x") &&
             word.find_first_of(".eE") != StringRef::npos) {
    double value = 0;
    isWrong = word.getAsDouble(value);
    term = {.kind = PtxTerm::Double, .number = llvm::bit_cast<uint64_t>(value)};
  } else {
    word.consume_back("U");
    isWrong = word.getAsInteger(0, term.number);
  }
  return isWrong ? std::nullopt : std::optional(term);
}

/// Returns nothing unless it is a literal.
std::optional<PtxTerm> negativeOf(std::optional<PtxTerm> term) {
  if (term && term->kind == PtxTerm::Integer)
    term->number = -term->number;
  else if (term && term->kind == PtxTerm::Single)
    term->number ^= uint64_t{1} << 31;
  else if (term && term->kind == PtxTerm::Double)
    term->number ^= uint64_t{1} << 63;
  else
    return std::nullopt;
  return term;
}

class Reader {
public:
  explicit Reader(StringRef text)
      : text(text), placeholders(parsePlaceholders(text)) {}

  PtxProgram read() {
    for (PtxInstruction next; skipBlanks(";");) {
      if (take('{')) {
        program.enclosingScopes.push_back(scope);
        scope = program.enclosingScopes.size() - 1;
      } else if (take('}')) {
        scope = program.enclosingScopes[scope];
      } else if (take('@')) {
        readGuard(next);
      } else if (!takeLabel()) {
        readInstruction(next);
        program.instructions.push_back(std::exchange(next, {}));
      }
    }
    return std::move(program);
  }

private:
  /// An address may hold a list, and nothing is nested more deeply.
  static constexpr unsigned kMostDepth = 2;

  /// Skips comments too. Returns false at the end of the text.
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

  bool take(char wanted) {
    bool isThere = skipBlanks() && text[at] == wanted;
    at += isThere;
    return isThere;
  }

  /// Takes a number too.
  StringRef takeName() {
    skipBlanks();
    size_t begin = at;
    while (at < text.size()) {
      if (StringRef unique = "${:uid}"; text.substr(at).starts_with(unique))
        at += unique.size();
      else if (llvm::isAlnum(text[at]) || StringRef("_%$.").contains(text[at]))
        ++at;
      else
        break;
    }
    return text.slice(begin, at);
  }

  bool takeLabel() {
    size_t begin = at;
    StringRef name = takeName();
    if (name.empty() || !take(':') || text.substr(at).starts_with(":")) {
      at = begin;
      name = takeWord();
      if (!name.consume_back(":")) {
        at = begin;
        return false;
      }
    }
    program.labels.push_back({name, program.instructions.size(), scope});
    return true;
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

  std::optional<PtxTerm> takeAtom() {
    bool isNegated = take('!');
    skipBlanks();
    if (std::optional<PtxOperand> operand = operandHere()) {
      at = operand->range.end;
      return PtxTerm{PtxTerm::Operand, isNegated, operand->index};
    }
    size_t begin = at;
    StringRef name = takeName();
    if (name.empty())
      return std::nullopt;
    if (!llvm::isDigit(name.front()))
      return PtxTerm{name == "_" ? PtxTerm::Sink : PtxTerm::Name, isNegated, 0,
                     name};
    // An exponent may have a sign.
    if (name.contains('.') && name.ends_with_insensitive("e") &&
        (take('-') || take('+')))
      takeName();
    return isNegated ? std::nullopt : literalOf(text.slice(begin, at));
  }

  std::optional<PtxTerm> takeSignedAtom() {
    return take('-') ? negativeOf(takeAtom()) : takeAtom();
  }

  std::optional<PtxTerm> takeBracketed(PtxTerm::Kind kind, char closer,
                                       unsigned depth) {
    PtxTerm term = {kind};
    if (depth < kMostDepth && takeTerms(term.parts, depth + 1) && take(closer))
      return term;
    return std::nullopt;
  }

  std::optional<PtxTerm> takeTerm(unsigned depth) {
    if (take('['))
      return takeBracketed(PtxTerm::Address, ']', depth);
    std::optional<PtxTerm> first =
        take('{') ? takeBracketed(PtxTerm::List, '}', depth) : takeSignedAtom();
    if (!first)
      return std::nullopt;
    bool isPair = take('|');
    if (!isPair && !take('+') && !text.substr(at).starts_with("-"))
      return first;
    std::optional<PtxTerm> second = takeSignedAtom();
    if (!second)
      return std::nullopt;
    return PtxTerm{.kind = isPair ? PtxTerm::Pair : PtxTerm::Sum,
                   .parts = {*first, *second}};
  }

  bool takeTerms(std::vector<PtxTerm> &terms, unsigned depth) {
    do {
      std::optional<PtxTerm> term = takeTerm(depth);
      if (!term)
        return false;
      terms.push_back(std::move(*term));
    } while (take(','));
    return true;
  }

  bool takeDeclarations(StringRef type) {
    if (type.empty())
      type = takeName();
    if (!type.consume_front("."))
      return false;
    do {
      PtxDeclaration declaration = {takeName(), type, std::nullopt, scope};
      if (declaration.name.empty() || declaration.name.contains('.') ||
          (take('<') &&
           (takeName().getAsInteger(10, declaration.count.emplace()) ||
            !take('>'))))
        return false;
      program.declarations.push_back(declaration);
    } while (take(','));
    return true;
  }

  void readGuard(PtxInstruction &instruction) {
    size_t begin = at;
    instruction.condition = takeAtom();
    instruction.isReadable = instruction.condition.has_value();
    at = begin;
    skipBlanks("!");
    instruction.guard = operandHere();
    takeWord();
  }

  void readInstruction(PtxInstruction &instruction) {
    instruction.opcode = takeWord();
    instruction.scope = scope;
    size_t begin = at;
    auto isAtEnd = [&] { return !skipBlanks() || text[at] == ';'; };
    if (StringRef type = instruction.opcode; type.consume_front(".reg"))
      instruction.isReadable &= takeDeclarations(type);
    else if (!isAtEnd())
      instruction.isReadable &= takeTerms(instruction.terms, 0);
    instruction.isReadable &= isAtEnd();
    at = begin;
    findOperands(instruction);
  }

  /// This finds the asm's operands also in what is not readable.
  void findOperands(PtxInstruction &instruction) {
    SmallVector<StringRef, 2> spaces = instruction.spaces();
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
  PtxProgram program;
  unsigned scope = 0;
};

} // namespace

bool PtxInstruction::has(StringRef modifier) const {
  return llvm::any_of(llvm::split(opcode, '.'), [&](StringRef each) {
    return each.split("::").first == modifier;
  });
}

SmallVector<StringRef, 2> PtxInstruction::spaces() const {
  SmallVector<StringRef, 2> found;
  for (StringRef modifier : llvm::split(opcode, '.'))
    if (llvm::is_contained({"global", "shared", "local", "const", "param"},
                           modifier.split("::").first))
      found.push_back(modifier);
  return found;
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

PtxProgram readPtxProgram(StringRef text) { return Reader(text).read(); }

std::vector<PtxInstruction> readPtx(StringRef text) {
  return readPtxProgram(text).instructions;
}

} // namespace llvmlsp
