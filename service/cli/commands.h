// fuzzctl's commands. Each returns its exit status, or throws.
#pragma once

#include "service/cli/request.h"

namespace fuzzd {

// sweep_commands.cc
int RunCommand(const Request& request);
int RecheckCommand(const Request& request);
int StatusCommand(const Request& request);

// findings_commands.cc
int FindingsCommand(const Request& request);
int MergeCommand(const Request& request);
int SplitCommand(const Request& request);
int IgnoreCommand(const Request& request);
int NoteCommand(const Request& request);

// repro_commands.cc
int ReproCommand(const Request& request);
int ReportCommand(const Request& request);
int PromoteCommand(const Request& request);

// file_commands.cc
int CheckCommand(const Request& request);
int ShrinkCommand(const Request& request);

// baseline_commands.cc
int BaselineListCommand(const Request& request);
int BaselineAddCommand(const Request& request);
int BaselineRemoveCommand(const Request& request);
int BaselineUpdateCommand(const Request& request);

// pin_commands.cc
int PinsListCommand(const Request& request);
int PinsAddCommand(const Request& request);
int PinsPruneCommand(const Request& request);
int BisectCommand(const Request& request);

int CompareCommand(const Request& request);
int InitCommand(const Request& request);

}  // namespace fuzzd
