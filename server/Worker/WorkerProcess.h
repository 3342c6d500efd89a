#pragma once

#include "Worker/Worker.h"

namespace llvmlsp {

/// Workers that are processes of `executable`, each started when it is needed
/// and again after each death. If one cannot start, the program gives up.
WorkerFactory workerProcesses(std::string executable);

} // namespace llvmlsp
