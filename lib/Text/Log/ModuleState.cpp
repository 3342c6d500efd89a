#include "Log/ModuleState.h"

#include "Document/Cutter.h"
#include "Log/CodeLines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <set>

namespace llvmlsp {

static Member *firstOpOf(const Member &root) {
  for (const std::unique_ptr<Member> &child : root.children)
    if (child->isOp())
      return child.get();
  return nullptr;
}

static bool isInUnnamedModule(const Member &member) {
  return !member.step.empty() &&
         (member.symbol.empty() || isInUnnamedModule(*member.parent));
}

/// Returns the op with `indent` before its first and last lines.
static std::string withIndentedFrame(StringRef op, StringRef indent) {
  size_t lastLine = op.rtrim().rfind('\n') + 1;
  return (indent + op.take_front(lastLine) + indent + op.substr(lastLine))
      .str();
}

static AliasTable aliasesOf(const Member &root) {
  AliasTable aliases;
  for (const std::unique_ptr<Member> &child : root.children)
    if (!child->isOp())
      aliases.add(child->ownText);
  return aliases;
}

namespace {

/// Finds the innermost members in which two states of an op differ.
struct MemberComparison {
  void compare(const Member &before, const Member &after) {
    if (before.children.empty() || after.children.empty()) {
      if (!isSame(before.text(), after.text()))
        paths.push_back(before.path());
      return;
    }
    llvm::StringMap<const Member *> later;
    for (const std::unique_ptr<Member> &child : after.children)
      later[child->step] = child.get();
    for (const std::unique_ptr<Member> &child : before.children)
      if (const Member *same = later.lookup(child->step); same && same->isOp())
        compare(*child, *same);
    auto [frame, steps] = outlineOf(before);
    auto [laterFrame, laterSteps] = outlineOf(after);
    if (steps != laterSteps || !isSame(frame, laterFrame))
      paths.push_back(before.path());
  }

  bool isSame(StringRef before, StringRef after) const {
    return isSameCode(aliasesBefore.withDefinitions(before),
                      aliasesAfter.withDefinitions(after));
  }

  /// Returns the text around the container's ops, and which ops they are.
  static std::pair<std::string, std::vector<StringRef>>
  outlineOf(const Member &container) {
    std::pair<std::string, std::vector<StringRef>> outline;
    for (const std::unique_ptr<Member> &child : container.children)
      if (child->isOp())
        outline.second.push_back(child->step);
      else
        outline.first += child->ownText;
    return outline;
  }

