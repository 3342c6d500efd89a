// Which function of a test each line of an output belongs to.
#pragma once

#include "CheckLines/Update/Printout.h"

namespace llvmlsp {

struct SubjectPairing {
  /// `command` tells which parts of a divided test the output comes from.
  SubjectPairing(ArrayRef<CheckSubject> subjects, const Printout &printout,
                 StringRef command);

  /// For each subject of the test, the lines of the output that it has become.
  /// The range is empty if the output lacks it, or has it out of order.
  std::vector<Range> linesOf;
  /// For each line of the output, a subject of the test. What stands between
  /// two subjects, such as an alias or a declaration that a pass has added,
  /// goes with the next one in its chunk, or else with the last.
  std::vector<uint32_t> ownerOf;
};

} // namespace llvmlsp
