#include "CheckLines/DeadChecks.h"

#include "Base/Search.h"
#include "Base/Spelling.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {
namespace {

constexpr StringRef kUsualPrefix = "CHECK";
constexpr std::array<StringRef, 6> kSuffixWords = {"NEXT", "SAME",  "NOT",
                                                   "DAG",  "LABEL", "EMPTY"};

/// Returns `word` without the suffix of a directive, if it ends in one.
StringRef withoutSuffix(StringRef word) {
  auto [front, last] = word.rsplit('-');
  if (llvm::is_contained(kSuffixWords, last))
    return front;
  return !last.empty() && llvm::all_of(last, llvm::isDigit) &&
                 front.consume_back("-COUNT")
             ? front
             : word;
}

SmallVector<StringRef, 4> partsOfName(StringRef name) {
  SmallVector<StringRef, 4> parts;
  llvm::SplitString(name, parts, "-_");
  return parts;
}

/// Whether a part of the name says that the line is a remark, or is turned off.
bool isRemarkOrOff(StringRef name) {
  return llvm::any_of(partsOfName(name), [](StringRef part) {
    return llvm::all_of(part, [](char c) { return llvm::toUpper(c) == 'X'; }) ||
           llvm::is_contained({"TODO", "FIXME", "NOTE", "NB", "COM", "DO",
                               "DONT", "DISABLE", "DISABLED", "OFF", "SKIP",
                               "SKIPPED", "IGNORE", "IGNORED", "BROKEN"},
                              part.upper());
  });
}

/// Whether `name` is `prefix` spoilt in one of the ways that turn a check off:
/// `xCHECK`, `NO-CHECK`, `C-HECK`, `HECK`, `CHECKX` or `CHXCK`.
bool isSpoilt(StringRef name, StringRef prefix) {
  auto countOfX = [](StringRef word) {
    return word.count('X') + word.count('x');
  };
  // In front of a short prefix, other letters just make another word.
  return (prefix.size() >= kUsualPrefix.size() && name.ends_with(prefix) &&
          !name.starts_with(kUsualPrefix)) ||
         name == prefix.drop_front() ||
         (stepsBetween(name, prefix) == 1 &&
          (countOfX(name) > countOfX(prefix) ||
           partsOfName(name).size() > partsOfName(prefix).size()));
}

/// Whether `name` is one slip of the finger from `prefix`. Another digit, or
/// another letter in a short part, makes a sibling: `CHECK-32`, `CHECK-B`.
bool isSlipFor(StringRef name, StringRef prefix) {
  auto digitsOf = [](StringRef word) {
    return llvm::to_vector(llvm::make_filter_range(word, llvm::isDigit));
  };
  SmallVector<StringRef, 4> ours = partsOfName(name),
                            theirs = partsOfName(prefix);
  if (stepsBetween(name, prefix) > 1 || digitsOf(name) != digitsOf(prefix) ||
      name == prefix.str() + "S")
    return false;
  constexpr size_t kShortestWithSlip = 4;
  return llvm::all_of(llvm::zip(ours, theirs), [](auto pair) {
    auto [our, their] = pair;
    return our.equals_insensitive(their) || their.size() >= kShortestWithSlip;
  });
}

/// Whether the text after a name that lacks its colon is a pattern, and not the
/// rest of a sentence such as "CHECK lines are generated".
bool startsLikePattern(StringRef text, bool isSurelyName) {
  auto [first, others] = llvm::getToken(text);
  for (StringRef word : {first, llvm::getToken(others).first})
    if (word.contains("[[") || word.contains("{{"))
      return true;
  first.consume_front("\"");
  StringRef dialect = first.take_while(llvm::isLower);
  return isSurelyName &&
         (first.find_first_of("%@^!<{}_") != StringRef::npos ||
          (dialect.size() > 2 && first.size() > dialect.size() + 1 &&
           first[dialect.size()] == '.'));
}

/// Whether the second word names a value, a symbol or a block, as in `func @f`.
bool hasOperandSecond(StringRef text) {
  return llvm::getToken(text).second.ltrim().find_first_of("%@^") == 0;
}

/// Whether the text is one word, and not one that ends a remark about checks.
bool isLoneWord(StringRef text) {
  return !text.empty() && llvm::all_of(text, isPrefixCharacter) &&
         !llvm::is_contained({"above", "below", "here", "too", "instead",
                              "only", "needed", "line", "lines", "check",
                              "checks", "directive", "directives", "test",
                              "tests"},
                             text.lower()) &&
         !isRemarkOrOff(text);
}

class DeadCheckFinder {
public:
  DeadCheckFinder(const TestChecks &test, std::vector<Finding> &findings)
      : test(test), text(test.text), findings(findings) {
    for (const FileCheckCall &call : test.calls) {
      llvm::append_range(prefixes, call.options.prefixes);
      excused.insert_range(call.options.commentPrefixes);
    }
    // Where two prefixes fit a name, the longer one is meant.
    llvm::sort(prefixes, [](StringRef a, StringRef b) {
      return std::pair(b.size(), a) < std::pair(a.size(), b);
    });
    prefixes.erase(llvm::unique(prefixes), prefixes.end());
  }

