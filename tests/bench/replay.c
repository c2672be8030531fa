// A stand-in formatter: replay FOLDER [--worker] [IGNORED...]
//
// It prints the file in FOLDER that is named by its input's FNV-1a hash, or else the input.
// It is in C because fuzzctl confirms each finding with several fresh processes.

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static char text[1 << 20];

// Replaces the text with its answer, and returns the new size.
static size_t answer(const char* folder, size_t size) {
  uint64_t hash = 0xcbf29ce484222325;
  for (size_t i = 0; i < size; ++i) hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3;
  char path[4096];
  snprintf(path, sizeof path, "%s/%" PRIx64, folder, hash);
  FILE* file = fopen(path, "rb");
  if (file == NULL) return size;
  size = fread(text, 1, sizeof text, file);
  fclose(file);
  return size;
}

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  if (argc < 3 || strcmp(argv[2], "--worker") != 0) {
    fwrite(text, 1, answer(argv[1], fread(text, 1, sizeof text, stdin)), stdout);
    return 0;
  }
  puts("ready 0");
  size_t size = 0;
  while (fflush(stdout) == 0 && scanf("format %zu", &size) == 1 && getchar() == '\n') {
    if (size > sizeof text) return 2;
    size = answer(argv[1], fread(text, 1, size, stdin));
    printf("ok %zu\n", size);
    fwrite(text, 1, size, stdout);
  }
  return 0;
}
