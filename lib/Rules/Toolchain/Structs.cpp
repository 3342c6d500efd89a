#include "lib/Parse/Errors.h"
#include "lib/Rules/Toolchain/Toolchain.h"
#include "lib/Source/QuotedString.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/Support/xxhash.h"

namespace llvmlsp {

void summariseStructs(RuleContext &context) {
  constexpr llvm::StringLiteral kOpening = "struct<\"";
  const Slice &slice = context.parsed.slice;
  llvm::StringMap<uint64_t> hashes;
  for (auto [index, segment] : llvm::enumerate(slice.segments)) {
    if (segment.role != Segment::Subject && segment.role != Segment::Alias)
      continue;
    context.reporter.enter(index);
    StringRef text = context.parsed.text().take_front(segment.code.end);
    llvm::SmallDenseSet<StringRef> seen;
    for (size_t at = text.find(kOpening, segment.code.begin);
         at != StringRef::npos; at = text.find(kOpening, at + 1)) {
      Token name = Lexer(text, at + kOpening.size() - 1).next();
      if (seen.contains(name.text) ||
          text.slice(lineStartAt(text, at), at).contains("//"))
        continue;
      seen.insert(name.text);

      std::string identifier = unquotedName(name.text);
      auto [hash, isNew] = hashes.try_emplace(identifier);
      if (isNew)
        hash->second =
            llvm::xxh3_64bits(printed(mlir::LLVM::LLVMStructType::getIdentified(
                context.parsed.context(), identifier)));
      context.reporter.item().structs.push_back(
          {identifier, hash->second, name.range()});
    }
  }
}

} // namespace llvmlsp
