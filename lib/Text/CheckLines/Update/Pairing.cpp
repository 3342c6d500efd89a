#include "CheckLines/Update/Pairing.h"

#include "Log/Alignment.h"

namespace llvmlsp {

static LineKeys keysOfSubject(const CheckSubject &subject) {
  uint64_t name = llvm::hash_value(subject.name);
  return {llvm::hash_combine(name, subject.chunk), name, name, name};
}

SubjectPairing::SubjectPairing(ArrayRef<CheckSubject> subjects,
                               const Printout &printout, StringRef command)
    : linesOf(subjects.size()), ownerOf(printout.lines.size(), kAbsent) {
  auto isNamedPart = [&](const CheckSubject &subject) {
    return !subject.part.empty() && command.contains("/" + subject.part);
  };
  bool namesPart = llvm::any_of(subjects, isNamedPart);
  std::vector<uint32_t> candidates;
  std::vector<LineKeys> written, printed;
  for (auto [index, subject] : llvm::enumerate(subjects))
    if (!namesPart || isNamedPart(subject)) {
      candidates.push_back(index);
      written.push_back(keysOfSubject(subject));
    }
  if (candidates.empty())
    return;
  for (const CheckSubject &subject : printout.subjects)
    printed.push_back(keysOfSubject(subject));

  for (auto [subject, match] :
       llvm::zip(printout.subjects, alignLines(written, printed))) {
    if (match == kUnmatched)
      continue;
    Range lines = {printout.lineAt(subject.range.begin),
                   printout.lineAt(subject.range.end - 1) + 1};
    linesOf[candidates[match]] = lines;
    std::fill(ownerOf.begin() + lines.begin, ownerOf.begin() + lines.end,
              candidates[match]);
  }

  auto inherit = [&](size_t line, size_t from) {
    if (ownerOf[line] == kAbsent &&
        printout.lines[line].chunk == printout.lines[from].chunk)
      ownerOf[line] = ownerOf[from];
  };
  for (size_t line = ownerOf.size() - 1; line > 0; --line)
    inherit(line - 1, line);
  for (size_t line = 1; line < ownerOf.size(); ++line)
    inherit(line, line - 1);

  // A chunk in which no name was found again goes by its number.
  size_t candidate = 0;
  for (auto [line, owner] : llvm::zip(printout.lines, ownerOf)) {
    while (candidate + 1 < candidates.size() &&
           (owner == kAbsent
                ? subjects[candidates[candidate]].chunk < line.chunk
                : candidates[candidate] < owner))
      ++candidate;
    if (owner == kAbsent)
      owner = candidates[candidate];
  }
}

} // namespace llvmlsp