  void addRefusedNames() {
    llvm::DenseSet<Offset> seen;
    for (const FileCheckCall &call : test.calls)
      for (const CheckDirective &check : call.checks)
        if (call.isExact && check.kind == CheckDirective::Refused &&
            seen.insert(check.name.begin).second)
          addRefused(check);
  }

  std::vector<StrayComment> addStrayComments() {
    excuseThoseOfOtherCalls();
    std::vector<StrayComment> comments = findStrayComments(test), misspelt;
    for (const StrayComment &comment : comments)
      if (StringRef word = comment.word.in(text); withoutSuffix(word) != word)
        takeSuffixes.insert(withoutSuffix(word));

    llvm::MapVector<StringRef, SmallVector<StrayComment, 1>> byPrefix;
    for (const StrayComment &comment : comments) {
      StringRef word = comment.word.in(text), base = withoutSuffix(word);
      bool hasColon = comment.rest.in(text).starts_with(":") ||
                      comment.rest.in(text).starts_with("{LITERAL}:");
      size_t before = findings.size();
      if (!hasColon)
        addMissingColon(comment);
      else if (isExcused(word) || isExcused(base) ||
               llvm::is_contained(prefixes, base))
        continue;
      else if (!addWrongSuffix(comment.word) && !addWrongCase(comment) &&
               !addWrongPrefix(comment))
        byPrefix[base].push_back(comment);
      if (findings.size() > before)
        misspelt.push_back(comment);
    }
    for (const auto &[prefix, lines] : byPrefix)
      addUnusedPrefix(prefix, lines);
    return misspelt;
  }

private:
  /// A `RUN:` line that is turned off, or that checks with another file, still
  /// shows that its prefixes are meant.
  void excuseThoseOfOtherCalls() {
    forEachLineWith("check-prefix", [&](Range line) {
      SmallVector<StringRef> words;
      llvm::SplitString(line.in(text), words, " \t\r=,'\"");
      for (StringRef word : words)
        if (!llvm::is_contained(prefixes, word))
          excused.insert(word);
    });
    forEachLineWith("FileCheck %s", [&](Range line) {
      if (!line.in(text).contains("check-prefix") &&
          !llvm::is_contained(prefixes, kUsualPrefix) &&
          llvm::none_of(test.runLines,
                        [&](Range run) { return run.touches(line); }))
        excused.insert(kUsualPrefix);
    });
  }

  void forEachLineWith(StringRef word, function_ref<void(Range)> visit) const {
    for (size_t at = findWord(text, word); at != StringRef::npos;) {
      size_t begin = text.rfind('\n', at) + 1;
      size_t end = std::min(text.find('\n', at), text.size());
      visit(Range::sized(begin, end - begin));
      at = findWord(text, word, end);
    }
  }

