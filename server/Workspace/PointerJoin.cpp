#include "server/Workspace/Join.h"

namespace llvmlsp {
namespace {

class PointerJoin : public Join {
  void add(const Result &) override {}
  void remove(const Result &) override {}
  void collect(std::vector<Finding> &) override {}
};

} // namespace

std::unique_ptr<Join> createPointerJoin() {
  return std::make_unique<PointerJoin>();
}

} // namespace llvmlsp
