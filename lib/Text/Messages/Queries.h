#pragma once

#include "Findings/Confirmation.h"
#include "Findings/Probe.h"
#include "Messages/Bytecode.h"
#include "Messages/Check.h"
#include "Messages/Completion.h"
#include "Messages/Explain.h"
#include "Messages/Hover.h"
#include "Messages/Import.h"
#include "Messages/Library.h"
#include "Messages/Run.h"
#include "Messages/Target.h"
#include "Messages/Test.h"
#include "Messages/Tool.h"
#include "Messages/Translate.h"
#include "Messages/ValueTypes.h"

#include <variant>

namespace llvmlsp {

/// All that a worker can be asked. Each is a plain aggregate that names its
/// `Answer`. The answers are cached if the query sets `kIsWorthKeeping`.
using AnyQuery =
    std::variant<CheckQuery, ProbeQuery, JointProbeQuery, ConfirmationQuery,
                 HoverQuery, AsmExpansionQuery, CompletionQuery, TranslateQuery,
                 ImportQuery, ConversionQuery, TargetQuery, ArchitecturesQuery,
                 SettingsQuery, ToolQuery, ExplainQuery, LlvmPassesQuery,
                 ValueTypesQuery, LibraryQuery, RunQuery, TestQuery>;

} // namespace llvmlsp
