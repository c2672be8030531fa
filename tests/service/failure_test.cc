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

constexpr const char* kCaughtAbort = R"(==71== ERROR: libFuzzer: deadly signal
    #0 0x5601 in __sanitizer_print_stack_trace (/tmp/fuzz+0x10) (BuildId: 3f)
    #1 0x5602 in fuzzer::Fuzzer::CrashCallback() (/tmp/fuzz+0x20) (BuildId: 3f)
    #2 0x7f01  (/lib/x86_64-linux-gnu/libc.so.6+0x3c04f) (BuildId: 9a)
    #3 0x7f02 in abort (/lib/x86_64-linux-gnu/libc.so.6+0x26471) (BuildId: 9a)
)";

TEST(CrashTitle, LibFuzzerAssertionIsTheSameForAnyCallerAndBinary) {
  const auto title = [](const std::string& binary, const std::string& caller) {
    return Crash("Running: /tmp/errors/a.toml\n" + binary +
                 ": /src/keys.h:31: bool tidy::Parser::key(): Assertion `IsKey(*at)' failed.\n" +
                 kCaughtAbort + "    #4 0x5603 in tidy::Parser::key() /src/keys.h:31:4\n" +
                 "    #5 0x5604 in tidy::Parser::" + caller + "() /src/parser.h:9:4\n")
        .detail;
  };
  EXPECT_EQ(title("fuzz", "header"), "Assertion IsKey(*at) failed in tidy::Parser::key");
  EXPECT_EQ(title("fuzz-asan", "pair"), title("fuzz", "header"));
}

TEST(CrashTitle, CargoFuzzPanicLeavesOutSymbolHashes) {
  EXPECT_EQ(
      Crash(std::string("thread '<unnamed>' panicked at src/lists.rs:12:9:\n"
                        "attempt to subtract with overflow\n") +
            kCaughtAbort +
            R"(    #4 0x5603 in std::process::abort::h0123456789abcdef /rustc/9b/process.rs:2:5
    #5 0x5604 in libfuzzer_sys::initialize::_$u7b$$u7b$closure$u7d$$u7d$::h1123456789abcdef /a.rs:9
    #6 0x5605 in _$LT$alloc..boxed..Box$LT$F$GT$$GT$::call::h2123456789abcdef /rustc/9b/boxed.rs:2:9
    #7 0x5606 in rust_begin_unwind /rustc/9b/panicking.rs:6:5
    #8 0x5607 in core::panicking::panic::h3123456789abcdef /rustc/9b/panicking.rs:1:5
    #9 0x5608 in tidy::lists::width::h4123456789abcdef /src/lists.rs:12:9
    #10 0x5609 in tidy::format::h5123456789abcdef /src/lib.rs:40:5
)")
          .detail,
      "lists.rs: attempt to subtract with overflow in tidy::lists::width");
}

TEST(CrashTitle, AnUncaughtExceptionIsNamedByItsType) {
  EXPECT_EQ(Crash(std::string("terminate called after throwing an instance of 'std::out_of_range'\n"
                              "  what():  no key 'x'\n") +
                  kCaughtAbort + "    #4 0x5603 in tidy::Find(char) /src/a.cc:3:1\n")
                .detail,
            "throwing an instance of std::out_of_range in tidy::Find");
}

TEST(CrashTitle, SanitizerTakesBareNamesFromTheFirstStack) {
  EXPECT_EQ(Crash(R"(==9==ERROR: AddressSanitizer: heap-use-after-free on address 0x502 at pc 0x55
READ of size 1 at 0x502 thread T0
    #0 0x5601 in unsigned int tidy::Peek<std::pair<int, char>>(char const*) /src/a.cc:3:1
    #1 0x5602 in (anonymous namespace)::Print[abi:cxx11](int) /src/a.cc:9:1
    #2 0x5603 in LLVMFuzzerTestOneInput /src/fuzz.cc:4:1
    #3 0x5604 in main (/tmp/fuzz+0x30)

freed by thread T0 here:
    #0 0x5605 in tidy::Drop() /src/a.cc:20:1
)")
                .detail,
            "AddressSanitizer: heap-use-after-free in tidy::Peek < Print");
}

TEST(CrashTitle, AStackOverflowIsTheSameWhereverItStrikes) {
  const auto title = [](Strings frames, const Strings& cycle) {
    std::string report = "==9==ERROR: AddressSanitizer: stack-overflow on address 0x7f (pc 0x55)\n";
    for (int turn = 0; turn < 4; ++turn) frames.insert(frames.end(), cycle.begin(), cycle.end());
    for (size_t i = 0; i < frames.size(); ++i)
      report += "    #" + std::to_string(i) + " 0x56 in " + frames[i] + "() /src/a.cc:1:1\n";
    return Crash(report).detail;
  };
  EXPECT_EQ(title({}, {"Value", "List"}), "AddressSanitizer: stack-overflow in List, Value");
  EXPECT_EQ(title({"Next"}, {"List", "Value"}), title({}, {"Value", "List"}));
}

TEST(CrashTitle, AStackWithoutSymbolsNamesNoCause) {
  EXPECT_FALSE(Crash(kCaughtAbort).detail_names_cause);
}

TEST(CrashTitle, ADeathWithoutWordsNamesNoCause) {
  const Violation violation = Crash("Segmentation fault (core dumped)\n");
  EXPECT_EQ(violation.detail, "signal 6");
  EXPECT_FALSE(violation.detail_names_cause);
}

}  // namespace
}  // namespace fuzzd
