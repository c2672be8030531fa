import fs = require('fs')
import LongNameOfTheImportedModule = require("../../lib/internal/long/module/path");

declare function tide(port: string): tide.Table;
declare namespace tide {
  interface Table { [hour: number]: number }
  const version: string
  let debug: boolean;
  enum Phase { Ebb, Flood }
  namespace units.metric { type Depth = number }
}

export as namespace Tide;
export = tide;
