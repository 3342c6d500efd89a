// Runs a function of a file.
#pragma once

#include "Workspace/Engine.h"
#include "Workspace/TranslationScope.h"

namespace llvmlsp {

/// Returns a function of the module that is to run: the definition of `name`.
/// Without a name that is `main`, or else the first of the outermost functions
/// in the first chunk that has any. Returns null if there is none.
Node *findFunctionToRun(const Document &document, StringRef name);

/// Runs the module at `offset`, after LLVM's pipeline if there is a `level`.
/// The report is in offsets into the document, and `done` is called as by
/// `Engine::ask`.
Pool::Ticket startRun(Engine &engine, const File &file, Offset offset,
                      RunOptions options, std::optional<unsigned> level,
                      llvm::unique_function<void(RunReport)> done,
                      StepCounter steps = nullptr);
/// This overload takes a text that is not an open file. It runs the module that
/// `findFunctionToRun` picks.
Pool::Ticket startRun(Engine &engine, StringRef text, Settings settings,
                      RunOptions options, std::optional<unsigned> level,
                      llvm::unique_function<void(RunReport)> done,
                      StepCounter steps = nullptr);

/// These return the run's findings or its remarks, with their severities.
std::vector<Diagnostic> diagnosticsOf(const RunReport &report);
std::vector<Diagnostic> remarksOf(const RunReport &report);

} // namespace llvmlsp
