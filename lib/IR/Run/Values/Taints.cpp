#include "Run/Values/Taints.h"

#include "Run/Values/ValuePrinter.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::run {

using namespace llvm;

/// A loop can make poison without end. After this many origins, those of one
/// place are one, which then names no operands.
constexpr size_t kMostDetailedOrigins = 20'000;

TaintId Taints::add(Origin origin) {
  auto index = static_cast<uint32_t>(origins.size());
  entries.push_back({index, origin.isPoison, ~uint64_t{0}});
  origins.push_back(std::move(origin));
  return byBits[{index, ~uint64_t{0}}] = entries.size() - 1;
}

TaintId Taints::poison(const Value *place, const char *reason,
                       ArrayRef<Datum> operands, Code code) {
  auto make = [&](const Twine &detail) {
    return add(
        {/*isPoison=*/true,
         code,
         {{place, ("the poison starts here, since " + Twine(reason) + detail)
                      .str()}}});
  };
  if (!operands.empty() && origins.size() < kMostDetailedOrigins)
    return make((operands.size() == 1 ? "; it has " : "; the operands are ") +
                join(map_range(operands,
                               [&](Datum one) { return describe(one, *this); }),
                     " and "));
  TaintId &taint = byCause[{place, reason}];
  return taint ? taint : taint = make("");
}

TaintId Taints::outOfBounds(const Value *place, const Value *birth,
                            function_ref<std::string()> describe) {
  if (origins.size() >= kMostDetailedOrigins)
    return poison(place, "an 'inbounds' address leaves its object", {},
                  Code::AccessOutOfBounds);
  Origin origin = {/*isPoison=*/true,
                   birth ? Code::AccessOutOfBounds : Code::GepPoison};
  origin.clues.push_back(
      {place, "the poison starts here, since an 'inbounds' address leaves its "
              "object, for " +
                  describe()});
  if (birth)
    origin.clues.push_back({birth, "that memory was made here"});
  return add(std::move(origin));
}

TaintId Taints::outOfScope(const Value *reader, const Value *birth,
                           const Value *death) {
  TaintId &taint = byScope[{reader, death ? death : birth}];
  if (taint)
    return taint;
  Origin origin = {/*isPoison=*/true,
                   Code::UseAfterScope,
                   {{reader, "the poison starts here, since this reads a stack "
                             "slot outside its lifetime"}}};
  if (death)
    origin.clues.push_back({death, "its lifetime ended here"});
  origin.clues.push_back({birth, "that memory was made here"});
  return taint = add(std::move(origin));
}

TaintId Taints::unset(const Value *reader, const Value *birth) {
  TaintId &taint = byCause[{reader, birth}];
  if (taint)
    return taint;
  Origin origin = {/*isPoison=*/false, Code::UninitialisedRead};
  if (birth)
    origin.clues = {{reader, "this reads memory that nothing has written"},
                    {birth, "that memory was made here"}};
  else
    origin.clues = {{reader, "this takes a value that was never set"}};
  return taint = add(std::move(origin));
}

TaintId Taints::limitedTo(TaintId taint, uint64_t bits) {
  if (!bits || !taint)
    return 0;
  if (isPoison(taint))
    return taint;
  uint32_t origin = entryOf(taint).origin;
  auto [entry, isNew] = byBits.try_emplace({origin, bits}, entries.size());
  if (isNew)
    entries.push_back({origin, /*isPoison=*/false, bits});
  return entry->second;
}

TaintId Taints::worse(TaintId one, TaintId other) const {
  // A race may be why the other is unset.
  auto gravity = [&](TaintId taint) {
    return std::pair(isPoison(taint), originOf(taint).code == Code::DataRace);
  };
  return !one || (other && gravity(other) > gravity(one)) ? other : one;
}

TaintId Taints::worstOf(ArrayRef<Datum> operands) {
  TaintId worst = 0;
  for (Datum operand : operands)
    for (const Cell &cell : operand.cells())
      worst = worse(worst, cell.taint);
  return limitedTo(worst, ~uint64_t{0});
}

KnownBits Taints::knownBitsOf(Datum scalar) const {
  APInt unknown(scalar.width(),
                to_vector<4>(map_range(scalar.cells(), [&](const Cell &cell) {
                  return badBits(cell.taint);
                })));
  KnownBits known = KnownBits::makeConstant(scalar.integer());
  known.Zero &= ~unknown;
  known.One &= ~unknown;
  return known;
}

void Taints::assign(Datum scalar, const KnownBits &bits, TaintId taint) {
  scalar.set(bits.One);
  APInt unknown = ~(bits.Zero | bits.One);
  for (auto [index, cell] : enumerate(scalar.cells()))
    cell.taint = limitedTo(taint, unknown.getRawData()[index]);
}

std::string describe(Datum datum, const Taints &taints, uint64_t mostParts) {
  return ValuePrinter(taints, mostParts).print(datum);
}

} // namespace llvmlsp::run