  const AliasTable &aliasesBefore, &aliasesAfter;
  std::vector<std::string> paths = {};
};

} // namespace

/// Returns the share of their lines that the two have in common.
static double likeness(StringRef one, StringRef other) {
  CodeLines first(one), second(other);
  std::multiset<uint64_t> shapes;
  for (StringRef line : first.lines)
    shapes.insert(first.shapeOf(line));
  double common = llvm::count_if(second.lines, [&](StringRef line) {
    return !shapes.extract(second.shapeOf(line)).empty();
  });
  return common / static_cast<double>(first.lines.size() + second.lines.size());
}

void ModuleState::index(Member &member) {
  member.walk([&](Member &each) {
    if (!each.step.empty())
      byName[each.name()].members.push_back(&each);
  });
}

/// Forgets the aliases of `member`, and all that is within it.
void ModuleState::forget(Member &member) {
  member.walk([&](Member &each) {
    aliases.remove(each.ownAliases);
    ownAliasBytes -= each.ownAliases.size();
    removedAliases += std::exchange(each.ownAliases, "");
    if (&each != &member && each.isOp())
      llvm::erase(byName[each.name()].members, &each);
  });
}

void ModuleState::cutIntoMembers() {
  if (root)
    return;
  root = Member::cut(current);
  if (Member *module = hasModule ? firstOpOf(*root) : nullptr)
    module->step.clear();
  aliases = aliasesOf(*root);
  index(*root);
}

std::string ModuleState::codeOf(const Member &member) const {
  return aliases.withDefinitions(member.text());
}

std::string ModuleState::ownAliases() const {
  std::string lines;
  root->walk([&](Member &each) { lines += each.ownAliases; });
  return lines;
}

const std::string &ModuleState::text() const {
  if (current.empty() && root)
    current = ownAliases() + root->text();
  return current;
}

std::vector<std::string> ModuleState::folders() const {
  std::unique_ptr<Member> all = Member::cut(text());
  std::vector<std::string> folders;
  if (Member *module = hasModule ? firstOpOf(*all) : nullptr) {
    module->step.clear();
    module->walk([&](Member &each) {
      if (!each.step.empty())
        folders.push_back(each.folders());
    });
  }
  return folders;
}

std::string ModuleState::previous() const {
  if (!lastChanged)
    return removed;
  std::string lines;
  root->walk([&](Member &each) {
    lines += &each == lastChanged ? removedAliases : each.ownAliases;
  });
  return lines + root->text().replace(lastChanged->start().bytes,
                                      lastChanged->size.bytes, removed);
}

ModuleState::Update ModuleState::replaceAll(StringRef ir, bool isModule,
                                            const Setting &setting) {
  bool startsAgain = isModule && hasModule &&
                     setting.opening.isRepeatedBy(setting.header) &&
                     setting.opening.isNewInput(text(), ir);
  if (startsAgain)
    *this = {};
  std::string symbol =
      isModule ? cutItem(firstOpLine(ir)).symbolName().value_or("") : "";
  Update update = {.isFragment = !isModule,
                   .hasPredecessor = !text().empty() && hasModule == isModule &&
                                     moduleSymbol == symbol,
                   .startsAgain = startsAgain};
  update.isChanged = !update.hasPredecessor || !isSameCode(current, ir);

  bool followsStrays = root && isModule && !update.hasPredecessor;
  if (followsStrays ||
      (root && isModule && update.isChanged &&
       (hasGuessed || setting.header.when == DumpHeader::Before))) {
    std::unique_ptr<Member> later = Member::cut(ir);
    if (followsStrays) {
      llvm::StringMap<unsigned> counts;
      later->walk([&](Member &each) {
        if (each.isOp() && ++counts[each.name()] == 2)
          update.sharedNames.push_back(each.name());
      });
    } else if (firstOpOf(*root) && firstOpOf(*later)) {
      AliasTable laterAliases = aliasesOf(*later);
      MemberComparison comparison = {aliases, laterAliases};
      comparison.compare(*firstOpOf(*root), *firstOpOf(*later));
      update.changedPaths = std::move(comparison.paths);
    }
  }

  if (update.isChanged)
    std::swap(removed, current);
  current = ir;
  hasModule = isModule;
  moduleSymbol = std::move(symbol);
  moduleFolder = setting.folder;
  hasGuessed = false;
  lastChanged = nullptr;
  root.reset();
  byName.clear();
  ownAliasBytes = 0;
  return update;
}

/// Only a tree of dumps says which of several namesakes a fragment is. In
/// other logs, a pipeline goes through each of them in turn.
Member *ModuleState::find(const Member &fragment, StringRef ir,
                          const Setting &setting, Update &update) {
  auto &[all, lastChosen] = byName[fragment.name()];
  if (all.size() == 1 && all.front()->seenInFolder.empty())
    return all.front();
  // Threads do not stray further than this from the order of the module.
  constexpr size_t kMostCandidates = 32;
  SmallVector<size_t> candidates;
  if (setting.folder.empty()) {
    size_t count = std::min(all.size(), kMostCandidates);
    for (size_t step = 0; step < count; ++step) {
      size_t skipped = step < count / 2 ? 0 : all.size() - count;
      candidates.push_back((lastChosen + step + skipped) % all.size());
    }
  } else {
    for (size_t step = 0; step < all.size(); ++step) {
      size_t at = (lastChosen + step) % all.size();
      const Member &member = *all[at];
      if (setting.folder != (member.seenInFolder.empty()
                                 ? moduleFolder + member.folders()
                                 : member.seenInFolder))
        continue;
      // Only modules without a name share a folder.
      if (!isInUnnamedModule(member)) {
        lastChosen = at;
        return all[at];
      }
      candidates.push_back(at);
    }
  }
  if (candidates.size() <= 1)
    return candidates.empty() ? nullptr : all[candidates.front()];

  update.isPlacedByGuess = hasGuessed = true;
  std::string pass = std::to_string(setting.header.when) + setting.header.pass;
  auto hasHad = [](const Member &member, StringRef code) {
    return llvm::any_of(member.formerCode, [&](const std::string &former) {
      return isSameCode(former, code);
    });
  };
  auto rankOf = [&](size_t at) {
    const Member &member = *all[at];
    std::string code = codeOf(member);
    bool isSame = isSameCode(code, ir);
    update.repeatsNamesake |= isSame || hasHad(member, ir);
    unsigned runs = member.dumpsByPass.lookup(pass);
    // A copy that the pass has yet to reach is about to become the same.
    bool hasLaggingCopy =
        isSame && llvm::any_of(candidates, [&](size_t other) {
          return all[other]->dumpsByPass.lookup(pass) < runs &&
                 hasHad(member, codeOf(*all[other]));
        });
    return std::tuple(isSame && !hasLaggingCopy, -static_cast<int64_t>(runs),
                      member.dumpsByPass.size(), likeness(code, ir));
  };
  auto ranks = llvm::to_vector(llvm::map_range(candidates, rankOf));
  lastChosen = candidates[llvm::max_element(ranks) - ranks.begin()];
  ++all[lastChosen]->dumpsByPass[pass];
  return all[lastChosen];
}

ModuleState::Update ModuleState::replaceMember(StringRef ir,
                                               std::unique_ptr<Member> fragment,
                                               const Setting &setting) {
  cutIntoMembers();
  Member *op = firstOpOf(*fragment);
  Update update = {.isFragment = true, .symbol = op->symbol};
  for (const std::unique_ptr<Member> &child : fragment->children)
    update.hasOwnAliases |= isAliasLine(StringRef(child->ownText).ltrim());

  uint64_t hash = llvm::xxh3_64bits(ir);
  Member *member = find(*op, ir, setting, update);
  update.hasPredecessor = member != nullptr;
  if (member) {
    update.path = member->path();
    update.isChanged = std::exchange(member->sameHash, hash) != hash &&
                       !isSameCode(codeOf(*member), ir);
  } else {
    // Some pass that was not printed has been at the module since.
    if (std::exchange(hasModule, false)) {
      root = std::make_unique<Member>();
      aliases = {};
      byName.clear();
      ownAliasBytes = 0;
    }
    member = &root->append(std::make_unique<Member>());
    member->opName = op->opName;
    member->symbol = op->symbol;
    member->step = op->name() + setting.folder.str();
    member->seenInFolder = setting.folder;
    member->sameHash = hash;
    index(*member);
    update.path = member->path();
  }

  update.formerSize = member->size;
  if (update.isChanged) {
    if (update.isPlacedByGuess)
      member->formerCode.push_back(codeOf(*member));
    if (!member->children.empty() &&
        (hasGuessed || setting.header.when == DumpHeader::Before)) {
      AliasTable laterAliases = aliasesOf(*fragment);
      MemberComparison comparison = {aliases, laterAliases};
      comparison.compare(*member, *op);
      update.changedPaths = std::move(comparison.paths);
    }
    removed = member->text();
    removedAliases.clear();
    forget(*member);
    if (update.hasOwnAliases) {
      fragment = Member::cut(aliases.withoutClashes(ir));
      op = firstOpOf(*fragment);
      for (const std::unique_ptr<Member> &child : fragment->children)
        for (StringRef line : llvm::split(child->ownText, '\n'))
          if (isAliasLine(line))
            member->ownAliases.append(line).push_back('\n');
      aliases.add(member->ownAliases);
      ownAliasBytes += member->ownAliases.size();
    } else if (fragment->children.size() > 1) {
      // Comments, and further ops that somebody has written in, stay with it.
      op->ownText = fragment->text();
      op->children.clear();
      op->size = fragment->size;
    } else if (!op->children.empty()) {
      // An edit of a module's first or last line would have all of the text
      // checked again, so those keep their indentation.
      StringRef indent = StringRef(removed).take_while(llvm::isSpace);
      fragment = Member::cut(withIndentedFrame(op->text(), indent));
      op = firstOpOf(*fragment);
      update.indent = indent.size();
    }
    member->takeContentsOf(*op);
    for (const std::unique_ptr<Member> &child : member->children)
      index(*child);
    added = member->text();
    lastChanged = member;
    current.clear();
  }
  update.start = member->start() + TextExtent{ownAliasBytes, 0};
  update.size = member->size;
  return update;
}

bool ModuleState::isNestedModule(StringRef line, const Setting &setting) {
  if (!hasModule)
    return false;
  std::string symbol = cutItem(line).symbolName().value_or("");
  if (symbol == moduleSymbol && !setting.endsAsNested)
    return false;
  cutIntoMembers();
  return !byName["module@" + symbol].members.empty();
}

ModuleState::Update ModuleState::update(StringRef ir, const Setting &setting) {
  StringRef line = firstOpLine(ir);
  if (startsModule(line) && !isNestedModule(line, setting))
    return replaceAll(ir, /*isModule=*/true, setting);
  std::unique_ptr<Member> fragment =
      Member::cut(ir.ends_with("\n") ? ir : StringRef(ir.str() + "\n"));
  const Member *op = firstOpOf(*fragment);
  if (!op || (op->symbol.empty() && !startsModule(line)))
    return replaceAll(ir, /*isModule=*/false, setting);
  return replaceMember(ir, std::move(fragment), setting);
}

} // namespace llvmlsp
