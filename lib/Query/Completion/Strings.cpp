#include "lib/Query/Completion/Sites.h"
#include "lib/Query/Sketch/InlineAsm.h"
#include "lib/Source/QuotedString.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp {
namespace {

using Index = Sketch::Index;
using Topic = std::optional<Question::Topic>;

Topic topicOfKey(StringRef key) {
  return llvm::StringSwitch<Topic>(key)
      .Cases({"llvm.target_triple", "triple"}, Question::Triples)
      .Cases({"target_cpu", "tune_cpu", "chip", "target-cpu", "tune-cpu"},
             Question::Cpus)
      .Cases({"features", "target_features", "target-features"},
             Question::Features)
      .Case("intrin", Question::Intrinsics)
      .Case("passthrough", Question::FunctionAttributes)
      .Default(std::nullopt);
}

Topic topicInList(const Sketch &sketch, Index token, Index list) {
  if (sketch[list - 1].is('<'))
    return sketch[list - 2].is("#llvm.target_features")
               ? Question::Features
               : topicOfKey(sketch.keyBefore(list - 1));
  if (sketch.keyBefore(list) == "passthrough")
    return Question::FunctionAttributes;
  // A pair such as ["target-cpu", "znver4"].
  if (token == list + 1)
    return sketch.keyBefore(sketch.places[list].bracket) == "passthrough"
               ? Topic(Question::FunctionAttributes)
               : std::nullopt;
  StringRef key = sketch[list + 1].text.trim('"');
  return key.contains('-') ? topicOfKey(key) : std::nullopt;
}

Topic topicOf(const Sketch &sketch, Index token) {
  const Sketch::Place &place = sketch.places[token];
  if (token == asmTokensOf(sketch, place.op).constraints)
    return Question::Constraints;
  if (sketch[place.bracket].is('['))
    return topicInList(sketch, token, place.bracket);
  return llvm::StringSwitch<Topic>(sketch[token - 1].text)
      .Case("llvm.call_intrinsic", Question::Intrinsics)
      .Cases({"llvm.icmp", "llvm.fcmp"}, Question::Predicates)
      .Default(topicOfKey(sketch.keyBefore(token)));
}

/// The triple of the target attribute that `token` is part of, if it is.
std::string tripleAround(const Sketch &sketch, Index token) {
  for (Index opener = sketch.places[token].bracket; opener != Sketch::kNone;
       opener = sketch.places[opener].bracket) {
    for (Index i = opener + 1; i <= sketch.places[opener].last;
         i = sketch.skip(i))
      if (sketch.keyBefore(i) == "triple")
        return unquotedName(sketch[i].text);
    if (sketch[opener - 1].is("#nvvm.target"))
      return "nvptx64-nvidia-cuda";
    if (sketch[opener - 1].is("#rocdl.target"))
      return "amdgcn-amd-amdhsa";
  }
  return "";
}

} // namespace

void planInString(const Sketch &sketch, Index token, CompletionPlan &plan) {
  Topic topic = topicOf(sketch, token);
  if (!topic)
    return;
  plan.question = {*topic, topic == Question::Predicates
                               ? sketch[token - 1].text.str()
                               : tripleAround(sketch, token)};
  if (topic == Question::Features || topic == Question::Constraints) {
    size_t finished = plan.typed.rfind(',') + 1;
    plan.replaced.begin += finished;
    plan.typed.erase(0, finished);
  }
  // What is offered depends on the sign or the modifiers that are typed.
  plan.isIncomplete =
      topic == Question::Features || topic == Question::Constraints ||
      topic == Question::Intrinsics || topic == Question::Triples;
}

} // namespace llvmlsp
