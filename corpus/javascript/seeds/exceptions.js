#!/usr/bin/env node
'use strict';

try { risky() } catch { }
try {} catch (error) {} finally {}
try
{
  open();
}
catch ({ code, message })
{
  debugger;
  throw new Error("the input could not be opened: " + message, { cause: code });
}
finally
{
  close();
}
try {
  parse();
} finally {
  // nothing to release
}
block: {
  break block;
}
{}
;
throw (
  lastError ||
  new Error()
);
