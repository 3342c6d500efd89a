// The runs that a user has asked for in an editor, which follow the text.
#pragma once

#include "Workspace/File.h"

#include <list>
#include <map>

namespace llvmlsp {

/// Returns the function with a body that is at `offset`, or null.
Node *runnableAt(const File &file, Offset offset);

struct KeptRun {
  std::string function;
  std::vector<RunArgument> arguments;
  /// Null while the text lacks the function.
  NodeRef node;
  LaunchOptions launch = {};
  /// Of the text as it is now. Nothing while it runs.
  std::optional<RunReport> report = {};
  /// A change has started it, and not the user.
  bool isRepeat = false;
  StepCounter steps = nullptr;

  /// Its place among the file's functions of that name, and their number. They
  /// find it again after an edit has replaced its node.
  size_t rank = 0, namesakes = 0;
  Pool::Ticket work = {}, ticking = {};

  /// Returns the range of the function's op name. There must be a `node`.
  Range head() const { return node->item.head.shifted(node->offset()); }
};

/// No answer is about an earlier text: each first calls `follow`.
class KeptRuns {
public:
  explicit KeptRuns(Engine &engine) : engine(engine) {}

  /// Is called when a run has been started or stopped, and with the run when it
  /// has ended.
  std::function<void(File &, const KeptRun *ended)> onChange;
  /// Is called now and then during a run that the user has started.
  std::function<void(File &)> onProgress;

  /// Without `arguments` or `shape`, it keeps those of the function's last run.
  void start(File &file, Node &function,
             std::optional<std::vector<RunArgument>> arguments,
             std::optional<LaunchOptions> shape);
  /// Null stands for all the file's functions.
  void stop(File &file, const Node *function);
  void forget(const File &file) { files.erase(&file); }
  /// Makes the file's runs again, if its text or its settings have changed.
  void follow(File &file);
  /// Runs `task` once no run is being repeated, or drops it with the file.
  void whenRepeated(File &file, EventLoop::Task task);

  /// Returns those whose functions are in the text, the newest first.
  std::vector<const KeptRun *> of(File &file);
  /// Returns what the runs have seen. A function shows its own run, or else the
  /// newest that has called it.
  std::vector<std::pair<const KeptRun *, const OpValues *>> opsOf(File &file);
  /// Adds the runs' faults and remarks. A fault takes the place of a rule's
  /// suspicion of the same.
  void addFaults(File &file, std::vector<Diagnostic> &diagnostics);

private:
  struct OfFile {
    std::weak_ptr<const void> text;
    Configuration configuration;
    std::list<KeptRun> runs = {};
    std::vector<EventLoop::Task> waiting = {};
  };

  void launch(File &file, KeptRun &run);
  void tick(File &file, KeptRun &run);
  void finish(File &file, KeptRun &run, RunReport report);
  void announce(File &file, const KeptRun *ended);

  Engine &engine;
  std::map<const File *, OfFile> files;
};

} // namespace llvmlsp
