#include "Parse/EmptySymbolTables.h"

#include "Parse/TokenFinder.h"
#include "Syntax/OpKinds.h"
#include "Syntax/OpReader.h"
#include "Syntax/QuotedString.h"

#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Block.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

constexpr llvm::StringLiteral kFiller = "^_empty_symbol_table";

/// Whether the token `first` is anywhere followed by the token `second`. This
/// is far quicker than reading all the tokens.
static bool hasPair(StringRef text, char first, char second) {
  TokenFinder finder(text);
  for (size_t at = 0; (at = text.find(first, at)) != StringRef::npos; ++at) {
    StringRef rest = text.substr(at + 1).drop_while(
        [](char c) { return static_cast<unsigned char>(c) <= ' '; });
    // What follows one of these on its line is an attribute, and not a region.
    StringRef before = text.take_front(at).rtrim(' ').take_back();
    if ((rest.starts_with(second) || rest.starts_with("//")) &&
        (first != '{' || before.find_first_of("[,=") != 0) &&
        finder.tokenStartingAt(at) && Lexer(rest).nextCode().is(second))
      return true;
  }
  return false;
}

std::vector<TextEdit> fillEmptySymbolTables(StringRef text) {
  if (!hasPair(text, '{', '}') || !hasPair(text, ':', ':'))
    return {};

  llvm::StringSet<> lookedInto;
  // The name is empty if it follows the region, as it may in generic form.
  SmallVector<std::pair<Offset, std::string>> emptyTables;
  StringRef op, symbol;
  OpReader reader(TokenQueue(text, Fields::Skipped));
  while (!reader.tokens.peek().is(Token::End)) {
    OpReader::Step step = reader.read();
    if (step.role == TokenRole::OpName) {
      op = step.token.text;
      symbol = "";
    } else if (step.role == TokenRole::SymbolName) {
      symbol = step.token.text;
    }
    Token next = reader.tokens.peek();
    if (step.token.is(Token::Symbol) && next.is(':') &&
        reader.tokens.peek(1).is(':'))
      lookedInto.insert(unquotedName(step.token.text));
    // In custom form, the other symbol tables give themselves a block.
    if (step.opens == OpReader::Step::Region && next.is('}') &&
        (op == "llvm.comdat" ||
         (op.starts_with('"') && isSymbolTableOp(op.trim('"')))))
      emptyTables.emplace_back(next.offset,
                               symbol.empty() ? "" : unquotedName(symbol));
  }

  std::vector<TextEdit> edits;
  for (const auto &[offset, name] : emptyTables)
    if (name.empty() || lookedInto.contains(name))
      edits.push_back(TextEdit::insert(offset, kFiller + ":"));
  return edits;
}

void emptySymbolTablesAgain(const mlir::AsmParserState &state) {
  for (const mlir::AsmParserState::BlockDefinition &each :
       state.getBlockDefs()) {
    const char *begin = each.definition.loc.Start.getPointer();
    if (StringRef(begin, each.definition.loc.End.getPointer() - begin) ==
        kFiller)
      each.block->erase();
  }
}

} // namespace llvmlsp
