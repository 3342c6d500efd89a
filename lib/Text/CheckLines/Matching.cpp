#include "CheckLines/Matching.h"

#include "Base/Printable.h"
#include "CheckLines/PlacedFailures.h"
#include "Lit/Shell.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/FileCheck/FileCheck.h"
#include "llvm/Support/SourceMgr.h"

namespace llvmlsp {
namespace {

using llvm::FileCheckDiag;

/// A text as FileCheck reads it, with the way back. FileCheck makes each CRLF
/// an LF and, unless whitespace is strict, each run of blanks one space.
class CanonicalText {
public:
  CanonicalText(StringRef written, bool isStrict, llvm::FileCheck &checker,
                llvm::SourceMgr &sources)
      : written(written), isStrict(isStrict), sources(sources) {
    auto original = llvm::MemoryBuffer::getMemBuffer(
        written, "", /*RequiresNullTerminator=*/false);
    text = checker.CanonicalizeFile(*original, storage);
    id = sources.AddNewSourceBuffer(
        llvm::MemoryBuffer::getMemBuffer(text, kStdin), {});
    for (size_t at = 0; (at = written.find('\n', at)) != StringRef::npos;)
      lineStarts.push_back(++at);
  }

  bool holds(llvm::SMLoc place) const {
    return place.isValid() && sources.FindBufferContainingLoc(place) == id;
  }

  /// The line and the column count from 1.
  Offset writtenOffset(unsigned line, unsigned column) const {
    StringRef canonical(
        sources.FindLocForLineAndColumn(id, line, 1).getPointer(), column - 1);
    StringRef rest = written.substr(lineStarts[line - 1]);
    for (; !canonical.empty(); canonical = canonical.drop_front())
      rest = canonical.front() == ' ' && !isStrict ? rest.ltrim(" \t")
                                                   : rest.substr(1);
    return rest.begin() - written.begin();
  }

  /// Returns the written text from `place` to the end of its line.
  Range restOfLine(llvm::SMLoc place) const {
    auto [line, column] = sources.getLineAndColumn(place, id);
    Offset begin = writtenOffset(line, column);
    return Range::sized(begin,
                        written.substr(begin).split('\n').first.rtrim().size());
  }

  Range rangeOf(const FileCheckDiag &diagnostic) const {
    return {writtenOffset(diagnostic.InputStartLine, diagnostic.InputStartCol),
            writtenOffset(diagnostic.InputEndLine, diagnostic.InputEndCol)};
  }

  /// Returns a line with its number, for a message.
  std::string quote(unsigned line) const {
    return "line " + std::to_string(line) + " of the output: " +
           shortened(
               written.substr(lineStarts[line - 1]).split('\n').first.trim(),
               200);
  }

  StringRef text;

private:
  StringRef written;
  bool isStrict;
  llvm::SourceMgr &sources;
  llvm::SmallString<0> storage;
  unsigned id = 0;
  std::vector<Offset> lineStarts = {0};
};

llvm::FileCheckRequest requestFor(const FileCheckOptions &options) {
  auto views = [](ArrayRef<std::string> words) {
    return std::vector<StringRef>(words.begin(), words.end());
  };
  llvm::FileCheckRequest request;
  // Only if it is not named may the default prefix go unused.
  if (options.prefixes != FileCheckOptions().prefixes)
    request.CheckPrefixes = views(options.prefixes);
  request.CommentPrefixes = views(options.commentPrefixes);
  request.ImplicitCheckNot = views(options.implicitCheckNots);
  request.GlobalDefines = views(options.definitions);
  request.NoCanonicalizeWhiteSpace = options.hasStrictWhitespace;
  request.MatchFullLines = options.matchesFullLines;
  request.IgnoreCase = options.ignoresCase;
  request.EnableVarScope = options.scopesVariables;
  request.AllowEmptyInput = options.allowsEmptyInput;
  request.AllowUnusedPrefixes = options.allowsUnusedPrefixes;
  request.AllowDeprecatedDagOverlap = options.allowsDagOverlap;
  // It then records the matches too.
  request.Verbose = true;
  return request;
}

/// Returns what a record of FileCheck's adds to the failure of its check.
std::string noteFrom(const FileCheckDiag &record, const CanonicalText &output) {
  if (!record.Note.empty())
    return record.Note;
  switch (record.MatchTy) {
  case FileCheckDiag::MatchFuzzy:
    return "FileCheck guesses that it means " +
           output.quote(record.InputStartLine);
  case FileCheckDiag::MatchNoneButExpected:
    return "the search starts in " + output.quote(record.InputStartLine);
  case FileCheckDiag::MatchFoundButExcluded:
  case FileCheckDiag::MatchFoundButWrongLine:
    return "it matches " + output.quote(record.InputStartLine);
  default:
    return "";
  }
}

/// One run of FileCheck.
class Matcher {
public:
  Matcher(const FileCheckOptions &options, StringRef checkText)
      : options(options), checker(requestFor(options)),
        checks(checkText, options.hasStrictWhitespace, checker, sources) {
    sources.setDiagHandler(
        [](const llvm::SMDiagnostic &said, void *matcher) {
          if (said.getKind() != llvm::SourceMgr::DK_Error)
            return;
          // The library may call `exit` next.
          said.print(nullptr, llvm::errs());
          static_cast<Matcher *>(matcher)->fail(said.getLoc(),
                                                said.getMessage());
        },
        this);
  }