  bool isExcused(StringRef name) const {
    auto isSpoiltFormOf = [&](StringRef prefix) {
      return name != prefix && isSpoilt(name, prefix);
    };
    // A prefix in use may itself hold such a word as `OFF`.
    StringRef added = name;
    for (StringRef prefix : prefixes)
      if (added.consume_front(prefix.str() + "-"))
        break;
    return excused.contains(name) || isRemarkOrOff(added) ||
           isSpoiltFormOf(kUsualPrefix) ||
           llvm::any_of(prefixes, isSpoiltFormOf);
  }

  void addMisspelt(Range range, const Twine &message,
                   ArrayRef<std::string> names = {}) {
    SmallVector<StringRef> guesses(names.begin(), names.end());
    Finding &finding = findings.emplace_back(Finding{
        Code::CheckMisspelt, range, (message + didYouMean(guesses)).str()});
    for (const std::string &name : names)
      finding.offer("Change to '" + name + "'", {{range, name}});
  }

  std::string passedOver(Range name) const {
    return "FileCheck does not know '" + name.in(text).str() +
           "', so this line checks nothing";
  }

  void addRefused(const CheckDirective &check) {
    std::string prefix = check.prefix.in(text).str();
    StringRef tail = text.slice(check.prefix.end + 1, check.name.end);
    std::string message = "FileCheck refuses the whole test because of '" +
                          check.name.in(text).str() + "'";
    std::string mended = prefix + "-" + tail.str();
    std::optional<CheckDirective> other =
        readCheckAt(mended + ":", Range::sized(0, prefix.size()));
    if (other && other->kind != CheckDirective::Refused &&
        mended != check.name.in(text))
      addMisspelt(check.name, message, mended);
    else if (tail.starts_with("COUNT"))
      addMisspelt(check.name, message +
                                  "; write a count above 0 and then a "
                                  "colon, as in '" +
                                  prefix + "-COUNT-2:'");
    else
      addMisspelt(check.name, message + "; a check takes only one suffix");
  }

  /// Whether a line next to the comment is a check, and neither is prose that
  /// the comment could be a part of.
  bool standsAmongChecks(const StrayComment &comment) const {
    StringRef above = text.take_front(comment.word.begin).rsplit('\n').first;
    StringRef below = text.substr(comment.rest.end).split('\n').second;
    bool hasCheck = false;
    for (StringRef line :
         {above.substr(above.rfind('\n') + 1), below.split('\n').first}) {
      StringRef word =
          line.split("//").second.ltrim("/ \t").take_while(isPrefixCharacter);
      if (llvm::is_contained(prefixes, withoutSuffix(word)))
        hasCheck = true;
      else if (llvm::any_of(word, llvm::isAlpha) && word != "RUN")
        return false;
    }
    return hasCheck;
  }

  /// Returns whether a blank parts a prefix from its suffix: `CHECK NEXT:`.
  bool addSplitName(const StrayComment &comment) {
    StringRef prefix = comment.word.in(text).rtrim('-');
    StringRef rest = comment.rest.in(text).ltrim(" \t-");
    std::string line = (prefix + "-" + rest).str();
    std::optional<CheckDirective> check =
        readCheckAt(line, Range::sized(0, prefix.size()));
    if (!llvm::is_contained(prefixes, prefix) || !check ||
        check->kind == CheckDirective::Refused)
      return false;
    StringRef suffix = rest.take_until([](char c) { return c == ':'; });
    Range name = {comment.word.begin, Offset(suffix.end() - text.data())};
    addMisspelt(name, passedOver(name), check->name.in(line).str());
    return true;
  }

