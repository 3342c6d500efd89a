// What belongs at a token, as far as the tokens around it tell.
#pragma once

#include "lib/Query/Completion/Completion.h"
#include "lib/Query/Sketch/Sketch.h"

namespace llvmlsp {

/// Past this, a list is narrowed by what is typed, and the editor must ask
/// again.
constexpr size_t kMostCompletions = 1000;

/// For a cursor inside the string `token`. May narrow what is replaced.
void planInString(const Sketch &sketch, Sketch::Index token,
                  CompletionPlan &plan);

/// For a key of a dictionary.
void planKey(const Sketch &sketch, Sketch::Index token, CompletionPlan &plan);

} // namespace llvmlsp
