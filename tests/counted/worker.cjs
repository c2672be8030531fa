// worker.cjs PROTOCOL FORMATTER
"use strict";
const { serve } = require(process.argv[2]);
const { format } = require(process.argv[3]);

serve((text) => {
  try {
    return { status: "ok", text: format(text) };
  } catch (error) {
    return { status: "crash", text: error.stack };
  }
});
