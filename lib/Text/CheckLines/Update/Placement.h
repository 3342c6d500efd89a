// Decides which checks still hold, and which line a stale one is meant for.
#pragma once

#include "CheckLines/Update/LinePattern.h"

namespace llvmlsp {

struct Placement {
  enum Kind : uint8_t {
    /// It matches `range`. A `CHECK-NEXT` may need new checks above it for
    /// that.
    Kept,
    /// It is stale, and is to be written anew for `range`.
    Rewritten,
    /// It is stale, and nothing in the output takes its place.
    Dropped,
    /// It stays as it is, with no place in the output, as a `CHECK-NOT` does.
    Unplaced,
  };

  Kind kind = Unplaced;
  Range range = {};
  /// How often a `CHECK-COUNT` has matched.
  unsigned count = 1;
  /// For `Rewritten`: the variables that it goes on defining, each with the
  /// slice of the output that it is to hold.
  SmallVector<std::pair<StringRef, StringRef>, 1> definitions = {};

  /// FileCheck is content with it and the checks around it as they are.
  bool isProven = false;

  bool isPlaced() const { return kind == Kept || kind == Rewritten; }
};

/// What a check's place in the test says about the line that it is meant for.
struct CheckHome {
  /// The output of the functions that it is written for.
  Range output;
  bool spansFunctions = false;
  /// It is for the function that the last label has matched, instead.
  bool followsLabel = false;
  /// The line of code that it stands on or above, if that is in a function.
  StringRef code = {};
};

/// Returns whether the check is a label, or is written like a function's
/// header.
bool isForHeader(const LinePattern &check);

/// The checks from one function's header to the next.
struct CheckSection {
  ArrayRef<LinePattern> checks;
  /// The text of the output that they may match.
  Range output;
  /// The first check belongs on the first line.
  bool isAnchored = false;
  /// One for each check. A stale check is written anew only within its home.
  std::vector<CheckHome> homes = {};
};

struct PlacedSection {
  std::vector<Placement> placements;
  /// Their values after the last check.
  Variables variables;
  bool passes = true;
};

/// Places each check where FileCheck would. One that fails is `Unplaced`.
PlacedSection replayChecks(const CheckSection &section,
                           const Printout &printout,
                           const FileCheckOptions &options,
                           const Variables &variables);

/// Places the checks so that as few as possible have to change. The first that
/// fails need not be the stale one, since that may match a wrong line.
PlacedSection repairChecks(const CheckSection &section,
                           const Printout &printout,
                           const FileCheckOptions &options,
                           const Variables &variables);

} // namespace llvmlsp
