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
int PrintReport(const Request& request, const std::string& id, const std::string& markdown);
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

// upkeep_commands.cc
int BackupCommand(const Request& request);
int DoctorCommand(const Request& request);

// remote_commands.cc
int RemoteRun(const Request& request);
int RemoteStop(const Request& request);
int RemoteStatus(const Request& request);
int RemoteFindings(const Request& request);
int RemotePins(const Request& request);
int RemoteBaseline(const Request& request);
int RemoteRepro(const Request& request);
int RemoteReport(const Request& request);
int RemoteMerge(const Request& request);
int RemoteSplit(const Request& request);
int RemoteIgnore(const Request& request);
int RemoteNote(const Request& request);

int GenerateCommand(const Request& request);
int CompareCommand(const Request& request);
int ConformCommand(const Request& request);
int WorkerCommand(const Request& request);
int InitCommand(const Request& request);

}  // namespace fuzzd
