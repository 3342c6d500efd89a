#include "server/Workspace/Join.h"

namespace llvmlsp {
namespace {

class ProbeJoin : public Join {
  void add(const Result &) override {}
  void remove(const Result &) override {}
  void collect(std::vector<Finding> &) override {}
};

} // namespace

std::unique_ptr<Join> createProbeJoin(Engine &, std::function<void()>) {
  return std::make_unique<ProbeJoin>();
}

} // namespace llvmlsp
