#include "Test/TestFiles.h"

#include "Platform/Broker.h"
#include "Platform/Files.h"
#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

static std::string normalised(StringRef path) {
  llvm::SmallString<128> result = path;
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  return result.str().str();
}

TestFiles::TestFiles(const TestQuery &query)
    : query(query),
      folder(llvm::sys::path::parent_path(normalised(query.path))),
      temporaryFolder(StringRef(folder).rtrim('/').str() + "/Output") {}

llvm::Expected<std::string> TestFiles::substitute(StringRef word) const {
  std::string base = llvm::sys::path::filename(query.path).str();
  const std::pair<StringRef, std::string> kNames[] = {
      {"s", query.path},      {"S", folder},
      {"p", folder},          {"t", temporaryFolder + "/" + base + ".tmp"},
      {"T", temporaryFolder}, {"basename_t", base},
      {"pathsep", ":"},       {"fs-sep", "/"}};
  if (word.find_first_of("$`") == 0)
    return llvm::createStringError("only a shell knows what '" + word +
                                   "' stands for");

  std::string result;
  for (size_t at = 0; (at = word.find('%')) != StringRef::npos;) {
    result += word.take_front(at);
    word = word.substr(at);
    // `%/s` and `%{s:real}` are the same as `%s` here.
    bool isBraced = word.starts_with("%{");
    size_t size = isBraced ? std::min(word.find('}'), word.size() - 1) + 1
                  : word.starts_with("%/") ? 2
                                           : 1;
    if (!isBraced)
      size +=
          word.substr(size)
              .take_while([](char c) { return llvm::isAlpha(c) || c == '_'; })
              .size();
    StringRef written = word.take_front(size), name = written.trim("%{/}");
    name.consume_back(":real");
    // lit replaces `%t` wherever it stands, as in `%t_old` and `%tmp`.
    if (!isBraced && name.starts_with("t"))
      written = written.drop_back(std::exchange(name, "t").size() - 1);
    const auto *known = llvm::find_if(
        kNames, [&](const auto &each) { return each.first == name; });
    if (known == std::end(kNames) && !name.empty())
      return llvm::createStringError("only lit's configuration knows what '" +
                                     written + "' stands for");
    result += name.empty() ? written : known->second;
    word = word.substr(written.size());
  }
  return result + word.str();
}

llvm::Expected<TestData> TestFiles::read(StringRef written) const {
  std::string path = normalised(written);
  if (path == normalised(query.path)) {
    TestData test = {query.text, query.path, /*shiftToTest=*/0};
    // Upstream's tools refuse this mark, which an editor does not even show us.
    if (test.bytes.starts_with(kByteOrderMark))
      std::fill_n(test.bytes.begin(), kByteOrderMark.size(), ' ');
    return test;
  }
  if (path == "/dev/null")
    return TestData{"", path};
  if (auto found = temporary.find(path); found != temporary.end())
    return found->second;
  if (isWithin(path, temporaryFolder))
    return llvm::createStringError("no line that has passed has written '" +
                                   llvm::sys::path::filename(path) + "'");
  if (!llvm::sys::path::is_absolute(path))
    return llvm::createStringError(
        "only lit's configuration knows in which folder '" + path + "' is");
  FileContents contents = readThroughServer(path);
  if (!contents.failure.empty())
    return llvm::createStringError("cannot read '" + path +
                                   "': " + contents.failure);
  return TestData{std::move(contents.bytes), path};
}

llvm::Error TestFiles::write(StringRef written, TestData data) {
  std::string path = normalised(written);
  if (path == "/dev/null")
    return llvm::Error::success();
  if (!isWithin(path, temporaryFolder))
    return llvm::createStringError("it writes '" + path +
                                   "', which is not under %t");
  if (!hasFolder(llvm::sys::path::parent_path(path)))
    return llvm::createStringError("no line has made the folder of '" +
                                   llvm::sys::path::filename(path) + "'");
  data.name = path;
  temporary[path] = std::move(data);
  return llvm::Error::success();
}

void TestFiles::makeFolder(StringRef written) {
  std::string path = normalised(written);
  for (StringRef each = path; !each.empty();
       each = llvm::sys::path::parent_path(each))
    folders.insert(each);
}

bool TestFiles::hasFolder(StringRef path) const {
  return path == temporaryFolder || folders.contains(normalised(path));
}

bool TestFiles::hasFile(StringRef path) const {
  return temporary.contains(normalised(path));
}

void TestFiles::remove(StringRef written) {
  std::string path = normalised(written);
  auto removeFrom = [&](auto &entries) {
    for (const std::string &each :
         llvm::to_vector_of<std::string>(entries.keys()))
      if (each == path || isWithin(each, path))
        entries.erase(each);
  };
  removeFrom(temporary);
  removeFrom(folders);
}

} // namespace llvmlsp
