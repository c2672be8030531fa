// Preloaded into a target, this holds it just before main() and forks it once for each request. So
// its libraries are loaded once, which is nearly all of the start-up of a program like
// clang-format.
//
// It links only the C library. service/target/launcher.h is the other end.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/single_threaded.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "service/preload/protocol.h"

namespace fuzzd {
namespace {

std::array<char, kMaxForkRequestBytes> request;
std::array<char*, kMaxForkRequestBytes / 2> arguments;

// Ends the process at the end of its input.
void ReadRequest() {
  for (size_t size = 0; size < 2 || request[size - 1] != '\0' || request[size - 2] != '\0';) {
    const ssize_t got = read(STDIN_FILENO, request.data() + size, request.size() - size);
    if (got <= 0) _exit(0);
    size += got;
  }
}

void Redirect(int stream, const char* name, int flags) {
  const int file = open(name, flags, 0600);
  if (file < 0 || dup2(file, stream) < 0) _exit(127);
  close(file);
}

// Returns the number of arguments, in a child. The server itself never returns.
int Serve(int argc, char** argv) {
  if (__libc_single_threaded == 0) _exit(127);  // A fork would lose the other threads.
  unsetenv("LD_PRELOAD");
  dprintf(STDOUT_FILENO, "%s", kForkGreeting);
  while (true) {
    ReadRequest();
    const pid_t child = fork();
    if (child == 0) break;
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) _exit(127);
    dprintf(STDOUT_FILENO, "%d\n", status);
  }
  Redirect(STDIN_FILENO, kForkInput, O_RDONLY);
  Redirect(STDOUT_FILENO, kForkOutput, O_WRONLY | O_CREAT);
  Redirect(STDERR_FILENO, kForkErrors, O_WRONLY | O_CREAT);
  if (chdir(request.data()) != 0) _exit(127);
  std::memcpy(static_cast<void*>(arguments.data()), static_cast<void*>(argv), argc * sizeof(*argv));
  for (char* word = std::strchr(request.data(), '\0') + 1; *word != '\0';
       word = std::strchr(word, '\0') + 1) {
    arguments[argc++] = word;
  }
  return argc;
}

}  // namespace
}  // namespace fuzzd

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming): glibc's.
extern "C" int __libc_start_main(void* entry, int argc, char** argv, void* init, void* fini,
                                 void* loader_fini, void* stack_end) {
  const auto real =
      reinterpret_cast<decltype(&__libc_start_main)>(dlsym(RTLD_NEXT, "__libc_start_main"));
  return real(entry, fuzzd::Serve(argc, argv), fuzzd::arguments.data(), init, fini, loader_fini,
              stack_end);
}
