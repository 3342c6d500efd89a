#pragma once

#include "Log/CostChanges.h"
#include "Log/Difference.h"
#include "Workspace/TranslationScope.h"

namespace llvmlsp {

/// Compiles the two modules of a difference for their targets, and compares
/// each function's resources and instructions.
class CostComparison {
public:
  /// `ended` runs on the loop, never within the constructor, and may destroy
  /// this object.
  CostComparison(Engine &engine, const Difference &difference,
                 std::array<Configuration, 2> configurations, unsigned level,
                 std::function<void()> ended);
  CostComparison(const CostComparison &) = delete;
  ~CostComparison();

  /// The changes are empty until the comparison has ended, and stay empty
  /// without a target.
  std::vector<CostChange> changes;
  /// Says why code that has a target could not be compared.
  std::string failure;

private:
  struct Build {
    std::unique_ptr<File> file;
    /// The modules that are still to be compiled, the next one last.
    std::vector<ModuleExtent> remaining;
    std::vector<Resources> functions;
    bool hasEnded = false;
    std::string failure;
    Pool::Ticket step;
  };
  void start(Build &build);
  void takeNextModule(Build &build);
  void compile(Build &build, Offset offset);
  void end(Build &build, std::string reason = "");

  Engine &engine;
  unsigned level;
  std::function<void()> ended;
  std::array<Build, 2> builds;
  Pool::Ticket ending;
};

} // namespace llvmlsp
