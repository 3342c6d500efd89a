#include "Messages/Death.h"

#include <gtest/gtest.h>

namespace llvmlsp {
namespace {

TEST(Death, NamesTheRuleThatWasRunning) {
  Death death = {.cause = Death::Crash,
                 .progress = {Progress::Checking, {}, Code::GepPoison},
                 .detail = "abort"};
  EXPECT_EQ(describe(death), "our rule 'gep-poison' crashes on this (abort)");
  death.progress.rule.reset();
  EXPECT_EQ(describe(death), "a check crashes on this (abort)");
}

} // namespace
} // namespace llvmlsp
