// The input is a project file, which any checked-out folder may bring.
#include "Fuzz.h"
#include "Project/ProjectFile.h"

void llvmlsp::fuzz(StringRef input) {
  std::string text = input.str();
  ProjectFile file(text, "/project");
  for (const auto &fault : file.faults)
    requireWithin(fault.range, text);
  file.mergedFor("test/a.mlir");
}