  /// The place in the output of each failure of a check.
  std::vector<CheckMatch> failurePlaces;

  Matching match(StringRef outputText) {
    bool passes = checker.ValidateCheckPrefixes() &&
                  !checker.readCheckFile(sources, checks.text);
    if (passes && outputText.empty() && !options.allowsEmptyInput) {
      fail({}, "FileCheck's input is empty");
    } else if (passes) {
      CanonicalText output(outputText, options.hasStrictWhitespace, checker,
                           sources);
      std::vector<FileCheckDiag> records;
      passes = checker.checkInput(sources, output.text, &records);
      for (const FileCheckDiag &record : records)
        take(record, output);
    }
    if (!passes && result.failures.empty())
      fail({}, "");
    return std::move(result);
  }

private:
  void fail(llvm::SMLoc check, StringRef message) {
    if (failureAt.try_emplace(check.getPointer(), result.failures.size())
            .second)
      result.failures.push_back(
          {Code::FileCheck,
           checks.holds(check) ? checks.restOfLine(check) : Range(),
           message.str()});
  }

  void take(const FileCheckDiag &record, const CanonicalText &output) {
    if (record.MatchTy == FileCheckDiag::MatchFoundAndExpected) {
      if (record.Note.empty() && checks.holds(record.CheckLoc))
        result.matches.push_back(
            {checks.restOfLine(record.CheckLoc), output.rangeOf(record)});
      return;
    }
    if (!record.Note.empty() &&
        (record.MatchTy == FileCheckDiag::MatchNoneForInvalidPattern ||
         record.MatchTy == FileCheckDiag::MatchFoundErrorNote))
      return fail(record.CheckLoc, record.Note);
    auto failure = failureAt.find(record.CheckLoc.getPointer());
    if (std::string note = noteFrom(record, output);
        failure != failureAt.end() && !note.empty()) {
      Finding &finding = result.failures[failure->second];
      // The guess is the most telling, so it goes first.
      finding.notes.insert(record.MatchTy == FileCheckDiag::MatchFuzzy
                               ? finding.notes.begin()
                               : finding.notes.end(),
                           {finding.range, std::move(note)});
      if (record.Note.empty() && !finding.range.empty())
        placeFailure(finding.range, record, output);
    }
  }

  void placeFailure(Range check, const FileCheckDiag &record,
                    const CanonicalText &output) {
    if (record.MatchTy == FileCheckDiag::MatchFuzzy)
      return;
    Range place = output.rangeOf(record);
    if (record.MatchTy == FileCheckDiag::MatchNoneButExpected)
      place.end = place.begin;
    failurePlaces.push_back({check, place});
  }

  const FileCheckOptions &options;
  llvm::SourceMgr sources;
  llvm::FileCheck checker;
  CanonicalText checks;
  Matching result;
  /// The index of each check's failure, by the place of its pattern.
  std::map<const char *, size_t> failureAt;
};

} // namespace

Matching matchChecks(const FileCheckOptions &options, StringRef checks,
                     StringRef output) {
  return Matcher(options, checks).match(output);
}

Matching matchAndPlaceFailures(const FileCheckOptions &options,
                               StringRef checks, StringRef output) {
  Matcher matcher(options, checks);
  Matching matching = matcher.match(output);
  llvm::append_range(matching.matches, matcher.failurePlaces);
  return matching;
}

} // namespace llvmlsp