  void addMissingColon(const StrayComment &comment) {
    if (addSplitName(comment))
      return;
    StringRef word = comment.word.in(text), base = withoutSuffix(word);
    if (!llvm::is_contained(prefixes, base) || excused.contains(word))
      return;
    StringRef rest = comment.rest.in(text), pattern = rest.ltrim(" \t");
    bool hasSemicolon = rest.starts_with(";");
    if (hasSemicolon)
      pattern = rest.drop_front().ltrim(" \t");
    if (pattern.size() == rest.size())
      return addWrongModifier(comment);
    // A prefix such as `GPU` may as well be the first word of a sentence.
    bool isSurelyName = base != word || base.starts_with(kUsualPrefix);
    bool isColonApart = !hasSemicolon && pattern.consume_front(":");
    bool mayBePattern = (base != word || (hasSemicolon && isSurelyName)) &&
                        (isLoneWord(pattern) || hasOperandSecond(pattern));
    if (!(isColonApart && isSurelyName) &&
        !startsLikePattern(pattern, isSurelyName) &&
        !(mayBePattern && standsAmongChecks(comment)))
      return;
    Finding &finding = findings.emplace_back(
        Finding{Code::CheckMisspelt, comment.word,
                "no colon follows '" + word.str() +
                    "' directly, so this line checks nothing"});
    if (isColonApart)
      finding.offer(
          "Move the colon to '" + word + "'",
          {{{comment.rest.begin, Offset(pattern.data() - text.data())},
            ":" + rest.take_until([](char c) { return c == ':'; }).str()}});
    if (hasSemicolon)
      finding.offer("Change ';' to ':'",
                    {{Range::sized(comment.rest.begin, 1), ":"}});
    // After `CHECK-SAME`, a colon may be the start of a type.
    else if (!isColonApart || word.ends_with("-SAME"))
      finding.offer("Add a colon", {TextEdit::insert(comment.word.end, ":")});
  }

  void addWrongModifier(const StrayComment &comment) {
    StringRef rest = comment.rest.in(text);
    if (!rest.consume_front("{") || !rest.contains('}'))
      return;
    auto [modifier, after] = rest.split('}');
    if (nearestNames(modifier, {"LITERAL"}).empty())
      return;
    // A suffix belongs in front of the modifier.
    StringRef suffix = after.take_while(isPrefixCharacter);
    if (!withoutSuffix(suffix).empty())
      return;
    Range name = {comment.word.begin, Offset(suffix.end() - text.data())};
    std::string mended = (comment.word.in(text) + suffix + "{LITERAL}").str();
    if (!after.substr(suffix.size()).starts_with(":"))
      mended += ':';
    addMisspelt(name, passedOver(name), mended);
  }

  /// Returns whether the name is a prefix in use with a faulty suffix.
  bool addWrongSuffix(Range name) {
    StringRef word = name.in(text);
    if (takeSuffixes.contains(word))
      return false;
    return llvm::any_of(prefixes, [&](StringRef prefix) {
      return word.starts_with(prefix) &&
             addWrongSuffix(name, prefix.str(), word.substr(prefix.size()));
    });
  }

  bool addWrongSuffix(Range name, const std::string &prefix, StringRef tail) {
    bool hasDash = tail.find_first_of("-_") == 0;
    tail = tail.ltrim("-_");
    std::string message = passedOver(name);
    SmallVector<std::string> names;
    StringRef count = tail.substr(tail.rtrim("0123456789").size());
    StringRef letters = tail.drop_back(count.size()).rtrim("-_");
    if (!nearestNames(letters, {"COUNT"}).empty() && !count.empty()) {
      names.push_back(prefix + "-COUNT-" + count.str());
    } else if (letters == "COUNT") {
      message += "; give a count, as in '" + prefix + "-COUNT-2'";
    } else if (tail == "LITERAL") {
      names.push_back(prefix + "{LITERAL}");
    } else if (StringRef first = withoutSuffix(tail);
               first != tail && withoutSuffix("-" + first.str()).empty()) {
      message += "; a check takes only one suffix";
    } else {
      for (StringRef suffix : nearestNames(tail, kSuffixWords))
        if (count.empty() && (hasDash || suffix == tail))
          names.push_back(prefix + "-" + suffix.str());
      if (names.empty())
        return false;
    }
    addMisspelt(name, message, names);
    return true;
  }

  /// Returns whether the name is a prefix in use and a suffix, but for its
  /// case.
  bool addWrongCase(const StrayComment &comment) {
    std::string name = comment.word.in(text).upper();
    StringRef base = withoutSuffix(name);
    if (base == name || !llvm::is_contained(prefixes, base) ||
        !(base.starts_with(kUsualPrefix) || holdsPattern(comment)))
      return false;
    addMisspelt(comment.word, passedOver(comment.word), name);
    return true;
  }

