// What belongs at a token, as far as the tokens around it tell.
#pragma once

#include "Document/Trees.h"
#include "Editing/Completion/Plan.h"

namespace llvmlsp {

/// Plans for a cursor inside the string `token`. It may narrow what is
/// replaced.
void planInString(const SyntaxTree &tree, SyntaxTree::Index token,
                  CompletionPlan &plan);

/// Plans for a flag, or a type within a type, which MLIR's parser does not
/// complete. Returns false if the word or number `token` is neither.
bool planInBrackets(const SyntaxTree &tree, SyntaxTree::Index token,
                    CompletionPlan &plan);
/// Plans for a key of a dictionary.
void planKey(const SyntaxTree &tree, SyntaxTree::Index token,
             CompletionPlan &plan);

/// Adds the snippets that can stand in the place of `token`.
void planSnippets(const SyntaxTree &tree, SyntaxTree::Index token,
                  CompletionPlan &plan);
bool startsSnippetName(StringRef typed);

/// Plans for a word or a number in a list, a clause or an operand that only a
/// newer version has. Returns false if `token` is in none.
bool planInOtherSyntax(const SyntaxTree &tree, SyntaxTree::Index token,
                       CompletionPlan &plan);
/// Notes how the file's version would answer the plan's question differently.
void planOtherNames(const SyntaxTree &tree, SyntaxTree::Index token,
                    CompletionPlan &plan);
/// Whether the file's version refuses what ours would offer.
bool isRefused(const CompletionPlan &plan, const Completion &completion);

} // namespace llvmlsp
