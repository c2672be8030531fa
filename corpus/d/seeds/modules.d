/// The harbour's registry.
module harbour.registry;

import std.stdio, std.conv;
import io = std.file;
public import std.algorithm : map, keep = filter;
static import core.time;

version = Charts;
debug = Tracing;

version (Posix) {
    enum separator = '/';
} else {
    enum separator = '\\';
}

debug (Tracing) int traced;

extern (C) int puts(const char* text, ...);
extern (C++, tides.model) void predict();
deprecated("use predict") export void guess();
pragma(lib, "m");

private:
__gshared align(16) ubyte[64] buffer;
package shared int counter;