  /// Whether what follows the comment's colon looks like a pattern.
  bool holdsPattern(const StrayComment &comment) const {
    StringRef pattern = comment.rest.in(text).split(':').second;
    return startsLikePattern(pattern, true) || hasOperandSecond(pattern);
  }

  /// Whether the suffixes of the lines show that `word` is a prefix. Prose has
  /// them too, as in `MUST-NOT: fold`, `NON-EMPTY: lists` or `UP-NEXT: loops`.
  bool hasSuffixesOfPrefix(StringRef word, ArrayRef<StrayComment> lines) const {
    llvm::StringSet<> suffixes;
    // No word of prose has a digit, as `CMP32` does.
    bool isUnlikeProse = llvm::any_of(word, llvm::isDigit);
    for (const StrayComment &comment : lines) {
      StringRef suffix = comment.word.in(text).substr(word.size());
      if (suffix == "-NOT" || suffix == "-EMPTY")
        continue;
      suffixes.insert(suffix);
      isUnlikeProse |= holdsPattern(comment);
    }
    return suffixes.size() > 1 || (isUnlikeProse && !suffixes.contains(""));
  }

  /// Returns whether the comment starts with a slip for a prefix in use.
  bool addWrongPrefix(const StrayComment &comment) {
    StringRef word = comment.word.in(text), base = withoutSuffix(word);
    // "Check: ..." is a sentence.
    bool isInCapitals = llvm::count_if(base, llvm::isUpper) >
                        llvm::count_if(base, llvm::isLower);
    SmallVector<std::string> names;
    for (StringRef prefix : prefixes)
      if ((base != word ||
           (isInCapitals && (prefix.starts_with(kUsualPrefix) ||
                             !variablesOf(comment, text).empty()))) &&
          isSlipFor(base, prefix) && names.size() < kMostGuesses)
        names.push_back((prefix + word.substr(base.size())).str());
    if (!names.empty())
      addMisspelt(comment.word, passedOver(comment.word), names);
    return !names.empty();
  }

  void addUnusedPrefix(StringRef prefix, ArrayRef<StrayComment> lines) {
    auto definesVariable = [&](const StrayComment &comment) {
      return llvm::any_of(variablesOf(comment, text),
                          std::mem_fn(&VariableMention::isDefinition));
    };
    StringRef afterUsual = prefix;
    bool extendsUsual = afterUsual.consume_front(kUsualPrefix) &&
                        (afterUsual.empty() || !llvm::isAlpha(afterUsual[0]));
    if (!extendsUsual && !hasSuffixesOfPrefix(prefix, lines) &&
        (prefix != prefix.upper() || llvm::none_of(lines, definesVariable)))
      return;
    findings.push_back(
        {Code::CheckPrefixUnused,
         Range::sized(lines.front().word.begin, prefix.size()),
         "no RUN line gives FileCheck the prefix '" + prefix.str() + "', so " +
             (lines.size() == 1
                  ? "this line checks"
                  : "its " + std::to_string(lines.size()) + " lines check") +
             " nothing; add it to a '--check-prefixes', or use '" +
             llvm::join(prefixes, "' or '") + "'"});
  }

  const TestChecks &test;
  StringRef text;
  std::vector<Finding> &findings;
  /// The prefixes in use, longest first.
  SmallVector<StringRef> prefixes;
  /// Words that are not mistakes, although no call has them for a prefix.
  llvm::StringSet<> excused;
  /// The words that some comment has with a suffix, as only a prefix would.
  llvm::StringSet<> takeSuffixes;
};

} // namespace

std::vector<StrayComment> addDeadChecks(const TestChecks &test,
                                        std::vector<Finding> &findings) {
  DeadCheckFinder finder(test, findings);
  finder.addRefusedNames();
  if (!test.hasAllPrefixes)
    return {};
  return finder.addStrayComments();
}

} // namespace llvmlsp
