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
  /// The node is null while the text lacks the function.
  NodeRef node;
  LaunchOptions launch = {};
  /// The report for the current text. There is none while the run is under way.
  std::optional<RunReport> report = {};
  /// A change has started the run, and not the user.
  bool isRepeat = false;
  StepCounter steps = nullptr;

  /// The function's index among the file's functions of that name, and their
  /// number. They are used to find the function again after an edit has
  /// replaced its node.
  size_t rank = 0, namesakes = 0;
  Pool::Ticket work = {}, ticking = {};

  /// Returns the range of the function's op name. There must be a `node`.
  Range head() const { return node->item.head.shifted(node->offset()); }
};

/// No answer is about an earlier text, because each query first calls `follow`.
class KeptRuns {
public:
  explicit KeptRuns(Engine &engine) : engine(engine) {}

  /// This is called when a run has been started or stopped, and with the run
  /// when it has ended.
  std::function<void(File &, const KeptRun *ended)> onChange;
  /// This is called now and then during a run that the user has started.
  std::function<void(File &)> onProgress;

  /// Starts a run. Without `arguments` or `shape`, it keeps those of the
  /// function's last run.
  void start(File &file, Node &function,
             std::optional<std::vector<RunArgument>> arguments,
             std::optional<LaunchOptions> shape);
  /// Stops the function's run or, if `function` is null, all the file's runs.
  void stop(File &file, const Node *function);
  void forget(const File &file) { files.erase(&file); }
  /// Repeats the file's runs, if its text or its settings have changed.
  void follow(File &file);
  /// Runs `task` once no run is being repeated, or drops it with the file.
  void whenRepeated(File &file, EventLoop::Task task);

  /// Returns the runs whose functions are in the text, the newest first.
  std::vector<const KeptRun *> of(File &file);
  /// Returns what the runs have seen. A function shows its own run, or else the
  /// newest that has called it.
  std::vector<std::pair<const KeptRun *, const OpValues *>> opsOf(File &file);
  /// Adds the runs' faults and remarks. A fault takes the place of a rule's
  /// warning about the same thing.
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
