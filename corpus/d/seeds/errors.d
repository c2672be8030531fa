#!/usr/bin/env rdmd
void copy(string from)
{
    auto file = File(from);
    scope (exit) file.close();
    scope (failure) { log("failed"); }
    try {
        synchronized (lock) busy = true;
    } catch (FileException e) {
        throw new Exception("cannot read " ~ from ~ " at this time of the day", e);
    }
    finally
    {
        debug writeln("done");
    }
    version (D_InlineAsm_X86_64) asm { nop; }
}
