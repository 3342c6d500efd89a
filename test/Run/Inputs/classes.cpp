#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <vector>

struct Noisy {
  const char *name;
  Noisy(const char *name) : name(name) { std::printf("+%s ", name); }
  Noisy(const Noisy &other) : name(other.name) { std::printf("copy "); }
  ~Noisy() { std::printf("-%s ", name); }
};
static Noisy global("global");

struct Root {
  virtual ~Root() = default;
  virtual int id() const { return 0; }
  int root = 1;
};
struct Left : virtual Root {
  int id() const override { return 1; }
  int left = 2;
};
struct Right : virtual Root {
  int right = 3;
};
struct Both : Left, Right {
  Noisy noisy{"both"};
};
struct Secret : private Root {};

__attribute__((noinline)) static void fail(int kind) {
  Noisy local("local");
  switch (kind) {
  case 0:
    throw 42;
  case 1:
    throw Both();
  case 2:
    throw Secret();
  case 3:
    throw "text";
  case 4:
    throw Noisy("thrown");
  default:
    break;
  }
}

static void exceptions() {
  for (int kind = 0; kind < 6; ++kind) {
    try {
      Noisy guard("guard");
      try {
        fail(kind);
      } catch (const Right &right) {
        std::printf("right %d ", right.right);
        throw;
      } catch (Noisy copy) {
        throw 7;
      }
    } catch (int number) {
      std::printf("int %d", number);
    } catch (const Root &root) {
      std::printf("root %d %d", root.root, root.id());
    } catch (const char *text) {
      std::printf("%s", text);
    } catch (...) {
      std::printf("other");
    }
    std::puts("");
  }
}

__attribute__((noinline)) static void casts(Root *root) {
  auto *left = dynamic_cast<Left *>(root);
  auto *right = left ? dynamic_cast<Right *>(left) : nullptr;
  int (Root::*volatile method)() const = &Root::id;
  std::printf("%d %d %d\n", left ? left->left : -1, right ? right->right : -1,
              (root->*method)());
}

int main() {
  exceptions();
  std::vector<std::shared_ptr<Root>> roots = {std::make_shared<Root>(),
                                              std::make_shared<Left>()};
  roots.push_back(std::make_unique<Both>());
  for (const auto &root : roots) {
    static Noisy once("once");
    casts(root.get());
  }
  std::vector<std::string> words;
  words.reserve(4);
  for (int count = 0; count < 40; ++count)
    words.push_back(std::to_string(count * 7919 % 100) +
                    std::string(count, 'x'));
  std::function<bool(const std::string &, const std::string &)> order =
      std::greater<>();
  std::sort(words.begin(), words.end(), order);
  std::printf("%s %s\n", words.front().c_str(), words.back().c_str());
  delete[] new Noisy[2]{"first", "second"};
}
