// Golden titles of crashes. A title is part of a finding's id, so a change here renames findings in
// users' baselines.
#include "service/oracle/failure.h"

#include <gtest/gtest.h>

namespace fuzzd {
namespace {

Violation Crash(const std::string& message) {
  return ViolationOf({.kind = Outcome::Kind::kCrashed, .message = message, .ending = "signal 6"},
                     {});
}

TEST(CrashTitle, V8) {
  EXPECT_EQ(Crash(R"([error] in000012.js: TypeError: Cannot read properties of null (reading 'type')
[error]     at printArrow (/opt/tidy/lib/print.js:812:31)
[error]     at async printNode (/opt/tidy/lib/print.js:77:10)
[error]     at Object.<anonymous> (/opt/tidy/bin/cli.js:3:1)
[error]     at Printer.run (/opt/tidy/lib/main.js:20:5)
[error]     at main (/opt/tidy/lib/main.js:9:5)
)")
                .detail,
            "TypeError: Cannot read properties of null (reading _) in printArrow < printNode < "
            "Printer.run");
}

TEST(CrashTitle, PythonTakesTheLastErrorAndItsInnermostFrames) {
  EXPECT_EQ(Crash(R"(Traceback (most recent call last):
  File "/opt/tidy/cache.py", line 8, in lookup
    return table[key]
KeyError: 17

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/opt/tidy/main.py", line 31, in main
    emit(tree)
  File "/opt/tidy/lines.py", line 204, in emit
    split(line)
  File "/opt/tidy/lines.py", line 377, in split
    last = leaves[-1]
IndexError: list index out of range
)")
                .detail,
            "IndexError: list index out of range in split < emit < main");
}

TEST(CrashTitle, RustIsTheSameForAnyIndexAndCheckout) {
  const std::string title = Crash(R"(thread 'main' panicked at /home/a/tidy/src/lists.rs:212:9:
index out of bounds: the len is 3 but the index is 3
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
)")
                                .detail;
  EXPECT_EQ(title, "lists.rs: index out of bounds: the len is N but the index is N");
  EXPECT_EQ(Crash("thread 'worker' panicked at src/lists.rs:230:13:\n"
                  "index out of bounds: the len is 0 but the index is 12\n")
                .detail,
            title);
}

TEST(CrashTitle, RustKeepsTwoMessagesInTheOlderFormApart) {
  EXPECT_NE(
      Crash("thread 'main' panicked at 'attempt to subtract with overflow', src/a.rs:4:9\n").detail,
      Crash("thread 'main' panicked at 'no comment to attach', src/a.rs:90:5\n").detail);
}

TEST(CrashTitle, Go) {
  EXPECT_EQ(Crash("panic: runtime error: slice bounds out of range [5:2]\n\n"
                  "goroutine 1 [running]:\n"
                  "runtime.goPanicSliceB(0x5, 0x2)\n\t/go/src/runtime/panic.go:153 +0x7f\n"
                  "go/printer.(*printer).writeComment(0xc000124000, 0xc00000e0a8)\n"
                  "\t/go/src/go/printer/printer.go:661 +0x3a5\n"
                  "main.format({0xc000016300, 0x1c})\n\t/src/main.go:40 +0x85\n")
                .detail,
            "panic: runtime error: slice bounds out of range [] in "
            "go/printer.(*printer).writeComment < main.format");
}

TEST(CrashTitle, LlvmAssertionSkipsTheSignalHandlersFrames) {
  EXPECT_EQ(Crash(R"(tidy: /src/lib/Lines.cpp:88: void join(): Assertion `Depth > 0' failed.
PLEASE submit a bug report and include the crash backtrace.
 #0 0x00007f31 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/libLLVM.so+0xe3)
 #1 0x00007f32 SignalHandler(int) (/lib/libLLVM.so+0xe1)
 #2 0x00007f33 abort (/lib/libc.so.6+0x26)
 #3 0x00007f34 tidy::Joiner::join() (/bin/tidy+0x41)
 #4 0x00007f35 tidy::reformat(llvm::StringRef) (/bin/tidy+0x52)
)")
                .detail,
            "tidy: Lines.cpp:N: void join(): Assertion Depth > N failed. in tidy::Joiner::join < "
            "tidy::reformat");
}

TEST(CrashTitle, ADeathWithoutWordsNamesNoCause) {
  const Violation violation = Crash("Segmentation fault (core dumped)\n");
  EXPECT_EQ(violation.detail, "signal 6");
  EXPECT_FALSE(violation.detail_names_cause);
}

}  // namespace
}  // namespace fuzzd
