// The numbers that go into a run and come out of it.
#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/Error.h"

namespace llvmlsp {

struct ElementType {
  /// The type as MLIR spells it, such as `bf16`.
  std::string name;
  uint32_t bits = 0;
  /// An integer has no float format.
  std::optional<llvm::APFloatBase::Semantics> format = {};
  bool isUnsigned = false;

  uint32_t bytes() const { return llvm::PowerOf2Ceil((bits + 7) / 8); }
  const llvm::fltSemantics &semantics() const {
    return llvm::APFloatBase::EnumToSemantics(*format);
  }

  /// Reads a number as a user writes it. An integer may be signed or not.
  llvm::Expected<llvm::APInt> parse(StringRef text) const;
  /// Returns the nearest value, or for an integer the low bits.
  llvm::APInt nearest(double value) const;
  /// A float gets the fewest digits that are read back as the same.
  std::string print(const llvm::APInt &value) const;
};

/// Numbers in row-major order, as NumPy holds them.
struct Array {
  /// Addresses differ from run to run, so they all count as equal.
  enum State : uint8_t { Number, Address, Unset, Poison };

  ElementType type;
  /// The shape is empty for a scalar.
  std::vector<uint64_t> shape = {};
  /// The bytes are little-endian.
  std::string bytes = {};
  /// There is one state for each element, or none if all are numbers.
  std::vector<State> states = {};
  /// NumPy's name for the type of the file that the array came from, if any. A
  /// complex number is a last dimension of 2.
  std::string numpyType = {};

  uint64_t size() const { return bytes.size() / type.bytes(); }
  llvm::APInt at(uint64_t element) const;
  void set(uint64_t element, const llvm::APInt &value);
  State stateAt(uint64_t element) const {
    return states.empty() ? Number : states[element];
  }
  void setState(uint64_t element, State state);

  /// Returns a text such as `f32[8,100]`.
  std::string typeText() const;
  /// Returns a text such as `[3, 17]`, or nothing for a scalar.
  std::string indexText(uint64_t element) const;
  std::string textAt(uint64_t element) const;
  /// Returns the elements in nested brackets, with `…` for the middle of a long
  /// dimension. Rows get lines of their own if there is an `indent`.
  std::string text(std::optional<unsigned> indent = {}) const;
};

/// Floats may differ by `relative` times the larger of the expected one and the
/// median of its neighbours' distinct magnitudes, since a sum near zero keeps
/// the rounding of its terms. With 0, even the signs of zeros must agree.
class Tolerance {
public:
  /// By default, two thirds of the `precision` bits must agree.
  Tolerance(std::optional<double> relative, unsigned precision,
            std::vector<double> neighbours);

  bool admits(const llvm::APFloat &expected, const llvm::APFloat &actual) const;

private:
  double relative, floor = 0;
};

/// Returns the first element in which `actual` differs. Both have one size and
/// one width of element. What is unset or poison in `expected` may be anything.
/// For `tolerance`, see `Tolerance`.
std::optional<uint64_t> firstDifference(const Array &expected,
                                        const Array &actual,
                                        std::optional<double> tolerance);

} // namespace llvmlsp
