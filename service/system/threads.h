#pragma once

#include <functional>
#include <thread>

#include "service/system/stop.h"

namespace fuzzd {

// The cores that this process may run on.
int UsableCores();

// Runs `work(index)` on `count` threads and waits for all. Stopped ends one thread quietly. Any
// other exception stops the rest through `stop`, and is thrown again here.
void RunThreads(int count, Stop& stop, const std::function<void(int)>& work);

// Lowers the CPU and I/O priority of this thread, and of the threads and processes that it starts.
void LowerPriority();

// Calls `step`, and rests for `interval`, until the thread is destroyed or `step` returns false.
std::jthread Repeat(Seconds interval, std::function<bool()> step);

}  // namespace fuzzd
