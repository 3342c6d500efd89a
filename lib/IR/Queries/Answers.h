// What a worker does for each query. Any of these may crash or hang.
#pragma once

#include "Messages/Queries.h"

namespace llvmlsp {

class Toolchain;

Report answer(CheckQuery query, Toolchain &toolchain);
ProbeAnswer answer(const ProbeQuery &query, Toolchain &toolchain);
std::vector<ProbeAnswer> answer(const JointProbeQuery &query,
                                Toolchain &toolchain);
ConfirmationQuery::Answer answer(ConfirmationQuery query, Toolchain &toolchain);
HoverTable answer(const HoverQuery &query, Toolchain &toolchain);
std::string answer(const AsmExpansionQuery &query, Toolchain &toolchain);
Completions answer(const CompletionQuery &query, Toolchain &toolchain);
Translated answer(TranslateQuery query, Toolchain &toolchain);
Explanation answer(ExplainQuery query, Toolchain &toolchain);
LlvmPasses answer(LlvmPassesQuery query, Toolchain &toolchain);
RunReport answer(RunQuery query, Toolchain &toolchain);
ValueTypes answer(const ValueTypesQuery &query, Toolchain &toolchain);
Imported answer(const ImportQuery &query, Toolchain &toolchain);
LibraryContents answer(const LibraryQuery &query, Toolchain &toolchain);
Conversion answer(const ConversionQuery &query, Toolchain &toolchain);
ToolVerdict answer(const ToolQuery &query, Toolchain &toolchain);
TestResult answer(const TestQuery &query, Toolchain &toolchain);
Target answer(TargetQuery query, Toolchain &toolchain);
std::vector<Architecture> answer(ArchitecturesQuery, Toolchain &toolchain);
std::vector<SettingFault> answer(const SettingsQuery &query,
                                 Toolchain &toolchain);

} // namespace llvmlsp
